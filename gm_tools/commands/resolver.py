"""Binds tokens to amounts, players and games, and refuses where two readings fit."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from gm_tools.campaign.records import OwnSheet
from gm_tools.commands.grammar import Token
from gm_tools.engine.game import Game
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.engine.runners import RUNNERS
from gm_tools.errors import Refusal
from gm_tools.money import Currency
from gm_tools.spelling import as_typed, without_marks
from gm_tools.table.roster import HOUSE_NAMES
from gm_tools.table.slips import refuse_slip
from gm_tools.table.table import Table
from gm_tools.text import closest, folded, listed, one_slip_apart, squeezed

Tokens = Sequence[Token]
_LONGEST_TITLE = 12
ARROWS = ("->", "-->", "=>", ">", "→")
DASHES = ("-", "–", "—")


@contextmanager
def pointing_at(offset: int) -> Iterator[None]:
    """Places a refusal about a part of the line within the whole line."""
    try:
        yield
    except Refusal as refusal:
        refusal.at = offset + (refusal.at or 0)
        raise


def joined(tokens: Tokens) -> str:
    return " ".join(token.text for token in tokens)


def is_word(token: Token, *words: str) -> bool:
    return token.kind == "word" and token.text.casefold() in words


def is_quoted(tokens: Tokens) -> bool:
    return len(tokens) == 1 and tokens[0].kind == "quoted"


def is_everyone(tokens: Tokens) -> bool:
    return len(tokens) == 1 and is_word(tokens[0], "all", "everyone", "everybody")


def split(tokens: Tokens, *words: str) -> list[Tokens]:
    """The stretches between commas and any of these words."""
    stretches: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "comma" or is_word(token, *words):
            stretches.append([])
        else:
            stretches[-1].append(token)
    return [stretch for stretch in stretches if stretch]


def amount_end(tokens: Tokens, start: int, currency: Currency) -> int:
    """Where the amount that begins at `start` ends. It goes on past its first number only from coin to coin."""
    end = start
    while end < len(tokens) and tokens[end].kind == "number":
        stop = end + 1
        while stop < len(tokens) and tokens[stop].kind == "word" and currency.is_unit(tokens[stop].text):
            stop += 1
        if end > start and not (tokens[end - 1].text[-1].isalpha() and tokens[stop - 1].text[-1].isalpha()):
            break
        end = stop
    return end


def last_amount_start(tokens: Tokens, earliest: int, currency: Currency) -> int | None:
    """Where the amount begins that the tokens end with, if they end with one."""
    starts = range(earliest, len(tokens))
    return next((start for start in starts if amount_end(tokens, start, currency) == len(tokens)), None)


def amount(tokens: Tokens, currency: Currency) -> int:
    with pointing_at(tokens[0].at):
        return currency.read(joined(tokens))


def pairs(tokens: Tokens, currency: Currency) -> tuple[dict[Token, Tokens], list[Token]]:
    """Each `key=value`, and the tokens that are part of none."""
    found: dict[Token, Tokens] = {}
    others: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        place += 1
        if token.kind != "key":
            others.append(token)
            continue
        if place == len(tokens) or tokens[place].kind in ("key", "comma"):
            raise Refusal(f"{token.text}= needs a value after it.", token.at)
        if any(squeezed(key.text) == squeezed(token.text) for key in found):
            raise Refusal(f"{token.text} is given twice.", token.at)
        end = max(amount_end(tokens, place, currency), place + 1)
        end += end < len(tokens) and is_word(tokens[end], "%")
        if squeezed(token.text) == RUNNERS:
            end = _end_of_names(tokens, place)
        found[token], place = tokens[place:end], end
    return found, others


def _end_of_names(tokens: Tokens, start: int) -> int:
    """A list of names runs to the next rule. Where a bet may follow it, a name with a space in it needs quotes."""
    last = next((place for place in range(start, len(tokens)) if tokens[place].kind == "key"), len(tokens))
    if not any(token.kind == "number" or is_word(token, "on", "max", "min") for token in tokens[start:last]):
        return last
    end = start + 1
    while end + 1 < last and tokens[end].kind == "comma":
        end += 2
    return end


def _only_reading(table: Table, tokens: Tokens, cuts: Sequence[int]) -> int | None:
    """The one cut that has a player's name before it. A whole name wins over a first name."""
    roster = table.roster
    names = {cut: joined(tokens[:cut]) for cut in cuts}
    whole = [cut for cut, name in names.items() if roster.exactly(name) is not None or means_the_house(table, name)]
    fits = whole or [cut for cut, name in names.items() if roster.matches(name)]
    if len(fits) > 1:
        raise Refusal(
            f"That could mean {listed((names[cut] for cut in fits), 'or')}. Put the name in quotes.", tokens[0].at
        )
    return fits[0] if fits else None


def name_then_amount(table: Table, tokens: Tokens, *words: str) -> tuple[Tokens, Tokens]:
    """Cuts where an amount, or one of these words for one, begins. A known name may have a number in it."""
    if tokens and tokens[0].kind == "quoted":
        return tokens[:1], tokens[1:]
    cuts = [cut for cut, token in enumerate(tokens) if token.kind == "number" or (cut and is_word(token, *words))]
    cut = _only_reading(table, tokens, [*cuts, len(tokens)])
    if cut is None:
        cut = [*cuts, len(tokens)][0]
    return tokens[:cut], tokens[cut:]


def two_names(table: Table, tokens: Tokens) -> tuple[Tokens, Tokens] | None:
    """The first is a known player's, unless a comma, quotes, `to` or an arrow make the cut plain."""
    for stretches in (split(tokens), split(tokens, "to", *ARROWS), [[token] for token in tokens]):
        if len(stretches) == 2:
            return stretches[0], stretches[1]
    if len(tokens) < 2 or any(token.kind == "comma" for token in tokens):
        return None
    if "quoted" in (tokens[0].kind, tokens[-1].kind):
        cut: int | None = 1 if tokens[0].kind == "quoted" else len(tokens) - 1
    else:
        cuts = range(1, len(tokens))
        both_known = [cut for cut in cuts if table.roster.matches(joined(tokens[cut:]))]
        cut = _only_reading(table, tokens, both_known) or _only_reading(table, tokens, cuts)
    return (tokens[:cut], tokens[cut:]) if cut else None


def known_player(table: Table, tokens: Tokens) -> Seat:
    return table.roster.known(joined(tokens), tokens[0].at)


def player(table: Table, tokens: Tokens, apart_from: Collection[Seat] = ()) -> Seat:
    """Makes a new player of a new name, unless it looks like a slip for someone other than `apart_from`."""
    name, at, roster = joined(tokens), tokens[0].at, table.roster
    forced = is_quoted(tokens)
    if (seat := roster.exactly(name) if forced else roster.find(name, at)) is not None:
        if seat in apart_from and roster.exactly(as_typed(name)) is None and seat in table.report.newcomers:
            force = f'For someone else, put the name in quotes: "{name}".'
            raise Refusal(f"{name} would be {roster.name(seat)} again. {force}", at)
        return seat
    if not forced:
        name = without_marks(name)
    roster.check_free(name, at)
    if not forced:
        if any(token.kind != "word" for token in tokens):
            raise Refusal(f'{name} does not look like a name. If it is one, put it in quotes: "{name}".', at)
        refuse_slip(roster, name, at, apart_from)
    seat = roster.add(name, at)
    table.report.newcomers.append(seat)
    return seat


def player_or_house(table: Table, tokens: Tokens) -> Seat:
    return HOUSE if means_the_house(table, joined(tokens)) else player(table, tokens)


def means_the_house(table: Table, name: str) -> bool:
    return as_typed(name) in HOUSE_NAMES and table.roster.exactly(name) is None


def leading_game(table: Table, tokens: Tokens) -> tuple[Game, Tokens] | None:
    """The game with the longest title that the tokens start with, and what follows it."""
    games = table.games
    for length in range(min(len(tokens), _LONGEST_TITLE), 0, -1):
        if squeezed(tokens[length - 1].text) and (found := games.by_name.get(squeezed(joined(tokens[:length])))):
            return games[found], tokens[length:]
    fitting = _by_first_word(table, tokens) if tokens and tokens[0].kind == "word" else []
    return (games[fitting[0]], tokens[1:]) if len(fitting) == 1 else None


def _by_first_word(table: Table, tokens: Tokens) -> list[str]:
    """`winds` will do, unless the next word may be a slip in the rest of the title, which would seat a new player."""
    following, fitting = next((folded(token.text) for token in tokens[1:] if token.kind != "comma"), ""), []
    for game_id in table.games:
        first, *others = re.split(r"[\s,-]+", folded(table.games.title(game_id)).removeprefix("the "))
        if squeezed(tokens[0].text) == squeezed(first):
            if any(following == word or (word[1:] and one_slip_apart(following, word)) for word in others):
                return []
            fitting.append(game_id)
    return fitting


def game(table: Table, tokens: Tokens) -> tuple[Game, Tokens]:
    if not tokens:
        raise Refusal("Which game? /games lists them.")
    if found := leading_game(table, tokens):
        return found
    games, word = table.games, tokens[0].text
    if (fitting := _by_first_word(table, tokens))[1:]:
        raise Refusal(f"{word} could mean {listed(fitting, 'or')}. Which?", tokens[0].at)
    if squeezed(word) in map(squeezed, table.campaign.all(OwnSheet)):
        raise Refusal(f"The sheet of {word} cannot be read by this release. /game says why.", tokens[0].at)
    guess = closest(squeezed(joined(tokens[:2])), games.by_name) or closest(squeezed(word), games.by_name)
    meant = games.by_name[guess] if guess else ""
    fix = f"Did you mean {games.title(meant)} ({meant})?" if meant else "/games lists them."
    raise Refusal(f"There is no game called {word}. {fix}", tokens[0].at)
