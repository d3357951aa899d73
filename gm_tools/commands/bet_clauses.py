"""Reads `Mira, Bram 5 low, Cole 2 on Mira` and places each bet in it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tools.commands import resolver
from gm_tools.commands.entrant_names import entrant_key
from gm_tools.commands.grammar import Token
from gm_tools.commands.registry import Call
from gm_tools.commands.resolver import Tokens, is_word, joined
from gm_tools.commands.thing_names import check_unstaked, end_of_thing, owner_and_rest, thing_of
from gm_tools.commands.wager_names import named_wager, names_a_player, wager_before_amount, wagers_by_name
from gm_tools.engine.betting import RAISE
from gm_tools.engine.deal import BACKING, Bet, Spot
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Seat
from gm_tools.engine.runners import FILLERS
from gm_tools.errors import Refusal
from gm_tools.table.table import Table
from gm_tools.table.things import Thing
from gm_tools.text import listed

# Words that stand for an amount.
LIMIT_WORDS = ("max", "min", "all", "half", "ante")
UNMARKED = "That is taken as talk. A side bet, or a thing as a stake, needs a ! or / in front."
_COINS = "For one amount in several coins, leave out the comma or the word and: 2gp 5sp."


def place_bets(call: Call, tokens: Tokens) -> list[Bet]:
    table = call.table
    placed: dict[Spot, Bet] = {}
    unpriced: list[Seat] = []
    seats: list[Seat] = []
    pledged: list[tuple[Thing, Bet]] = []
    clauses = _clauses(table, tokens)
    for clause in clauses:
        if found := _thing_bet(call, clause, is_last=clause is clauses[-1]):
            bet = pledge(call, *found, clause[0].at)
            placed[bet.spot], seats = bet, [bet.who]
            pledged.append((found[0], bet))
            continue
        name, rest = _cut(call, clause)
        name, early_wager = wager_before_amount(table, name)
        if name or call.speaker is not None:
            seats = _seats(call, name, [*(bet.who for bet in placed.values()), *unpriced])
        elif not seats:
            raise call.misused(_nameless(table), clause[0].at)
        if early_wager and not rest:
            raise call.misused("How much?")
        unpriced += [seat for seat in seats if seat not in unpriced]
        if rest:
            for bet in _priced(call, unpriced, rest, early_wager, clause):
                if call.speaker is not None and call.context.is_live:
                    bet = table.bets.at_the_ante(bet, rest[0].at)
                if bet.spot in placed:
                    raise Refusal(
                        f"That is two bets by {table.roster.name(bet.who)} on one thing. {_COINS}", rest[0].at
                    )
                if table.bets.is_side_bet(bet) and bet.who not in seats:
                    _refuse_bare_npc(table, bet, rest[0].at)
                if not resolver.is_everyone(name):
                    table.bets.place(bet, rest[0].at, by_gm=call.speaker is None)
                elif not place_for_regular(table, bet):
                    continue
                placed[bet.spot] = bet
            seats, unpriced = unpriced, []
    if not (placed or unpriced):
        raise call.misused("What is the bet?")
    for thing, bet in pledged:
        # In `Mira dagger, Bram 5`, the ante comes after the thing.
        placed[bet.spot] = replace(bet, amount=table.bets.stake_for(thing, bet))
        if placed[bet.spot] != bet:
            table.bets.place(placed[bet.spot], by_gm=call.speaker is None, thing=thing)
        tell_pledge(call, thing)
    return [*placed.values(), *(_place_unpriced(call, seat) for seat in unpriced)]


def _refuse_bare_npc(table: Table, bet: Bet, at: int) -> None:
    """In `Sable, Cole 2 on Mira`, an NPC's name could be a whole bet, or share the side bet that follows it."""
    if (npc := table.roster[bet.who]).style:
        raise Refusal(f"Does {npc.name} play, or make that side bet too? Give {npc.name} an amount, to say which.", at)


def _thing_bet(call: Call, clause: Tokens, *, is_last: bool) -> tuple[Thing, Bet] | None:
    """`Mira dagger`, or `Mira dagger high`, as a bet that has no amount yet."""
    table, game = call.table, call.table.bets.game
    if not (found := owner_and_rest(table, clause, call.speaker)):
        return None
    seat, rest = found
    if rest[0].kind == "number" or is_word(rest[0], *LIMIT_WORDS, *wagers_by_name(table.bets.wagers)):
        return None
    if not (end := end_of_thing(table, rest)):
        if is_last and table.things.of(seat) and not any(t.kind == "number" or is_word(t, *LIMIT_WORDS) for t in rest):
            thing_of(table, seat, rest)
        return None
    check_marked(call)
    thing = thing_of(table, seat, rest[:end])
    if rest[end:] and rest[end].kind == "number":
        raise Refusal("A thing is staked with no amount: it stands for the ante, or for its worth.", rest[end].at)
    bet = Bet(seat, 0, *_wager(call, game, seat, rest[end:], clause), from_chat=call.speaker is not None)
    if table.bets.is_side_bet(bet):
        raise Refusal("A side bet is made in coin.", rest[0].at)
    return thing, bet


def pledge(call: Call, thing: Thing, bet: Bet, at: int | None = None) -> Bet:
    """Places the bet for what the thing stands for. One that is staked already can only follow a new ante."""
    bets = call.table.bets
    bet, earlier = replace(bet, amount=bets.stake_for(thing, bet)), bets.pledges.get(bet.who)
    if not (earlier and (earlier.thing, earlier.bet.spot) == (thing.id, bet.spot) and earlier.bet.amount != bet.amount):
        check_unstaked(call.table, thing, at)
    bets.place(bet, at, by_gm=call.speaker is None, thing=thing)
    return bet


def tell_pledge(call: Call, thing: Thing) -> None:
    call.tell("pledges", who=thing.owner, thing=thing.name, amount=thing.worth)


def check_marked(call: Call) -> None:
    """People say such things in jest."""
    if call.speaker is not None and call.message and call.message[0] not in "/!":
        raise Refusal(UNMARKED)


def _priced(call: Call, seats: list[Seat], rest: Tokens, early_wager: Tokens, clause: Tokens) -> Iterator[Bet]:
    """Each seat's bet. `rest` begins with the amount."""
    table, is_limit = call.table, is_word(rest[0], *LIMIT_WORDS)
    end = 1 if is_limit else resolver.amount_end(rest, 0, table.bank.currency)
    if is_word(rest[0], "all") and rest[1:] and is_word(rest[1], "in"):
        end = 2
    if not end:
        raise call.misused(f"{rest[0].text} is not an amount.", rest[0].at)
    amount = 0 if is_limit else resolver.amount(rest[:end], table.bank.currency)
    for seat in seats:
        bet = Bet(seat, amount, *_wager(call, table.bets.game, seat, [*early_wager, *rest[end:]], clause))
        bet = replace(bet, from_chat=call.speaker is not None)
        yield replace(bet, amount=_limit(table, bet, rest[0])) if is_limit else bet


def _place_unpriced(call: Call, seat: Seat) -> Bet:
    """Only an NPC sizes its own bet."""
    if not call.table.roster[seat].style:
        raise call.misused(f"How much does {call.table.roster.name(seat)} bet?")
    bet = call.table.bets.npcs_bet(seat)
    call.table.bets.place(bet)
    return bet


def place_for_regular(table: Table, bet: Bet) -> bool:
    """For someone from the last round, whom the line does not name. False if an NPC sits out."""
    player = table.roster[bet.who]
    try:
        if player.style:
            return table.bets.place_or_sit_out(bet)
        table.bets.place(bet)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Take another bet from {player.name}, or use /leave {player.name}.") from refusal
    return True


def _nameless(table: Table) -> str:
    if table.dealer.offers(RAISE.name):
        return "To bet within this round, type /raise AMOUNT. For the next round, the name comes first."
    return "The name comes first" + (", or all for the last round's players." if table.bets.seating.last_bets else ".")


def _clauses(table: Table, tokens: Tokens) -> list[Tokens]:
    clauses: list[Tokens] = []
    for clause in resolver.split(tokens):
        one_name = table.roster.exactly(joined(resolver.name_then_amount(table, clause)[0])) is not None
        clauses += [clause] if one_name else resolver.split(clause, "and", "&")
    return clauses


def _cut(call: Call, clause: Tokens) -> tuple[Tokens, Tokens]:
    if call.speaker is not None and is_word(clause[0], *LIMIT_WORDS):
        return (), clause
    return resolver.name_then_amount(call.table, clause, *LIMIT_WORDS)


def _seats(call: Call, name: Tokens, named_already: list[Seat]) -> list[Seat]:
    table = call.table
    if call.speaker is not None:
        if name and table.roster.matches(joined(name)) != [call.speaker]:
            raise Refusal("You can only bet for yourself: bet AMOUNT.", name[0].at)
        return [call.speaker]
    if resolver.is_everyone(name):
        if not table.bets.regulars:
            raise Refusal("all means those who played the last round, and nobody has. Name the players.", name[0].at)
        return table.bets.regulars
    return [resolver.player(table, name, named_already)]


def _limit(table: Table, bet: Bet, token: Token) -> int:
    word, means = token.text.casefold(), table.bank.means(bet.who, by_gm=not bet.from_chat)
    if word == "ante":
        if (ante := table.bets.given_ante(bet.who)) is None:
            least = table.bets.rules(table.bets.game)["min"] or table.bank.currency.main.value
            raise Refusal(f"To join, name an amount, as in bet {table.bank.say(least)}.", token.at)
        return ante
    if word in ("all", "half"):
        if (player := table.roster[bet.who]).purse is None:
            raise Refusal(f"{player.name} has no purse to bet {word} of, so name an amount.", token.at)
        if word == "half":
            return (player.purse + table.bets.staked_on(bet)) // 2
        word = "max"
    limits: list[int | None] = [table.bets.rules(table.bets.game)[word]]
    if word == "max" and table.bets.is_side_bet(bet):
        limits = [table.bets.own_stake(bet.number)]
    # Where the table has no maximum, `max` does not mean a whole tab.
    if word == "max" and means is not None and (limits[0] or table.roster[bet.who].purse is not None):
        limits.append(means + table.bets.staked_on(bet))
    if limits == [None]:
        raise Refusal(f"This table has no {word}imum, so name an amount.", token.at)
    return min(limit for limit in limits if limit is not None)


def _wager(call: Call, game: Game, seat: Seat, tokens: Tokens, clause: Tokens) -> tuple[str, int | None]:
    if game.entrants and len(tokens) > 1 and is_word(tokens[0], BACKING):
        return BACKING, entrant_key(call.table, tokens[1:])
    words = [token for token in tokens if not is_word(token, *FILLERS)]
    if len(tokens) > 1 and is_word(tokens[0], BACKING) and names_a_player(call.table, game, tokens[1:], words):
        check_marked(call)
        return BACKING, resolver.known_player(call.table, tokens[1:])
    if game.wagers and not words and call.table.roster[seat].style:
        picked = call.table.dealer.gamblers.bet(seat, game, call.table.bets.rules(game))
        return picked.wager, picked.number
    numbered = [wager for wager in game.wagers if wager.numbers]
    if (
        len(numbered) == len(words) == 1
        and is_word(tokens[0], "on")
        and words[0].text in map(str, numbered[0].numbers or ())
    ):
        return numbered[0].name, int(words[0].text)
    if game.wagers:
        return named_wager(call.table.bets.wagers, words, clause[-1].at + len(clause[-1].text))
    if words:
        currency = call.table.bank.currency
        raise Refusal(
            f"Nothing follows the amount at {game.title}, and {words[0].text} is no coin "
            f"({listed((coin.plural for coin in currency.coins), 'or')}). Put a comma between bets, and quotes round a "
            "name with a number in it.",
            words[0].at,
        )
    return "", None
