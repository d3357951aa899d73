"""What the prompt prints before the GM has typed anything."""

import sys
import textwrap

from gm_tools.campaign.records import Seating
from gm_tools.games import FIRST_GAME, first_sheet
from gm_tools.hosts.hub import Hub
from gm_tools.text import harmless

FIRST_RUN = """Welcome to the tavern. Try these two lines:

  /play {game} {bets}
  /again

The first is a whole round, and the second plays it once more. \
The narration is copied as you go: paste it into your chat.
"""
KEYS = "/games lists the games and /help the commands. Tab completes. Ctrl-D leaves."
NOT_UTF8 = "This window is not UTF-8, so some signs show as ?. The clipboard gets them all."


def greet(hub: Hub, columns: int) -> None:
    """If there are bets or a round from last time, the table is shown too."""
    with hub.lock:
        table = hub.app.table
        name, is_new = harmless(hub.file.path.stem), not table.roster.players()
        is_under_way = table.dealer.in_round or table.campaign.get(Seating).bets
        loose_ends = hub.loose_ends.take_up()
    texts = [first_run() if is_new else f"Welcome back to the campaign {name}.", KEYS]
    if "♠".encode(sys.stdout.encoding, "replace") == b"?":
        texts.append(NOT_UTF8)
    for line in "\n".join(texts).split("\n"):
        print(textwrap.fill(line, max(columns - 1, 1), break_on_hyphens=False))
    if is_under_way:
        hub.submit("/table")
    for note in loose_ends:
        hub.tell(note)


def first_run() -> str:
    from gm_tools.sheets.heading import skim

    return FIRST_RUN.format(game=FIRST_GAME, bets=skim(first_sheet()).blurbs["example"])
