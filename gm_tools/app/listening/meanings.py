"""What a player's speech comes to."""

from msgspec import Struct


class Meaning(Struct, frozen=True):
    """The command `line` that a message comes to, or none for talk. Unless it `is_sure`, it needs someone's word.

    One that `is_slight`, such as a letter or a bare amount, could as well be a part of another conversation.
    Where it `is_understood`, the speaker certainly meant it for the table, and should hear why it is refused.
    """

    line: str = ""
    is_sure: bool = False
    is_slight: bool = False
    is_understood: bool = True


TALK = Meaning()
