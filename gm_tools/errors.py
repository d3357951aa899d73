"""The errors that users see."""


class Refusal(ValueError):
    """Input that cannot be carried out. The message names the cause and, where there is one, the fix.

    `at` is the offset of the fault in the text that was read. A `gm_only` message is withheld from players. Where the
    fix is one that only a GM has, `for_player` is said to a player instead.
    """

    def __init__(self, message: str, at: int | None = None, *, gm_only: bool = False, for_player: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.at = at
        self.gm_only = gm_only
        self.for_player = for_player


class StorageRefusal(Refusal):
    """The campaign's file cannot be used just now. The input is not at fault, and may be given again."""
