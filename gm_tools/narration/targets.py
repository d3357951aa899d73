"""Each chat's markup, escapes, limits and commands. Whatever is in a span stays text."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from gm_tools.engine.requests import BARE_DICE, formula
from gm_tools.errors import Refusal
from gm_tools.narration.spans import Line, Role, Span, plain
from gm_tools.text import harmless, listed

_JOINER = "\u2060"
_LIVE_IN_FOUNDRY = re.compile(r"\[(?=\[)|@|&(?=[#\w])|:(?=//)")
_NAME_AND_WORLD = re.compile(r"[^\W\d_][\w'-]* [\w'-]+@\w+")
_BOLD = ("strong", "name", "money")
_role_of = attrgetter("role")


def _without_angles(text: str) -> str:
    return text.replace("<", "‹").replace(">", "›")


def _numbered(dice: Sequence[int]) -> list[int]:
    return [999 if die == BARE_DICE else die for die in dice]


class Target:
    """A chat that takes plain text, and the base of the others.

    `limit` is a message's size in UTF-8 bytes, which is never less than in characters.
    """

    limit: int | None = None
    between_lines = "\n"
    messages_a_paste = 1
    has_macros = False
    die_command = "/dice"
    # Whether the dealer pays players in the game itself, so that there is no sheet to write on.
    pays_by_trade = False
    largest_die: int | None = None
    # What every public message starts with.
    opening = ""

    def escape(self, text: str) -> str:
        return text

    def mark_up(self, text: str, role: Role) -> str:
        return self.escape(f"[{text}]" if role == "die" else text)

    def render(self, line: Line) -> str:
        return self.escape(plain(line))

    def guard(self, message: str) -> str:
        """Keeps a name at the start of a line from being taken for a command."""
        return re.sub(r"(?m)^(?=[/!.?$%#+\\`;~&@=>-])", "· ", message)

    def can_roll(self, dice: Sequence[int]) -> bool:
        return self.largest_die is None or all(die <= self.largest_die for die in dice)

    def localised(self, lines: Iterable[Line]) -> list[Line]:
        """The lines with this chat's command for each roll. One that asks for dice which it cannot roll is left out."""
        found = []
        for line in lines:
            if "roll" not in map(_role_of, line):
                found.append(line)
                continue
            asked = {span: [*map(int, span.text.split())] for span in line if span.role == "roll"}
            if all(map(self.can_roll, asked.values())):
                found.append(tuple(Span(self.roll_command(asked[s]), "command") if s in asked else s for s in line))
        return found

    def address(self, names: Sequence[str]) -> str:
        """Which of a player's names, the oldest first, a whisper goes to."""
        return names[-1]

    def can_whisper_to(self, name: str) -> bool:
        return True

    def whisper_prefix(self, name: str) -> str:
        return f"(For {self.escape(name)} only) "

    def roll_command(self, dice: Sequence[int]) -> str:
        if len(dice) > 1:
            return f"/roll {formula(dice)}"
        return self._one_die(dice[0])

    def _one_die(self, die: int) -> str:
        return self.die_command if die == BARE_DICE else f"{self.die_command} {die}"


class _Markdown(Target):
    def render(self, line: Line) -> str:
        # Neighbours are marked together: `**a****b**` would not be read as two bold words.
        runs = groupby((Span(s.text, "strong") if s.role in _BOLD else s for s in line), key=_role_of)
        return "".join(self._marked("".join(span.text for span in run), role) for role, run in runs)

    def _marked(self, text: str, role: Role) -> str:
        if role != "strong" or not text.strip():
            return self.mark_up(text, role)
        return text.replace(text.strip(), f"**{self.escape(text.strip())}**", 1)


class Foundry(Target):
    """Foundry's chat box. The text has no tags, because version 14 shows pasted HTML as it is."""

    # Without /ooc, the token that the GM has selected would speak it.
    opening = "/ooc 🎲 "

    def escape(self, text: str) -> str:
        return _LIVE_IN_FOUNDRY.sub(lambda sign: sign[0] + _JOINER, _without_angles(text))

    def guard(self, message: str) -> str:
        return self.opening + message

    def whisper_prefix(self, name: str) -> str:
        if name.casefold() in ("players", "gm", "dm") or re.search(r"[\[\],<>&@]", name):
            raise Refusal(f"Foundry would not whisper to {name} alone. Give their user name with /alias.")
        return f"/w [{name}] "

    def roll_command(self, dice: Sequence[int]) -> str:
        # Foundry's exported log has each term's total but no faces, so each die is a term.
        return "/r " + "+".join(f"1d{die}" for die in _numbered(dice))


class Roll20(_Markdown):
    _LOOK_ALIKES = str.maketrans("[]{}*`#&<>", "()()∗'＃＆‹›")

    def escape(self, text: str) -> str:
        return text.translate(self._LOOK_ALIKES).replace("://", f":{_JOINER}//")

    def whisper_prefix(self, name: str) -> str:
        return '/w "{}" '.format(self.escape(name).replace('"', "'"))

    def roll_command(self, dice: Sequence[int]) -> str:
        return f"/roll {formula(_numbered(dice))}"


class Discord(_Markdown):
    limit = 2_000

    def escape(self, text: str) -> str:
        text = re.sub(r"([\\*_~|`\[\]<>#]|:(?! ))", r"\\\1", text)
        return text.replace("@", "@\u200b")

    def mark_up(self, text: str, role: Role) -> str:
        return f"`{text}`" if role in ("die", "command") else self.escape(text)

    def guard(self, message: str) -> str:
        return re.sub(r"(?m)^(?=[/!.?$%+;&=-]|\d+\. )", "· ", message)

    def whisper_prefix(self, name: str) -> str:
        return f"(Direct message for {self.escape(name)}) "

    def roll_command(self, dice: Sequence[int]) -> str:
        return f"!r {formula(_numbered(dice))}"


class FinalFantasy(Target):
    # The chat box takes 500 bytes, of which the dealer may want a few for a channel's prefix.
    limit = 490
    between_lines = " "
    has_macros = True
    # The game's /dice works only in a party, a free company or a linkshell.
    die_command = "/random"
    largest_die = 999
    pays_by_trade = True

    def escape(self, text: str) -> str:
        return text.replace("<", "(").replace(">", ")")

    def address(self, names: Sequence[str]) -> str:
        return next((name for name in reversed(names) if _NAME_AND_WORLD.fullmatch(name)), names[-1])

    def can_whisper_to(self, name: str) -> bool:
        return bool(_NAME_AND_WORLD.fullmatch(name))

    def whisper_prefix(self, name: str) -> str:
        if not self.can_whisper_to(name):
            full = name if re.fullmatch(r"[\w'-]+ [\w'-]+", name) else "Forename Surname"
            raise Refusal(f'A tell needs a full name and a world. Give them with /alias "{name}" "{full}@World".')
        return f"/tell {name} "

    def roll_command(self, dice: Sequence[int]) -> str:
        counts = [(die, len([*run])) for die, run in groupby(dice)]
        times = {1: "", 2: " twice", 3: " three times"}
        return listed(self._one_die(die) + times.get(count, f" {count} times") for die, count in counts)


class Irc(Target):
    """An IRC channel.

    A message has 512 bytes, less its sender and its address. Only the dealer in a channel knows those.
    """

    between_lines = " "
    # Servers throttle a longer burst.
    messages_a_paste = 4

    def __init__(self, limit: int = 400) -> None:
        self.limit = limit

    def escape(self, text: str) -> str:
        # A line end would start a command to the server, and other control codes one to the readers' clients.
        return harmless(text)

    def mark_up(self, text: str, role: Role) -> str:
        return f"\x02{self.escape(text)}\x02" if role == "strong" else super().mark_up(text, role)

    def render(self, line: Line) -> str:
        return "".join([self.mark_up(span.text, span.role) for span in line])

    def whisper_prefix(self, name: str) -> str:
        if not re.fullmatch(r"[\w\[\]{}^`|\\][\w\[\]{}^`|\\-]*", name):
            raise Refusal(f"{name} is not an IRC nick. Give theirs with /alias.")
        return f"/msg {name} "

    def roll_command(self, dice: Sequence[int]) -> str:
        return "!" + super().roll_command(dice)[1:]


TARGETS: dict[str, Target] = {
    "foundry": Foundry(),
    "roll20": Roll20(),
    "discord": Discord(),
    "ffxiv": FinalFantasy(),
    "irc": Irc(),
    "plain": Target(),
}
