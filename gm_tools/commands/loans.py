"""Lending, repaying, and buying back a thing that was lost."""

import re
from fractions import Fraction

from msgspec.structs import replace

from gm_tools.commands import resolver
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.items import known_or_house
from gm_tools.commands.purses import above_zero, amount_last, keep_in_round, standing
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens, is_word, joined
from gm_tools.commands.rights import Rights
from gm_tools.commands.thing_names import NAME_WORDS, check_unstaked, names_a_thing
from gm_tools.engine.payouts import returned
from gm_tools.engine.requests import HOUSE, Move, Seat
from gm_tools.errors import Refusal
from gm_tools.table.things import Thing, one_called
from gm_tools.text import listed

_PERCENT = re.compile(r"(\d{1,4}(?:\.\d{1,4})?) ?%")


@command(
    Rights.PLAYER,
    "lend FROM TO AMOUNT [interest=10%]",
    "moves money and records the debt, with any interest added once; either may be House",
    also=("loan",),
    needs_mark=True,
)
def lend(call: Call) -> None:
    table = call.table
    if call.speaker is not None and not table.settings.allows("lending"):
        raise Refusal("Lending is off at this table. The GM can allow it with /set lending on.")
    pairs, others = resolver.pairs(call.tokens, table.bank.currency)
    if stray := [token for token in others if token.kind != "quoted" and token.text.endswith("%")]:
        raise call.misused("A percentage needs interest= in front.", stray[0].at)
    names, sum_lent = _cut_at_amount(call, amount_last(table, others))
    if not sum_lent:
        raise call.misused("Who lends how much to whom?")
    lender, borrower = _parties(call, names, may_be_new=True)
    if call.speaker is not None and borrower == HOUSE:
        raise Refusal("The House does not borrow.", call.at)
    amount, interest = above_zero(call, sum_lent), Fraction(0)
    for key, value in pairs.items():
        if key.text.casefold() != "interest" or not (percent := _PERCENT.fullmatch(joined(value))):
            raise call.misused("A loan takes only interest=, as a percentage.", key.at)
        interest = Fraction(percent[1]) / 100
        if call.speaker is not None and interest:
            raise Refusal("The borrower has to agree to interest, so the GM types such a loan.", key.at)
    _pay(call, Move(lender, borrower, amount))
    table.debts.add(borrower, lender, amount + returned(amount, interest))
    call.tell("lends", who=lender, players=(borrower,), amount=amount, owed=table.debts.owed(borrower, lender))


@command(
    Rights.PLAYER,
    "repay FROM TO [AMOUNT]",
    "pays off a debt, by default whole, or buys back a thing that was lost tonight",
    needs_mark=True,
)
def repay(call: Call) -> None:
    table, say = call.table, call.table.bank.say
    names, sum_paid = _cut_at_amount(call, amount_last(table, call.tokens))
    names, named = (names, ()) if sum_paid else _cut_at_thing(call, names)
    payer, payee = _parties(call, names)
    owed, amount = table.debts.owed(payer, payee), above_zero(call, sum_paid) if sum_paid else None
    prices = {thing: price for thing, price in table.things.for_sale_to(payer).items() if thing.owner == payee}
    if named:
        meant = [thing] if (thing := one_called(prices, joined(named), named[0].at)) else []
    else:
        meant = [thing for thing, price in prices.items() if price == amount or not (amount or owed)]
    offers = listed(f"{thing.name} for {say(price)}" for thing, price in prices.items()) if prices else ""
    if meant[1:]:
        raise Refusal(f"That could buy back {offers}. Name the thing in place of the amount.")
    if meant:
        _buy_back(call, meant[0], Move(payer, payee, prices[meant[0]]))
    elif named or not owed or (amount or 0) > owed:
        debt = (
            f"{table.roster.name(payer)} owes {table.roster.name(payee)} {f'only {say(owed)}' if owed else 'nothing'}"
        )
        other = f", and can buy back {offers}" if offers else ", and has nothing to buy back from them"
        raise Refusal(f"{debt}{other if offers or named or not owed else ''}.")
    else:
        _pay(call, Move(payer, payee, amount or owed))
        table.debts.add(payer, payee, -(amount or owed))
        left = table.debts.owed(payer, payee)
        call.tell("repays-part" if left else "repays", who=payer, players=(payee,), amount=amount or owed, owed=left)


def _buy_back(call: Call, thing: Thing, price: Move) -> None:
    check_unstaked(call.table, thing)
    _pay(call, price)
    call.table.things.put(replace(thing, owner=price.source, sales=(*thing.sales, price)))
    call.tell("buys-back", who=price.source, players=(price.target,), thing=thing.name, amount=price.amount)


def _pay(call: Call, move: Move) -> None:
    """A player in a round could use a payment to cap the raises, so only the GM may make it for them."""
    table, payer = call.table, move.source
    if call.speaker is not None:
        keep_in_round(table, payer, None)
    table.bank.check_affords(payer, move.amount, by_gm=call.speaker is None)
    table.bank.transfer(move)
    with where_they_play(table, payer):
        means, to_call = table.bank.means_in_round(payer, by_gm=True), table.bets.to_call(payer)
        if means is not None and means < to_call:
            name, say = table.roster.name(payer), table.bank.say
            raise Refusal(f"That would leave {name} {say(means)}, with {say(to_call)} to call.")
    if call.speaker is None:
        call.note(" ".join(standing(table, seat) for seat in (payer, move.target) if seat != HOUSE))


def _fewest_names(call: Call) -> int:
    return 2 if call.speaker is None else 1


def _cut_at_amount(call: Call, tokens: Tokens) -> tuple[Tokens, Tokens]:
    currency = call.table.bank.currency
    if call.speaker is not None and 0 < (end := resolver.amount_end(tokens, 0, currency)) < len(tokens):
        return tokens[end:], tokens[:end]
    if (cut := resolver.last_amount_start(tokens, _fewest_names(call), currency)) is None:
        return tokens, ()
    if tokens[cut - 1].text in resolver.DASHES:
        raise Refusal("The amount must be above zero.", tokens[cut - 1].at)
    return tokens[:cut], tokens[cut:]


def _cut_at_thing(call: Call, tokens: Tokens) -> tuple[Tokens, Tokens]:
    for cut in range(_fewest_names(call), min(len(tokens), 2 * NAME_WORDS)):
        if names_a_thing(call.table, tokens[cut:]) and not call.table.roster.matches(joined(tokens[cut:])):
            return tokens[:cut], tokens[cut:]
    return tokens, ()


def _parties(call: Call, tokens: Tokens, *, may_be_new: bool = False) -> tuple[Seat, Seat]:
    """Who pays, and who is paid. A player may leave out their own name."""
    table = call.table
    tokens = tokens[1:] if tokens and is_word(tokens[0], "to") else tokens
    is_one_name = len(tokens) == 1 or table.roster.matches(joined(tokens)) or joined(tokens).casefold() == "the house"
    if call.speaker is not None and tokens and is_one_name:
        payer, payee = call.speaker, known_or_house(table, tokens)
    elif names := resolver.two_names(table, tokens):
        seat_of = resolver.player_or_house if may_be_new and call.speaker is None else known_or_house
        payer, payee = seat_of(table, names[0]), seat_of(table, names[1])
    else:
        raise call.misused("Who pays whom? Either may be House.")
    if call.speaker not in (None, payer):
        raise Refusal(f"You can only use /{call.command.name} for yourself.", call.at)
    if payer == payee:
        raise Refusal("Those two are the same.", call.at)
    return payer, payee
