"""The buttons for bets on the next round. Only those are offered that the limits and the purse allow."""

from collections.abc import Iterator, Sequence

from gm_tools.app.views.fields import amount_field, number_field, players_field, quoted
from gm_tools.app.views.shapes import Button, Field, Pick
from gm_tools.campaign.records import Round
from gm_tools.commands.wager_names import typed
from gm_tools.engine.deal import BACKING, Bet, runner_of
from gm_tools.engine.requests import Seat, Term
from gm_tools.narration.narrator import multiplier
from gm_tools.table import dealing
from gm_tools.table.announcer import Announcer
from gm_tools.table.extra_stakes import RoundPledges
from gm_tools.table.table import Table
from gm_tools.text import folded, listed


def for_a_player(table: Table, announcer: Announcer, seat: Seat | None, request: str) -> Iterator[Button]:
    """`seat` is None for someone who has yet to sit down."""
    bets, game = table.bets, table.bets.game
    own = [bet for bet in bets.seating.bets if bet.who == seat]
    least, most = _limits(table, seat)
    playing = {bet.who for bet in bets.seating.bets if not bets.is_side_bet(bet)}
    has_room = seat in playing or len(playing) < game.seats[1]
    if has_room and not any(map(bets.is_side_bet, own)) and (most is None or most >= max(least, 1)):
        if not (ante := bets.given_ante(apart_from=seat)):
            yield from _stakes(table, announcer, "bet ", request, (amount_field(table, "amount", least, most),))
        elif not own and (most is None or ante <= most):
            yield Button(f"Join ({table.bank.say(ante)})", f"bet {table.bank.say(ante)}", request, group="bet")
        if game.entrants:
            yield from _backing(table, announcer, "bet ", request, (amount_field(table, "amount", least, most),))
    if own:
        yield Button("Take back", "unbet", request, group="bet")
    elif has_room and (last := _repeatable(table, seat, least, most)):
        total = table.bank.say(sum(bet.amount for bet in last))
        yield Button(f"Same bet ({total})", "rebet", request, group="bet")


def for_the_gm(table: Table, request: str) -> Iterator[Button]:
    if not (dealing.lacks_players(table) or dealing.unequal_antes(table)):
        yield Button("Deal", "deal", request, group="round")
    if can_repeat(table, table.bets.seating.last_bets):
        yield Button("Same bets again", "again", request, group="round")


def can_repeat(table: Table, last: Sequence[Bet]) -> bool:
    """Not bets from another game, or those that a game which has been changed no longer takes."""
    bets = table.bets
    if not last or table.campaign.get(Round).game != bets.seating.game:
        return False
    wagers = {wager.name for wager in bets.wagers} or {""}
    return all(bet.wager in wagers and bets.game.takes(bet) for bet in last if bet.wager != BACKING)


def on_behalf(table: Table, announcer: Announcer) -> Iterator[Button]:
    """The GM's way to bet for someone who has no page."""
    bets, rules = table.bets, table.bets.rules(table.bets.game)
    who = players_field(table, "player", (player.id for player in table.roster.players()), "name")
    ante = bets.given_ante()
    fields = who, amount_field(table, "amount", ante or rules["min"] or 0, ante or rules["max"])
    yield from _stakes(table, announcer, "bet {} ", "", fields)
    if bets.game.entrants:
        yield from _backing(table, announcer, "bet {} ", "", fields)
    if bettors := [*dict.fromkeys(bet.who for bet in bets.seating.bets)]:
        yield Button("Hand back a bet", "unbet {}", "", (players_field(table, "player", bettors),), "bet")


def side_stakes(table: Table, seat: Seat) -> Iterator[Button]:
    """Backing a friend, and staking a thing."""
    bets, game = table.bets, table.bets.game
    if game.entrants:
        return
    yield from side_bets(table, seat)
    if not (game.wagers or seat in bets.pledges or any(bet.who == seat for bet in bets.seating.bets)):
        least, most = _limits(table, seat)
        # Of several things with one name, a bet takes the first.
        things = {folded(thing.name): thing for thing in reversed(table.things.of(seat))}
        for thing in sorted(things.values(), key=lambda thing: thing.id):
            note, stake = f"worth {table.bank.say(thing.worth)}", bets.stake_for(thing, Bet(seat, 0))
            is_within = least <= stake <= (bets.rules(game)["max"] or stake)
            if is_within and (most is None or stake <= most + thing.worth):
                yield Button(f"Stake {thing.name}", f"bet {quoted(thing.name)}", "", (), "dealings", note)


def side_bets(table: Table, seat: Seat | None) -> Iterator[Button]:
    """`seat` is None for someone who has yet to sit down."""
    bets = table.bets
    if bets.game.entrants or bets.own_stake(seat) or not table.settings.allows("sidebets"):
        return
    means = table.bank.means(seat, by_gm=False) if seat else None
    for other in dict.fromkeys(bet.who for bet in bets.seating.bets if not bets.is_side_bet(bet)):
        if room := min(bets.own_stake(other), bets.own_stake(other) if means is None else means):
            name, field = table.roster.name(other), amount_field(table, "amount", 0, room)
            note = f"wins or loses as {name} does"
            yield Button(f"Back {name}", f"bet {{}} {BACKING} {quoted(name)}", "", (field,), "dealings", note)


def _limits(table: Table, seat: Seat | None) -> tuple[int, int | None]:
    """A bet in place of another can use that one's coins. With wagers, each may be on something new."""
    bets, rules = table.bets, table.bets.rules(table.bets.game)
    means = table.bank.means(seat, by_gm=False) if seat else None
    if means is not None and not (bets.game.wagers or bets.game.entrants):
        means += bets.own_stake(seat)
    return rules["min"] or 0, min((most for most in (means, rules["max"]) if most is not None), default=None)


def _stakes(
    table: Table, announcer: Announcer, start: str, request: str, fields: tuple[Field, ...]
) -> Iterator[Button]:
    bets = table.bets
    if not bets.game.wagers:
        yield Button("Bet", f"{start}{{}}", request, fields, "bet")
    for wager in bets.wagers:
        name = runner_of(wager.name) or announcer.plain("{wager}", wager=Term(wager.name, 0)).removesuffix(" 0")
        pays = f"pays {listed(map(multiplier, bets.rules(bets.game)[wager.rule]), 'or')}"
        if wager.numbers:
            asked = (*fields, number_field("number", wager.numbers))
            yield Button(name, f"{start}{{}} {wager.name} {{}}", request, asked, "bet", pays)
        else:
            yield Button(name, f"{start}{{}} {typed(wager)}", request, fields, "bet", pays)


def _backing(
    table: Table, announcer: Announcer, start: str, request: str, fields: tuple[Field, ...]
) -> Iterator[Button]:
    kind, picks = table.bets.game.entrants, []
    for entrant in table.bets.entered():
        called = entrant.name or table.roster.name(entrant.owner)
        picks.append(Pick(announcer.plain("{who}", who=entrant), quoted(called)))
    if kind and picks:
        asked = (*fields, Field(kind.noun, "one", tuple(picks)))
        yield Button(f"Back a {kind.noun}", f"{start}{{}} {BACKING} {{}}", request, asked, "bet")


def _repeatable(table: Table, seat: Seat | None, least: int, most: int | None) -> list[Bet]:
    """Not the stake of a thing, which a button that names an amount must not put up again."""
    bets = table.bets
    if seat in table.campaign.get(RoundPledges).by_seat:
        return []
    last = [bet for bet in bets.seating.last_bets if bet.who == seat]
    means = table.bank.means(seat, by_gm=False) if seat else None
    fits = all(least <= bet.amount <= (most or bet.amount) and bet.wager != BACKING for bet in last)
    is_affordable = means is None or sum(bet.amount for bet in last) <= means
    is_open = can_repeat(table, last) and not bets.given_ante(apart_from=seat)
    return last if is_open and fits and is_affordable else []
