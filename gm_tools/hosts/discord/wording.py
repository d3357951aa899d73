"""The text of the dealer's messages, in Discord's markdown and within its limit."""

import re
from collections.abc import Iterable, Sequence
from textwrap import wrap

from gm_tools.app.views.shared import SharedView
from gm_tools.narration import packing
from gm_tools.narration.spans import Line, Span
from gm_tools.narration.targets import Discord

MESSAGE_LENGTH = 2_000
_BOARD_LENGTH = 800

HELP = """\
**Welcome to the table.** Each round has one message, which changes as the round goes on.
1. Press a button under it to bet, or type `/bet 5`. The dealer starts a little after the bets are in.
2. On your turn, press your move. Or say it your own way: `/tavern hit me!`, `/tavern three 4s`.
3. **My seat**, or `/table`, shows your purse and your secret dice to you alone. Its grey buttons are all else that \
you can do just then. During a round you can read someone, accuse them or cheat. Between rounds you can back a friend, \
stake a thing, lend or repay. The GM may have turned some of these off.
There are also `/rules`, `/balance`, `/roll`, `/leave`, `/tavern mystats` and `/tavern toprich`. \
Where the GM admits everyone, `/play` picks the game."""
GMS_HELP = """\
**You are the GM here**, so you have no seat, and you can press any player's button for them.
1. `/play` picks the game. The deal comes a little after the bets are in, or at once with `/tavern deal`.
2. **My seat**, or `/table`, has your tools, such as Undo, Peek and Lend. `/balance` shows the ledger.
3. Your other commands follow `/tavern`, as in `/tavern item Bram dagger 20`. `/tavern help` lists them."""
_SLASHED = ("tavern", "bet", "play", "rules", "balance", "table", "roll", "leave", "help")
# The slash of a command that a GM cannot give on Discord just as at the prompt.
_PROMPTS_COMMAND = r"(?<!\S)/(?!(?:bet|play|rules|tavern)\b)(?=[a-z]+\b(?!/))"
_GMS_COMMANDS = "-# On Discord, your commands follow `/tavern`, as in `/tavern admit` or `/tavern deal`."
_FAREWELL = "**The dealer has stepped out.** Every stake is kept."


class _Dealers(Discord):
    """Dice are rolled by the dealer, and a line is cut where it would leave no room for the rest of a message."""

    limit = 450

    def roll_command(self, dice: Sequence[int]) -> str:
        return "/roll"


_TARGET = _Dealers()


def size(*lines: str) -> int:
    """With a line end after each. An emoji may count as two characters."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)


def rendered(lines: Iterable[Line]) -> list[str]:
    return [text for line in _TARGET.localised(lines) for part in packing.parts([line], _TARGET) for text in part]


def escaped(*texts: str) -> list[str]:
    return rendered((Span(line),) for text in texts for line in text.split("\n"))


def with_our_commands(text: str) -> str:
    """A player's command that is not among Discord's slash commands is given after /tavern."""
    return re.sub(r"(?<!\S)[!/]([a-z]+)", lambda at: f"/{at[1]}" if at[1] in _SLASHED else f"/tavern {at[1]}", text)


def with_the_gms_commands(text: str) -> list[str]:
    return escaped(re.sub(_PROMPTS_COMMAND, "/tavern ", text))


def for_the_gm(notes: Sequence[str]) -> list[str]:
    """Notes name commands as they are typed at the prompt. Their columns line up only in a block of code."""
    text = "\n".join(notes)
    has_columns = "  " in text
    if not has_columns:
        return with_the_gms_commands(text) if text else []
    hint = [_GMS_COMMANDS] if re.search(_PROMPTS_COMMAND, text) else []
    rows = [part for row in _as_code(text.split("\n")) for part in wrap(row, _TARGET.limit)]
    return [*(f"```\n{block}\n```" for block in messages(rows, MESSAGE_LENGTH - size("```", "```"))), *hint]


def with_farewell(text: str) -> str:
    """Without the countdown and the other small print, which no longer hold."""
    text = re.sub(r"(\n-# .*)+$", "", text)
    return f"{text}\n{_FAREWELL}" if size(text, _FAREWELL) <= MESSAGE_LENGTH else text


def fitting(lines: Sequence[str], room: int) -> int:
    """How many of the first lines fit."""
    for count, line in enumerate(lines):
        if (room := room - size(line)) < 0:
            return count
    return len(lines)


def messages(lines: Sequence[str], room: int = MESSAGE_LENGTH) -> list[str]:
    found = []
    while lines:
        count = fitting(lines, room) or 1
        found.append("\n".join(lines[:count]))
        lines = lines[count:]
    return found


def heading(title: str, *, is_cut: bool) -> list[str]:
    lines = [f"### 🎲 {_TARGET.escape(title or 'The tavern')}"]
    return [*lines, "-# …"] if is_cut else lines


def seat_label(view: SharedView) -> str:
    return "My dice" if view.has_secret_dice else "My seat"


def footer(view: SharedView) -> list[str]:
    """How things stand, under the narration."""
    if not view.title:
        return ["", "No game is open. Pick one below."]
    now = rendered(view.questions) or with_the_gms_commands(view.status)
    lines = [*_board(view.board), f"👉 {now[0]}", *now[1 : fitting(now, _TARGET.limit)]]
    # Discord counts such a time down by itself.
    if view.due and (view.questions or not view.is_in_round):
        lines.append(f"-# ⏳ {'Time runs out' if view.is_in_round else 'The deal comes'} <t:{round(view.due)}:R>.")
    if view.is_in_round:
        lines.append(f"-# Do you suspect a cheat? Press **{seat_label(view)}** to read or accuse someone.")
    else:
        lines.append("-# **My seat** has your purse and more to do. New here? Try `/help` and `/rules`.")
    return lines if view.board else ["", *lines]


def _as_code(lines: Sequence[str]) -> list[str]:
    """In a block of code nothing is markup, but for the mark that ends the block."""
    return [line.replace("`", "'").replace("@", "@\u200b") for line in lines]


def _board(places: Sequence[str]) -> list[str]:
    lines = _as_code(places)
    count = fitting(lines, _BOARD_LENGTH)
    more = ["… /tavern table shows the rest."] if lines[count:] else []
    return ["```", *lines[:count], *more, "```"] if lines else []
