"""Purses, gifts, buy-ins and cash-outs."""

from msgspec.structs import replace

from gm_tools.commands import resolver
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.holdings import besides_coin, written_for_you
from gm_tools.commands.items import give_thing
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.commands.seating import own_seat
from gm_tools.engine.deal import Bet
from gm_tools.engine.requests import Event, Move, Seat
from gm_tools.errors import Refusal
from gm_tools.table import past
from gm_tools.table.actors import books
from gm_tools.table.extra_stakes import riding
from gm_tools.table.table import Table


def standing(table: Table, seat: Seat) -> str:
    player, say = table.roster[seat], table.bank.say
    tab = f"{table.bank.currency.signed(player.tab)} on the tab"
    parts = [f"{say(player.purse)} in the purse"] if player.purse is not None else []
    parts += [tab] if player.tab or not parts else []
    with table.campaign.at(table.where_staked(seat) or table.campaign.table):
        staked = sum(bet.amount for bet in table.bets.seating.bets if bet.who == seat)
    if staked:
        parts.append(f"and {say(staked)} more staked on the next round")
    return f"{player.name} has {', '.join(parts)}."


def holdings(table: Table, seat: Seat) -> list[str]:
    """A sentence for each of the player's things, and each debt that they owe or are owed."""
    name, say = table.roster.name, table.bank.say
    things = (f"{name(seat)} has {thing.name}, worth {say(thing.worth)}." for thing in table.things.of(seat))
    debts = (debt for debt in table.debts.all() if seat in (debt.debtor, debt.creditor))
    return [*things, *(f"{name(debt.debtor)} owes {say(debt.amount)} to {name(debt.creditor)}." for debt in debts)]


def refuse_minus(name: resolver.Tokens, amount: resolver.Tokens) -> None:
    if amount and name[-1].text in resolver.DASHES:
        why = "That could set the purse or take from it. Write the whole amount with no dash, or use /give NAME House."
        raise Refusal(why, name[-1].at)


def keep_in_round(table: Table, seat: Seat, new_purse: int | None) -> None:
    """A stake must not be freed, nor a call stranded. A first purse is less than a tab, which the GM can stretch."""
    purse = table.roster[seat].purse
    if table.is_playing_anywhere(seat) and (purse is None or new_purse is None or new_purse < purse):
        raise Refusal(f"{table.roster.name(seat)} is in this round, so their money cannot be lowered until it ends.")


@command(Rights.PLAYER, "purse NAME [AMOUNT]", "shows or sets a purse; a player without one plays on a tab")
def purse(call: Call) -> None:
    table = call.table
    if call.speaker is not None:
        seat = own_seat(call)
        table.report.add(Event("text", {"text": " ".join((standing(table, seat), *holdings(table, seat)))}, to=seat))
        return
    name, rest = resolver.name_then_amount(table, call.tokens)
    if not name:
        raise call.misused("Whose purse?", call.at)
    refuse_minus(name, rest)
    seat = resolver.player(table, name) if rest else resolver.known_player(table, name)
    if rest:
        amount = resolver.amount(rest, table.bank.currency)
        keep_in_round(table, seat, amount)
        table.bank.set_purse(seat, amount)
    call.note(standing(table, seat))


@command(
    Rights.GM, "give FROM TO AMOUNT", "moves money, or a thing, between players or to or from the House", also=("pay",)
)
def give(call: Call) -> None:
    table, tokens = call.table, amount_last(call.table, call.tokens)
    if not (cut := resolver.last_amount_start(tokens, 2, table.bank.currency)) and give_thing(call):
        return
    if not cut or not (names := resolver.two_names(table, tokens[:cut])):
        things = " /ledger lists the things that can be given." if table.things.all() else ""
        raise call.misused(f"Who gives how much to whom? Either may be House, as in /give House Mira 5.{things}")
    giver, taker = (resolver.player_or_house(table, name) for name in names)
    amount = above_zero(call, tokens[cut:])
    if giver == taker:
        raise Refusal("Giver and taker are the same.", names[1][0].at)
    keep_in_round(table, giver, None)
    table.bank.give(Move(giver, taker, amount))
    call.tell("gives", who=giver, players=(taker,), amount=amount)
    call.note(" ".join(standing(table, seat) for seat in (giver, taker) if seat))


def amount_last(table: Table, tokens: resolver.Tokens) -> resolver.Tokens:
    """`Mira 5gp to Bram` is `Mira to Bram 5gp`."""
    giver, rest = resolver.name_then_amount(table, tokens)
    end = resolver.amount_end(rest, 0, table.bank.currency)
    if (
        giver
        and end
        and rest[end + 1 :]
        and resolver.is_word(rest[end], "to")
        and not any(t.kind == "number" for t in rest[end:])
    ):
        return [*giver, *rest[end:], *rest[:end]]
    return tokens


def above_zero(call: Call, tokens: resolver.Tokens) -> int:
    if not (amount := resolver.amount(tokens, call.table.bank.currency)):
        raise Refusal("The amount must be above zero.", tokens[0].at)
    return amount


@command(Rights.GM, "buyin NAME AMOUNT", "adds to a purse: /buyin Mira 50, or /buyin Mira, Bram 50, Cole 20")
def buy_in(call: Call) -> None:
    table = call.table
    buyers: list[Seat] = []
    sums: dict[Seat, int] = {}
    paid = 0
    for clause in resolver.split(call.tokens):
        name, rest = resolver.name_then_amount(table, clause)
        if not name:
            raise call.misused("The name comes first.", clause[0].at)
        buyers.append(resolver.player(table, name, buyers))
        while rest and paid < len(buyers):
            seat, amount, paid = buyers[paid], above_zero(call, rest), paid + 1
            new_purse = (table.roster[seat].purse or 0) + amount
            keep_in_round(table, seat, new_purse)
            table.bank.set_purse(seat, new_purse)
            sums[seat] = sums.get(seat, 0) + amount
    if not buyers or paid < len(buyers):
        raise call.misused("Who buys in, and for how much?")
    if len(sums) == 1:
        call.tell("buys-in", who=buyers[0], amount=sums[buyers[0]])
    else:
        call.tell("buy-ins", bets=tuple(Bet(seat, amount) for seat, amount in sums.items()))
    if topped_up := [seat for seat, amount in sums.items() if table.roster[seat].purse != amount]:
        call.note(" ".join(standing(table, seat) for seat in topped_up))


@command(Rights.GM, "cashout NAME", "empties a purse, clears a tab, and says what to hand over")
def cash_out(call: Call) -> None:
    table, seat = call.table, own_seat(call)
    keep_in_round(table, seat, None)
    with where_they_play(table, seat):
        if any(bet.who == seat for bet in riding(table.campaign)):
            raise Refusal(f"{table.roster.name(seat)} has a side bet on this round, and can cash out when it ends.")
        past.close_books(table, seat)
        if table.bets.hand_back(lambda bet: bet.who == seat):
            call.tell("unbet", who=seat)
    books.cover_shortfalls(table)
    player, say, on_sheet = table.roster[seat], table.bank.say, written_for_you(table, seat)
    if on_sheet:
        player = replace(player, purse=None)
    due = (player.purse or 0) + player.tab
    if player.purse is not None:
        table.bank.set_purse(seat, 0)
    table.bank.clear_tab(seat)
    for name in table.campaign.tables():
        with table.campaign.at(name):
            table.bets.forget_last_bets(seat)
    both = f" That is {say(player.purse)} of purse and {say(player.tab)} of tab." if player.purse and player.tab else ""
    advice = f"Hand {player.name} {say(due)}." if due >= 0 else f"Collect {say(-due)} from {player.name}."
    call.note((f"There is nothing to hand {player.name}." if on_sheet and not due else advice) + both + on_sheet)
    if others := besides_coin(table, seat):
        call.note(f"{player.name}: {'; '.join(others)}.")
    table.things.write_down(seat)
    if due > 0:
        call.tell("cashes-out", who=seat, amount=due)
