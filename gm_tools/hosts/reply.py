"""A result as the GM at this computer gets it."""

from gm_tools.app.requests import Result
from gm_tools.commands.effects import Quit


class Reply(Result):
    """`copy` is what goes to the clipboard now: a whisper if `copied_whisper` names its reader, or else narration.

    It `can_wait` if the GM may roll the House's dice first, since what comes of them will be added to it.
    """

    copy: str | None = None
    copied_whisper: str = ""
    can_wait: bool = False

    @property
    def is_news(self) -> bool:
        """Whether it tells the GM or the table anything."""
        return bool(self.refusal or self.lines or self.secrets or self.rolls or self.copy or self.notes)

    @property
    def quit(self) -> bool:
        return Quit() in self.effects
