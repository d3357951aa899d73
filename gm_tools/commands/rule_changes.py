"""Reads `rule=value` pairs for a game, and says which rules differ from its defaults."""

from collections.abc import Mapping

from gm_tools.commands import resolver
from gm_tools.commands.grammar import Token
from gm_tools.commands.resolver import Tokens
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import AUTO, Amount
from gm_tools.engine.runners import Runners
from gm_tools.errors import Refusal
from gm_tools.narration.card import rule_text
from gm_tools.table.table import Table
from gm_tools.text import did_you_mean, listed, squeezed

DEFAULT = "default"


def read(table: Table, game: Game, pairs: Mapping[Token, Tokens]) -> dict[str, str]:
    """Each rule's stored text, or DEFAULT."""
    kinds = game.rule_kinds
    names = {squeezed(name): name for name in kinds}
    changes = {}
    for key, value in pairs.items():
        if (name := names.get(squeezed(key.text))) is None:
            guess = did_you_mean(key.text, kinds)
            raise Refusal(f"{game.title} has no rule {key.text}. It has {listed(kinds)}. {guess}".rstrip(), key.at)
        text = typed = "".join(token.text for token in value).casefold()
        if isinstance(kinds[name], Runners) and text != DEFAULT:
            text = typed = ",".join(map(resolver.joined, resolver.split(value)))
        if isinstance(kinds[name], Amount) and value[0].kind == "number":
            text = str(resolver.amount(value, table.bank.currency))
        try:
            if text != DEFAULT:
                kinds[name].read(text)
        except ValueError:
            raise Refusal(f"{name} cannot be {typed}. It takes {kinds[name].choices}.", value[0].at) from None
        changes[name] = text
    return changes


def with_defaults(table: Table, game: Game, pairs: Mapping[Token, Tokens]) -> dict[str, str]:
    defaults = game.rules(table.bets.default_texts(game)).texts
    return {name: defaults[name] if text == DEFAULT else text for name, text in read(table, game, pairs).items()}


def spelled(table: Table, game: Game, *, changed_only: bool) -> str:
    rules, defaults = table.bets.rules(game), game.rules(table.bets.default_texts(game))
    # What is left to the table matters on live hosts alone, and would be noise at the prompt.
    shown = (name for name in game.rule_kinds if (name, rules.texts[name]) != ("wait", AUTO))
    names = [name for name in shown if not changed_only or rules[name] != defaults[name]]
    return ", ".join(f"{name}={rule_text(game, rules, name, table.bank.currency)}" for name in names)
