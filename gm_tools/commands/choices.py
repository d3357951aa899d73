"""The commands for the actions that games declare."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from gm_tools.commands import resolver
from gm_tools.commands.registry import Call, Command
from gm_tools.commands.resolver import Tokens
from gm_tools.commands.rights import Rights
from gm_tools.engine.actions import Action, Choice, Numbers, Option
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Choose
from gm_tools.errors import Refusal
from gm_tools.table.own_games import nearest_first
from gm_tools.table.waits import Wait
from gm_tools.table.wording import awaited, open_to
from gm_tools.text import folded, listed, numbers_in

# The words of commands that a choice may have too, since none of them is needed bare while a choice is open.
SHARED_WORDS = frozenset(
    ("again", "bet", "deal", "dice", "give", "go", "next", "play", "reroll", "roll", "show", "skip", "start", "y")
)


def choose(call: Call) -> None:
    if call.speaker is None and _action(call).for_all and resolver.is_everyone(call.tokens):
        _choose_for_everyone(call)
    else:
        is_a_saying = folded(f"{call.verb} {call.rest}") in _action(call).sayings
        _choose(call, () if is_a_saying else call.tokens)


def action_called(game: Game, word: str) -> Action | None:
    return next((a for a in game.actions if word in a.words or word in map(game.called.get, a.words)), None)


def action_by_letter(games: Iterable[Game], letter: str, *, in_chat: bool) -> Action | None:
    """In chat most lone letters are talk, so an action has to ask for its letter there."""
    for game in games if len(letter) == 1 else ():
        for action in game.actions:
            if letter in action.words or (action.letter == letter and (action.letter_in_chat or not in_chat)):
                return action
    return None


def _action(call: Call) -> Action:
    """Two games may each have an action of one name. That of the round in play is meant."""
    games = chain([call.table.dealer.run.game], nearest_first(call.table.campaign))
    return next(filter(None, (action_called(game, call.command.name) for game in games)))


def _word(call: Call) -> str:
    """The choice as the round's rules know it, or nothing for a word that only another game has."""
    game, name = call.table.dealer.run.game, call.command.name
    if choice_commands(game).get(name) != call.command:
        return ""
    return next((old for old, new in game.called.items() if new == name), name)


def _choose_for_everyone(call: Call) -> None:
    """In betting, a new die or a raise is something that the players have not answered yet."""
    table, word = call.table, _word(call)
    rolls, level = len(table.report.rolls), _highest_stake(call)
    while True:
        _choose(call, ())
        table.play_on()
        if not any(_option(wait, word) for wait in table.dealer.waits()):
            return
        if table.dealer.run.game.has_raises and (_highest_stake(call) > level or len(table.report.rolls) > rolls):
            return


def _highest_stake(call: Call) -> int:
    return max(call.table.dealer.run.round.stakes.paid.values(), default=0)


def _option(wait: Wait, word: str) -> Option | None:
    return next((option for option in wait.options if word in (option.name, option.usual_label)), None)


def _choose(call: Call, tokens: Tokens) -> None:
    table, action = call.table, _action(call)
    name, arguments = _name_and_arguments(call, action, tokens)
    actors = [call.speaker] if call.speaker is not None else []
    if name:
        actors.append(resolver.known_player(table, name))
    request = table.dealer.run.request
    if not isinstance(request, Choose) or any(seat != request.who for seat in actors):
        raise Refusal(f"Not now: {awaited(table)}.", name[0].at if name else None)
    wait = table.dealer.choice_wait(by_gm=call.speaker is None)
    if (option := _option(wait, _word(call))) is None:
        raise _not_open(call, action, request, wait)
    if option.numbers:
        table.dealer.answer(Choice(option.name, numbers=_numbers(call, option, arguments)))
    else:
        table.dealer.answer(Choice(option.name, _amount(call, wait, option, arguments)))


def _not_open(call: Call, action: Action, request: Choose, wait: Wait) -> Refusal:
    table, word = call.table, _word(call)
    who, verb = (
        table.roster.name(wait.who),
        action.phrase or (call.command.name if word or not call.verb[1:] else call.verb),
    )
    if (unpaid := next((option for option in request.options if option.name == word), None)) is None:
        return Refusal(f"{who} cannot {verb} now, but can {open_to(wait)}.")
    money = "tab" if _option(table.dealer.choice_wait(by_gm=True), word) else "purse"
    whose = "The shortest" if unpaid.matched_by else "The"
    return Refusal(f"{whose} {money} is too light for {who} to {verb}. {who} can {open_to(wait)}.")


def _name_and_arguments(call: Call, action: Action, tokens: Tokens) -> tuple[Tokens, Tokens]:
    table = call.table
    if action.numbers:
        cut = next((place for place, token in enumerate(tokens) if numbers_in(token.text)), len(tokens))
        return (tokens[:cut], tokens[cut:]) if table.roster.matches(resolver.joined(tokens[:cut])) else ((), tokens)
    if action.amount != "required":
        return resolver.name_then_amount(table, tokens)
    if _is_max(tokens) and not table.roster.matches("max"):
        return (), tokens
    name, amount = resolver.name_then_amount(table, tokens, "max")
    if name and not table.roster.matches(resolver.joined(name)):
        if resolver.is_word(name[-1], "to"):
            raise call.misused("Say how much is added on top of the call, not the new total.", name[-1].at)
        if resolver.is_word(name[-1], "by"):
            return name[:-1], amount
    return name, amount


def _is_max(tokens: Tokens) -> bool:
    return len(tokens) == 1 and resolver.is_word(tokens[0], "max")


def _amount(call: Call, wait: Wait, option: Option, tokens: Tokens) -> int:
    bank = call.table.bank
    given = option.most if _is_max(tokens) else resolver.amount(tokens, bank.currency) if tokens else None
    if option.least is None:
        if given not in (None, option.cost):
            costs = f"costs {bank.say(option.cost)}" if option.cost else "takes no amount"
            raise Refusal(f"To {option.label} {costs}.", tokens[0].at)
        return 0
    bounds = f"{bank.say(option.least)} " + (f"to {bank.say(option.most)}" if option.most else "or more")
    if given is None and (option.action.amount == "required" or option.most is None):
        raise call.misused(f"By how much? It can be {bounds}.")
    amount = option.most or 0 if given is None else given
    if not option.least <= amount <= (option.most or amount):
        name = call.table.roster.name(wait.who)
        raise Refusal(f"{name} can {option.label} by {bounds}, not {bank.say(amount)}.", tokens[0].at)
    return amount


def _numbers(call: Call, option: Option, tokens: Tokens) -> Numbers:
    action, numbers = option.action, numbers_in(resolver.joined(tokens))
    example = f"{option.label} {' '.join(map(str, option.numbers[0]))}"
    if action.takes_faces:
        if not numbers:
            raise call.misused("Which dice? Name their faces.")
        if tuple(sorted(numbers)) not in option.numbers:
            raise Refusal("Those are not all among the dice that can be named now.", tokens[0].at)
        return tuple(sorted(numbers))
    if numbers is None or len(numbers) != len(action.numbers):
        raise call.misused(f"It takes {listed(f'a {label}' for label in action.numbers)}, as in {example}.")
    if numbers not in option.numbers:
        raise Refusal(f"{action.limits} The least that is open now is {example}.".lstrip(), tokens[0].at)
    return numbers


@lru_cache(maxsize=256)
def choice_commands(game: Game) -> dict[str, Command]:
    """By each word that they go by. A re-skin's choices answer to their old words too."""
    found: dict[str, Command] = {}
    for action in game.actions:
        takes = {"required": "AMOUNT", "optional": "[AMOUNT]"}.get(action.amount) or " ".join(action.numbers).upper()
        for word in filter(None, (action.name, action.when_free)):
            name = game.called.get(word, word)
            letter = f" ({action.letter})" if action.letter else ""
            for_all = f"; /{name} all does it for everyone in turn" if action.for_all else ""
            also = tuple(each for each in (word, *(action.also if word == action.name else ())) if each != name)
            summary = action.summary + letter + for_all
            command = Command(name, takes or "[NAME]", summary, choose, also, Rights.PLAYER, False, False)
            found |= dict.fromkeys((name, *also), command)
    return found
