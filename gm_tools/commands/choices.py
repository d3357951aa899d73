"""The choices that games offer."""

from gm_tools.commands import resolver
from gm_tools.commands.registry import Call, command
from gm_tools.errors import Refusal
from gm_tools.rules.requests import BARE_DICE, Choice, Choose, Option, formula
from gm_tools.table.table import Table
from gm_tools.table.waits import Wait
from gm_tools.text import listed

# Single letters that mean a choice while it is open. In chat, only Blackjack's count: a lone "f" is talk.
PLAYERS_LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "red", "b": "black"}
LETTERS = {**PLAYERS_LETTERS, "c": "call", "f": "fold", "t": "take"}


def owed(dice: tuple[int, ...]) -> str:
    return "a /dice (0-999)" if dice == (BARE_DICE,) else formula(dice)


def awaited(table: Table) -> str:
    """Who is awaited and for what, as the end of a sentence."""
    wait = table.dealer.waits()[0]
    name = "the House" if not wait.who else table.roster.name(wait.who)
    if wait.options:
        return f"it is {name}'s turn to {listed((option.label for option in wait.options), 'or')}"
    return f"{name} has {owed(wait.dice)} to roll"


@command("hit [NAME]", "one more die or card (h)", for_players=True)
@command("stand [NAME]", "no more dice or cards (s)", also=("stay",), for_players=True)
@command("double [AMOUNT]", "adds to the bet for one last die or card (d)", for_players=True)
@command("split [NAME]", "plays a pair as two hands (p)", for_players=True)
@command("call [NAME]", "matches the bet (c)", for_players=True)
@command("check [NAME]", "stays in when nothing is owed (c)", for_players=True)
@command("raise AMOUNT", "matches the bet, then adds this much", for_players=True)
@command("fold [NAME]", "gives up the round (f)", for_players=True)
@command("red [NAME]", "gambles Blackjack winnings on a red card (r)", for_players=True)
@command("black [NAME]", "gambles Blackjack winnings on a black card (b)", for_players=True)
@command("take [NAME]", "keeps Blackjack winnings (t)", for_players=True)
def choose(call: Call) -> None:
    table, word = call.table, call.command.name
    request, wait = table.dealer.run.request, table.dealer.waits()[0]
    name, amount = resolver.name_then_amount(table, call.tokens)
    actors = [call.speaker] if call.speaker is not None else []
    if name:
        actors.append(resolver.known_player(table, name))
    if not isinstance(request, Choose) or any(seat != wait.who for seat in actors):
        raise Refusal(f"Not now: {awaited(table)}.", name[0].at if name else None)
    option = next((option for option in wait.options if word in (option.name, option.label)), None)
    if option is None:
        why = "more than the purses allow" if word in (option.name for option in request.options) else "not open"
        raise Refusal(f"To {word} is {why}: {awaited(table)}.")
    table.dealer.answer(Choice(option.name, _amount(call, wait, option, amount)))


def _amount(call: Call, wait: Wait, option: Option, tokens: resolver.Tokens) -> int:
    bank = call.table.bank
    given = resolver.amount(tokens, bank.currency) if tokens else None
    if option.least is None:
        if given not in (None, option.cost):
            costs = f"costs {bank.say(option.cost)}" if option.cost else "takes no amount"
            raise Refusal(f"To {option.label} {costs}.", tokens[0].at)
        return 0
    bounds = f"{bank.say(option.least)} " + (f"to {bank.say(option.most)}" if option.most else "or more")
    if given is None and (option.matched_by or option.most is None):
        raise call.misused(f"By how much? It can be {bounds}.")
    amount = option.most or 0 if given is None else given
    if not option.least <= amount <= (option.most or amount):
        name = call.table.roster.name(wait.who)
        raise Refusal(f"{name} can {option.name} by {bounds}, not {bank.say(amount)}.", tokens[0].at)
    return amount
