"""The texts that /game new writes."""

from gm_tools.engine.deal import runner_of
from gm_tools.engine.game import CONDUCT, Game
from gm_tools.engine.runners import RUNNERS
from gm_tools.narration.themes import built_in
from gm_tools.sheets.heading import OTHER_NAMES
from gm_tools.sheets.lines import read_lines

_NOT_OFFERED = ("min", "max", RUNNERS, *CONDUCT)
_STARTER = """\
# This game works as it stands. Change it, check it, and then keep it in your campaign.
# A line that starts with # is a comment. What is indented belongs to the line above it.

# The title is followed by "for a pot", "against the House" or "wagers".
{title}, for a pot

# /house can change these numbers later.
house rules: limit=12

everyone rolls 1d6
each player in turn:
    repeat:
        # Players type the word before the colon.
        hit: roll 1d6 more
        stand: stop
        if the total is over limit: they are out
the highest total wins
"""


def starter(title: str) -> str:
    return _STARTER.format(title=title)


def copy_of(game: Game, title: str) -> str:
    """The game's sheet under a new title, without the other names, which stay the old game's."""
    first, *others = read_lines(game.sheet)
    dropped = {line.number for line in (*first.block, *others) if OTHER_NAMES.match(line.words)}
    rows = dict(enumerate(game.sheet.splitlines(), 1))
    bare = " ".join(first.text.translate(dict.fromkeys(map(ord, '{}*"'), " ")).split())
    rows[first.number] = " " * first.indent + bare.replace(game.title, title, 1)
    return "".join(f"{row}\n" for number, row in rows.items() if number not in dropped)


def reskin_of(game: Game, title: str) -> str:
    """A re-skin that changes only the title, with all that it could change as comments."""
    rows = [
        f"# {title} has the rules of {game.title}, in words of your own. It works as it stands.",
        "# Take the # off a line and reword it. Then keep this sheet in your campaign.",
        f"{title}, like {game.title}",
        "",
        "#also called another name",
    ]
    words = [word for action in game.actions for word in (action.name, action.when_free) if word]
    if game.has_runners:
        rows.append(f"#runners: {', '.join(runner_of(wager.name) for wager in game.wagers)}")
    else:
        words += (wager.name.replace("-", " ") for wager in game.wagers)
    rows += (f"#{word} is called {word}" for word in words)
    rules = (f"{name}={kind.default}" for name, kind in game.rule_kinds.items() if name not in _NOT_OFFERED)
    card = built_in(game, "card")
    rows += [
        f"#house rules: {' '.join(rules)}",
        f"#pitch: {card['pitch']}",
        "",
        "# A card of your own takes the place of the whole card.",
        "card:",
    ]
    rows += (f"    #{line}" for line in card["lines"])
    rows += ["", "narration:"]
    shared = built_in("", "tavern")
    for name, wordings in built_in(game, "tavern").items():
        if wordings != shared.get(name) or name == "open":
            rows.append(f"    #{name}: {wordings if isinstance(wordings, str) else wordings[0]}")
    return "\n".join(rows) + "\n"
