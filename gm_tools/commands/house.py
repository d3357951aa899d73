"""The house rules that a campaign keeps."""

from gm_tools.campaign.records import HouseRules, Seating
from gm_tools.commands import resolver, rule_changes
from gm_tools.commands.grammar import Token
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens
from gm_tools.commands.rights import Rights
from gm_tools.engine.game import Game
from gm_tools.table.table import Table
from gm_tools.text import squeezed


@command(
    Rights.GM,
    "house GAME [rule=value ...]",
    "shows or changes the rules that the campaign keeps, for a game or for all",
)
def house(call: Call) -> None:
    table, tokens = call.table, call.tokens
    later = " They hold from the next deal." if table.dealer.in_round else ""
    if tokens and resolver.is_word(tokens[0], "all"):
        _for_all(call, _pairs(call, tokens[1:]))
        call.note(f"In every game that has them: {call.rest[len('all') :].strip()}.{later}")
        return
    game, rest = resolver.game(table, tokens) if tokens and tokens[0].kind != "key" else (table.bets.game, tokens)
    if pairs := _pairs(call, rest):
        _keep(table, game, pairs)
    call.note(f"{game.title}: {rule_changes.spelled(table, game, changed_only=False)}.{later * bool(pairs)}")


def _pairs(call: Call, tokens: Tokens) -> dict[Token, Tokens]:
    pairs, others = resolver.pairs(tokens, call.table.bank.currency)
    if stray := resolver.split(others):
        raise call.misused(f"{stray[0][0].text} is not a rule=value pair.", stray[0][0].at)
    return pairs


def _for_all(call: Call, pairs: dict[Token, Tokens]) -> None:
    if not pairs:
        raise call.misused("Which rules?")
    unused = {*pairs}
    for game in call.table.games.values():
        own = {key: value for key, value in pairs.items() if squeezed(key.text) in map(squeezed, game.rule_kinds)}
        unused -= own.keys()
        _keep(call.table, game, own)
    for key in unused:
        raise call.misused(f"No game has a rule {key.text}.", key.at)


def _keep(table: Table, game: Game, pairs: dict[Token, Tokens]) -> None:
    changes, seating = rule_changes.read(table, game, pairs), table.bets.seating
    kept = table.campaign.get(HouseRules, game.id).texts | changes
    table.campaign.put(HouseRules({name: text for name, text in kept.items() if text != rule_changes.DEFAULT}), game.id)
    if seating.game == game.id:
        table.campaign.update(
            Seating, rules={name: text for name, text in seating.rules.items() if name not in changes}
        )
    # Refuses limits that cross.
    table.bets.rules(game)
    table.bets.follow_runners()
