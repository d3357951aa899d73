"""Taking, returning and repeating bets."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_tools.campaign.records import Round
from gm_tools.commands import resolver
from gm_tools.commands.bet_clauses import check_marked, place_bets, place_for_regular, tell_pledge
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.entrant_names import entrant_keys
from gm_tools.commands.purses import standing
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.commands.seating import own_seat
from gm_tools.commands.thing_names import check_unstaked
from gm_tools.engine.deal import BACKING, Bet
from gm_tools.engine.game import Kind
from gm_tools.engine.requests import HOUSE
from gm_tools.errors import Refusal
from gm_tools.table import dealing
from gm_tools.table.extra_stakes import Pledge, RoundPledges


@command(
    Rights.PLAYER,
    "bet NAME AMOUNT [WAGER]",
    "takes bets, and replaces one on the same thing: /bet Mira, Bram 5 or /bet all 5 or /bet Mira 5 low, Bram max high",
    also=("ante",),
)
def bet(call: Call) -> None:
    placed = place_bets(call, call.tokens)
    _announce(call, placed)
    if call.speaker is None and (why := dealing.unequal_antes(call.table)):
        call.note(why)
    dealer = call.table.dealer
    if dealer.offers("raise") and any(bet.who == dealer.waits()[0].who for bet in placed):
        call.note("That bet is for the next round. For this one, /undo and then /raise AMOUNT.")


def _announce(call: Call, bets: Sequence[Bet]) -> None:
    if call.speaker is not None:
        call.table.report.chat_bets.append(call.table.campaign.table)
    call.tell("next-bets" if call.table.dealer.in_round else "bets", bets=tuple(bets))


@command(Rights.PLAYER, "unbet NAME", "hands back a player's bets, or all bets, or withdraws an entrant")
def unbet(call: Call) -> None:
    table = call.table
    keys = entrant_keys(table, resolver.joined(call.tokens)) if call.speaker is None else []
    if keys and keys[0] < HOUSE:
        call.note(f"{table.bets.entrant(keys[0]).name} is withdrawn, and its backers have their stakes back.")
        table.bets.withdraw(keys[0])
        return
    if call.speaker is None and resolver.is_everyone(call.tokens):
        _hand_back(call, lambda _: True, "Nobody has a", is_dealt=table.dealer.in_round)
        return
    # An entrant's name takes back its entry, and leaves its owner's side bets on the others.
    by_entrant = bool(keys) and not table.roster.matches(resolver.joined(call.tokens))
    seat = keys[0] if by_entrant else own_seat(call)

    def is_meant(bet: Bet) -> bool:
        return bet.who == seat and not (by_entrant and bet.wager)

    with where_they_play(table, seat):
        _hand_back(call, is_meant, f"{table.roster.name(seat)} has no", is_dealt=table.dealer.is_playing(seat))


def _hand_back(call: Call, which: Callable[[Bet], bool], lacking: str, *, is_dealt: bool) -> None:
    table = call.table
    returned = table.bets.hand_back(which)
    if not returned:
        fix = " A bet that has been dealt stays in: see /leave and /abort." if is_dealt else ""
        raise Refusal(f"{lacking} bet to take back.{fix}")
    for who in dict.fromkeys(bet.who for bet in returned):
        call.tell("unbet", who=who)
        if call.speaker is None and table.roster[who].purse is not None:
            call.note(standing(table, who))


@command(Rights.PLAYER, "rebet", "repeats the last round's bets")
def rebet(call: Call) -> None:
    last = call.table.bets.seating.last_bets
    if not (placed := _repeat(call, [bet for bet in last if call.speaker in (None, bet.who)])):
        raise Refusal("Those bets are on the table already. /deal starts the round.")
    _announce(call, placed)


@command(
    Rights.GM, "again", "repeats the last bets and deals; in a pot game the first seat moves to the end", also=("a",)
)
def again(call: Call) -> None:
    table = call.table
    table.dealer.check_between_rounds()
    last = [*table.bets.seating.last_bets]
    antes = [bet for bet in last if not bet.wager]
    first_stayed = antes and antes[0] == next(
        bet for bet in (*table.campaign.get(Round).bets, antes[0]) if not bet.wager
    )
    if table.bets.game.kind is Kind.POT and first_stayed:
        last = [*antes[1:], antes[0], *(bet for bet in last if bet.wager)]
    if last or not table.bets.game.entrants:
        _repeat(call, last)
    dealing.deal(table)


def _repeat(call: Call, last: Sequence[Bet]) -> list[Bet]:
    """Whoever has bet afresh keeps that bet."""
    table, game = call.table, call.table.bets.game
    if not last:
        how = "/bet NAME AMOUNT takes one." if call.speaker is None else "Name an amount instead."
        raise Refusal(f"There are no bets to repeat. {how}")
    wagers = {wager.name for wager in table.bets.wagers} or {"", *([BACKING] if game.entrants else [])}
    side_bets = [bet for bet in table.bets.last_side_bets if bet in last]
    last = [bet for bet in last if bet not in side_bets]
    if game.has_runners and (gone := [bet.runner for bet in last if bet.runner and bet.wager not in wagers]):
        raise Refusal(f"{gone[0]} no longer runs, so the last bets cannot be repeated. Take new ones.")
    if any(bet.wager not in wagers or not game.takes(bet) for bet in last) or (side_bets and game.entrants):
        raise Refusal(f"The last round's bets do not fit {game.title}. /bet all AMOUNT seats the same players.")
    afresh = {bet.who for bet in table.bets.seating.bets}
    placed = []
    for bet in last:
        if bet.who in afresh or (bet.wager == BACKING and bet.number not in {f.key for f in table.bets.entered()}):
            continue
        if (pledged := table.campaign.get(RoundPledges).by_seat.get(bet.who)) and pledged.bet.spot == bet.spot:
            placed.append(_pledge_again(call, pledged, bet))
            continue
        is_npc = bool(table.roster[bet.who].style)
        bet = table.bets.npcs_bet(bet.who) if is_npc and bet.own else replace(bet, own=False)
        if call.speaker is not None:
            bet = replace(table.bets.at_the_ante(bet) if call.context.is_live else bet, from_chat=True)
            table.bets.place(bet, by_gm=False)
        elif not place_for_regular(table, bet):
            continue
        placed.append(bet)
    for bet in side_bets:
        bet = replace(bet, amount=min(bet.amount, table.bets.own_stake(bet.number)))
        if bet.amount and bet.who not in afresh and not table.bets.own_stake(bet.who):
            check_marked(call)
            if call.speaker is not None:
                table.bets.place(replace(bet, from_chat=True), by_gm=False)
            elif not place_for_regular(table, replace(bet, from_chat=False)):
                continue
            placed.append(bet)
    return placed


def _pledge_again(call: Call, pledged: Pledge, bet: Bet) -> Bet:
    """Someone who has lost the thing is never made to bet coin in its place."""
    table, name = call.table, call.table.roster.name(bet.who)
    check_marked(call)
    thing = next((thing for thing in table.things.of(bet.who) if thing.id == pledged.thing), None)
    if thing is None:
        raise Refusal(
            f"{name} no longer has the thing they staked. Take another bet from {name}, or use /leave {name}."
        )
    check_unstaked(table, thing)
    bet = replace(bet, from_chat=bet.from_chat or call.speaker is not None)
    table.bets.place(bet, by_gm=call.speaker is None, thing=thing)
    tell_pledge(call, thing)
    return bet
