"""What may come next on a line, worked out from each command's usage and from the games themselves."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.campaign.records import Macro, OwnSheet
from gm_tools.commands import looking, resolver
from gm_tools.commands.catalogue import commands
from gm_tools.commands.choices import choice_commands
from gm_tools.commands.grammar import FACES, Token
from gm_tools.commands.leading_names import leading_name
from gm_tools.commands.own_games import PARTS
from gm_tools.commands.registry import Command
from gm_tools.commands.settings import CHOICES
from gm_tools.commands.wager_names import typed
from gm_tools.engine.deal import BACKING, ON_RUNNER
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Word
from gm_tools.errors import Refusal
from gm_tools.table import door
from gm_tools.table.checks import skill_name
from gm_tools.table.table import Table
from gm_tools.table.wording import owed
from gm_tools.text import folded, harmless

# Each offer is a text to insert, with a few words about it.
Offers = dict[str, str]
_PLAYER_SLOTS = ("NAME", "FROM", "TO", "OLD", "BETS")
_WORDS_IN_A_NAME = 4
# The words that may come right after the character's name, and those that may come later.
_AFTER_A_NAME: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    **dict.fromkeys(("skill", "reroll", "tell"), ((), ())),
    **dict.fromkeys(("insight", "accuse"), ((), ("roll=",))),
    "roll": ((), ("dc", "adv", "dis")),
    "luck": (("off",), ("a round",)),
    "cheat": ((), ("to", "roll=")),
    "loaded": (("high", "low", "off"), ()),
}


class Offer(NamedTuple):
    """`text` takes the place of the last `replaces` characters."""

    text: str
    replaces: int
    about: str


def completions(
    table: Table, line: str, paths: Callable[[str], list[Offer]], campaigns: Callable[[], list[str]]
) -> list[Offer]:
    """`paths` and `campaigns` are the host's, which knows its files."""
    verb, space, rest = line.lstrip().removeprefix("/").partition(" ")
    if not space:
        return matching(_verbs(table), verb)
    if (command := commands(table).get(verb.casefold())) is None:
        return []
    if command.arguments.lstrip("[").startswith("FILE"):
        return matching(dict.fromkeys(_keywords(command), ""), rest) + paths(rest)
    if command.name == "game":
        return _own_games(table, rest, paths)
    if command.name == "campaign":
        return matching(dict.fromkeys(campaigns(), "") | {"new": "starts a campaign"}, rest)
    # A name may have spaces, so the longest ending that begins an offer is the one being typed.
    starts = [0, *(gap.end() for gap in re.finditer("[ ,=]", rest))]
    for start in starts[-_WORDS_IN_A_NAME:]:
        if found := matching(_arguments(table, command, rest[:start]), rest[start:]):
            return found
    return []


def matching(offers: Offers, typed: str) -> list[Offer]:
    if typed.startswith(" "):
        return []
    key = folded(typed.lstrip('"')) + " " * typed.endswith(" ")
    return [
        Offer(text, len(typed), about)
        for text, about in offers.items()
        if folded(text.lstrip('"')).startswith(key) and text == harmless(text)
    ]


def _own_games(table: Table, typed: str, paths: Callable[[str], list[Offer]]) -> list[Offer]:
    part, space, rest = typed.partition(" ")
    if not space:
        return matching(PARTS, part)
    if part.casefold() == "remove":
        return matching({each: table.games.title(each) for each in table.campaign.all(OwnSheet)}, rest)
    if part.casefold() == "new":
        model = re.search(r"(?i) (?:from|like) (.*)", rest)
        return matching(_game_arguments(table, [], ""), model[1]) if model else []
    return paths(rest)


def _keywords(command: Command) -> list[str]:
    words = re.findall(r"[\w=.]+", command.arguments)
    return [word for word in words if word.isalpha() and word.islower() and word != "or"]


def _verbs(table: Table) -> Offers:
    """What is open now comes first. A choice that is not open is left out."""
    now: Offers = {}
    for wait in table.dealer.waits()[:1]:
        name, choices = table.roster.name(wait.who), choice_commands(table.dealer.run.game)
        for option in wait.options:
            # A verdict and a pause are the GM's, and are no choices of the game.
            choice = choices.get(option.label)
            now[option.label] = f"{name}: {choice.summary}" if choice else option.action.summary
        now = now or {"roll": f"{name}: rolls {owed(wait.dice)}"}
    listed = (found for found in commands(table).values() if found.module != "choices" and found.name != FACES)
    return now | {found.name: found.summary for found in listed if found.name not in now}


def _arguments(table: Table, command: Command, before: str) -> Offers:
    """What may follow the arguments `before`."""
    slots, words = re.findall(r"[\w=.]+", command.arguments), before.replace("=", " ").casefold().split()
    if command.name == "admit":
        return {} if words else dict.fromkeys(door.all_waiting(table), "") | {"none": "turns all away"}
    if command.name in ("allow", "deny"):
        return {} if words else {table.roster.name(seat): asked for seat, asked in table.cheats.asked().items()}
    if command.name == "macro":
        names, verbs = dict.fromkeys(table.campaign.all(Macro), ""), {"show": "", "delete": ""}
        return names | verbs if not words else names if " ".join(words) in verbs else {}
    if "SETTING" in slots:
        return dict.fromkeys(CHOICES.get(" ".join(words), ()) if words else CHOICES, "")
    if "COMMAND" in slots:
        taken = (found for found in commands(table).values() if command.name != "show" or found.name in looking.SHOWN)
        return {} if words else {found.name: found.summary for found in taken}
    if "STYLE" in slots and words:
        return {} if words[-1] in STYLES else dict.fromkeys([*STYLES, "off"], "")
    if command.name in _AFTER_A_NAME:
        return _character_arguments(table, command.name, before)
    if "GAME" in slots:
        return _game_arguments(table, slots, before)
    if command.name == "at":
        return {} if words else dict.fromkeys(table.campaign.tables(), "")
    if command.name in ("winner", "foul") and table.dealer.in_round and table.bets.game.has_runners:
        return {runner.name: "" for runner in table.dealer.run.deal.entrants}
    if command.name == "winner":
        return {} if before.rpartition(",")[2].strip() else _players(table)
    if "WAGER" in slots:
        return _bet(table, table.games.get(table.bets.seating.game), before)
    keywords = [] if words else _keywords(command)
    wants_player = len(words) < sum(slot in _PLAYER_SLOTS for slot in slots)
    return dict.fromkeys(keywords, "") | (_players(table) if wants_player else {})


def _character_arguments(table: Table, name: str, before: str) -> Offers:
    """A character's name, and then what this command takes."""
    everyone = _players(table) | ({} if name in ("luck", "tell") else {"House": ""})
    if not before.strip():
        return everyone
    try:
        found = leading_name(table, before)
    except Refusal:
        return {}
    if found is None or before.endswith("="):
        return {}
    seat, rest = found[0], before[found[1] :].strip()
    skills = {skill: f"{table.checks.bonus(seat, skill):+}" for skill in table.checks.known_skills(seat)}
    if name == "skill":
        return {f"{skill}=": bonus for skill, bonus in skills.items()}
    first, later = _AFTER_A_NAME[name]
    if rest:
        return dict.fromkeys(later if name != "roll" or skill_name(rest) in skills else (), "")
    if name in ("insight", "accuse"):
        return {other: "" for other in everyone if other.strip('"') != table.roster.name(seat)}
    return skills if name == "roll" else dict.fromkeys(first, "")


def _game_arguments(table: Table, slots: list[str], before: str) -> Offers:
    if not before.strip():
        return {game_id: table.games.title(game_id) for game_id in table.games}
    found = resolver.leading_game(table, [Token("word", word, 0) for word in before.split()])
    if found is None or "rule=value" not in slots:
        return {}
    game, rest = found
    if before.endswith("="):
        kind = game.rule_kinds.get(before.split()[-1][:-1].casefold())
        return dict.fromkeys(kind.words, "") if isinstance(kind, Word) else {}
    bets = " ".join(token.text for token in rest if "=" not in token.text)
    rules = {} if bets else {f"{name}=": kind.choices for name, kind in game.rule_kinds.items()}
    return (_bet(table, game, bets) if "BETS" in slots else {}) | rules


def _bet(table: Table, game: Game | None, before: str) -> Offers:
    """Each bet is a name, an amount and perhaps a wager."""
    clause = re.split(r",(?!\d)", before)[-1].strip()
    if not clause:
        return {name: "" for name in _players(table) if folded(name) not in map(folded, re.split(",", before))}
    if game and game.has_runners and (found := re.search(r"(?i)\s\d\S*( [a-z]{1,2}| gil)??( on)?$", clause)):
        ways = map(typed, game.wagers_under(table.bets.rules(game)))
        return {way.removeprefix(ON_RUNNER): "" for way in ways} | ({} if found[2] else {BACKING: "and a runner"})
    if game and re.search(r"\s\d\S*( [a-z]{1,2}| gil)?$", clause):
        return {
            w.called or w.name: f"and a number, {w.numbers[0]} to {w.numbers[-1]}" if w.numbers else ""
            for w in game.wagers
        }
    things = (thing.name for seat in table.roster.matches(clause) for thing in table.things.of(seat))
    return {_quoted_if_need_be(name): "" for name in things}


def _players(table: Table) -> Offers:
    return {_quoted_if_need_be(player.name): "" for player in table.roster.players()}


def _quoted_if_need_be(name: str) -> str:
    return f'"{name}"' if re.search(r"[\d,=]", name) else name
