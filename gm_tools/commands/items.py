"""Giving characters things to stake, and moving those between them."""

from msgspec.structs import replace

from gm_tools.commands import resolver
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens, is_word, joined, means_the_house
from gm_tools.commands.rights import Rights
from gm_tools.commands.thing_names import NAME_WORDS, check_unstaked, names_a_thing, thing_of
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.text import folded, listed


def belongings(table: Table, seat: Seat) -> str:
    things = [f"{thing.name} (worth {table.bank.say(thing.worth)})" for thing in table.things.of(seat)]
    return f"{table.roster.name(seat)} has {listed(things) if things else 'no thing to stake'}."


@command(
    Rights.GM,
    'item NAME "THING" WORTH',
    "gives a character a thing to stake with /bet NAME THING; off in place of WORTH removes it",
)
def item(call: Call) -> None:
    table, tokens = call.table, [token for token in call.tokens if token.kind != "comma"]
    if not tokens:
        raise call.misused("Whose thing?")
    cut = _end_of_name(table, tokens)
    name, rest = tokens[:cut], tokens[cut:]
    if not rest:
        seat = known_or_house(table, name)
    elif is_word(rest[-1], "off"):
        seat = known_or_house(table, name)
        if not rest[:-1] and len(table.things.of(seat)) != 1:
            raise Refusal(f"Which thing? {belongings(table, seat)}", rest[0].at)
        thing = thing_of(table, seat, rest[:-1]) if rest[:-1] else table.things.of(seat)[0]
        check_unstaked(table, thing, rest[0].at)
        table.things.remove(thing)
    else:
        seat = resolver.player_or_house(table, name)
        _add(call, seat, rest)
    call.note(belongings(table, seat))


def _end_of_name(table: Table, tokens: Tokens) -> int:
    """Before the thing's quotes, or else after the longest known name, or else after one word."""
    if tokens[0].kind == "quoted":
        return 1
    quotes = (place for place, token in enumerate(tokens) if token.kind == "quoted")
    return next(quotes, 0) or _end_of_known_name(table, tokens) or 1


def _end_of_known_name(table: Table, tokens: Tokens) -> int:
    names = ((cut, joined(tokens[:cut])) for cut in range(min(len(tokens), NAME_WORDS), 0, -1))
    return next((cut for cut, name in names if means_the_house(table, name) or table.roster.matches(name)), 0)


def known_or_house(table: Table, name: Tokens) -> Seat:
    return HOUSE if means_the_house(table, joined(name)) else resolver.known_player(table, name)


def _add(call: Call, seat: Seat, tokens: Tokens) -> None:
    """A thing that the seat has already is given the new worth."""
    table, currency = call.table, call.table.bank.currency
    if not (cut := resolver.last_amount_start(tokens, 1, currency)):
        raise call.misused("What is the thing, and what is it worth?")
    if not (worth := resolver.amount(tokens[cut:], currency)):
        raise Refusal("Its worth must be above zero.", tokens[cut].at)
    words = tokens[: cut - 1] if cut > 1 and is_word(tokens[cut - 1], "worth") else tokens[:cut]
    name = " ".join(joined(words).split())
    table.bank.commit_to_currency()
    if same := [thing for thing in table.things.of(seat) if folded(thing.name) == folded(name)]:
        check_unstaked(table, same[0], tokens[0].at)
        table.things.put(replace(same[0], name=name, worth=worth))
    else:
        table.things.add(seat, name, worth, tokens[0].at)


def give_thing(call: Call) -> bool:
    """Carries out `Mira Bram dagger` or `Mira dagger to Bram`. False if the line names no thing."""
    table = call.table
    if not table.things.all() or not (found := _gift(table, call.tokens)):
        return False
    giver, taker = known_or_house(table, found[0]), resolver.player_or_house(table, found[1])
    thing = thing_of(table, giver, found[2])
    if giver == taker:
        raise Refusal("Giver and taker are the same.", found[1][0].at)
    check_unstaked(table, thing, found[2][0].at)
    table.things.put(replace(thing, owner=taker))
    call.tell("gives-thing", who=giver, players=(taker,), thing=thing.name)
    return True


def _gift(table: Table, tokens: Tokens) -> tuple[Tokens, Tokens, Tokens] | None:
    """The giver, the taker and the thing."""
    start = _end_of_known_name(table, tokens)
    for to in range(len(tokens) - 2, start, -1):
        if start and is_word(tokens[to], "to") and names_a_thing(table, tokens[start:to]):
            return tokens[:start], tokens[to + 1 :], tokens[start:to]
    for cut in range(2, min(len(tokens), 2 * NAME_WORDS)):
        if names_a_thing(table, tokens[cut:]) and (names := resolver.two_names(table, tokens[:cut])):
            return *names, tokens[cut:]
    return None
