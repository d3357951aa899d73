"""The players' rules card, written from the rules in force."""

from fractions import Fraction

from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import AUTO, NONE, Amount, Count, Multipliers, Percent, Rules
from gm_tools.engine.payouts import returned
from gm_tools.engine.runners import Runners
from gm_tools.money import GIL, Currency
from gm_tools.narration.narrator import Narrator, multiplier
from gm_tools.narration.spans import Line, Span
from gm_tools.narration.targets import Target
from gm_tools.narration.themes import SHARED, built_in
from gm_tools.text import listed


def rule_text(game: Game, rules: Rules, name: str, currency: Currency) -> str:
    """A rule's value, as the GM would type it."""
    kind, value = game.rule_kinds[name], rules[name]
    if value is None:
        return AUTO if rules.texts[name] == AUTO else NONE
    if isinstance(kind, Multipliers):
        return "/".join(multiplier(times)[1:] for times in value)
    if isinstance(kind, Runners):
        return kind.spelled(rules.texts[name])
    if isinstance(kind, Percent):
        return f"{float(value * 100):g}%"
    return currency.say(value) if isinstance(kind, Amount) else str(value)


def rules_card(game: Game, rules: Rules, narrator: Narrator) -> list[Line]:
    """The lines of the card.

    A line such as `soft17=hit? ...` is on the card only while that rule has that value (`!=`: any other).
    """
    currency = narrator.currency
    example = _example_stake(rules, currency)
    texts = {name: rule_text(game, rules, name, currency) for name in game.rule_kinds}
    facts: dict[str, object] = {name: Span(text, "strong") for name, text in texts.items()}
    for name, kind in game.rule_kinds.items():
        if isinstance(kind, Multipliers):
            facts[name] = Span(_with_example(rules[name], example, currency), "money")
        elif isinstance(kind, Runners):
            facts[name] = Span(listed(rules[name], "or"), "strong")
    facts |= {"title": game.title, "evens": Span(_with_example((Fraction(2),), example, currency), "money")}
    first_die = rules["start"] if isinstance(game.rule_kinds.get("start"), Count) else None
    facts["die-command"] = _die_command(narrator.target, first_die)
    lines = []
    for wording in (*built_in(game, "card")["lines"], *built_in(SHARED, "card")["last-lines"]):
        conditions, mark, text = wording.partition("? ")
        if not mark or "=" not in conditions:
            lines.append(narrator.fill(game, wording, facts))
        elif all(_holds(condition, texts) for condition in conditions.split()):
            lines.append(narrator.fill(game, text, facts))
    return lines


def _die_command(target: Target, first_die: int | None) -> Span:
    """The command that rolls one die. The size of the die follows it on the card."""
    if first_die and not target.can_roll([first_die]):
        return Span("a roll by the dealer of 1 to")
    return Span(target.die_command, "command")


def _holds(condition: str, texts: dict[str, str]) -> bool:
    name, _, value = condition.partition("=")
    return name.rstrip("!") in texts and (texts[name.rstrip("!")] == value) != name.endswith("!")


def _example_stake(rules: Rules, currency: Currency) -> int:
    """A round sum, within the table's limits."""
    stake: int = max(10_000 if currency == GIL else 10 * currency.main.value, rules["min"] or 0)
    return min(stake, rules["max"] or stake)


def _with_example(multipliers: tuple[Fraction, ...], stake: int, currency: Currency) -> str:
    backs = listed((currency.say(returned(stake, times)) for times in multipliers), "or")
    return f"{listed(map(multiplier, multipliers), 'or')} ({currency.say(stake)} returns {backs})"
