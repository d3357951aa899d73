"""The command that names an entrant and sets its traits, in each game that declares entrants."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.campaign.records import Round, Seating
from gm_tools.commands import resolver
from gm_tools.commands.entrant_names import entrant_keys
from gm_tools.commands.grammar import Token
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens, joined
from gm_tools.commands.rights import Rights
from gm_tools.engine.deal import PAYS, Entrant
from gm_tools.engine.game import Entrants
from gm_tools.engine.house_rules import Multipliers, Rule
from gm_tools.engine.requests import HOUSE
from gm_tools.errors import Refusal
from gm_tools.games import python_games
from gm_tools.table.table import Table
from gm_tools.text import did_you_mean, folded, listed

OWNER = "owner"


def _traits(kind: Entrants) -> dict[str, Rule]:
    return {**kind.traits, PAYS: Multipliers("2")}


def describe(call: Call, entrant: Entrant) -> str:
    kind, owner = call.table.bets.game.entrants, call.table.roster.name(entrant.owner)
    assert kind is not None
    name = f"{entrant.name} ({owner})" if entrant.name else call.announcer.plain("{who}", who=entrant)
    texts = {trait: rule.default for trait, rule in kind.traits.items()} | dict(entrant.traits)
    return f"{name}: {' '.join(f'{trait}={text}' for trait, text in texts.items())}"


def name_entrant(call: Call) -> None:
    table, kind = call.table, _kind_at_table(call)
    name, stats = _name_and_stats(call, kind)
    if not name and not stats:
        entrants = dict.fromkeys((*table.bets.entered(), *table.bets.seating.entrants))
        call.answer(*[describe(call, each) for each in entrants] or [f"There are no {kind.noun}s yet."])
        return
    if not name:
        raise call.misused(f"The {kind.noun}'s name comes first.", call.at)
    changed = _named(table, kind, name, stats.pop(OWNER, ()))
    for trait, value in stats.items():
        with resolver.pointing_at(value[0].at):
            changed = _with_trait(changed, kind, trait, "".join(token.text for token in value).casefold())
    keep(table, changed)
    entered = changed.key in {each.key for each in table.bets.entered()}
    how = "" if entered else f". /bet {table.roster.name(changed.owner)} AMOUNT enters it"
    call.note(describe(call, changed) + (", from the next round" if table.dealer.in_round else "") + how + ".")


def _kind_at_table(call: Call) -> Entrants:
    noun = call.command.name
    if call.table.bets.seating.game and (kind := call.table.bets.game.entrants) and kind.noun == noun:
        return kind
    game = next(game for game in python_games().values() if game.entrants and game.entrants.noun == noun)
    raise Refusal(f"{game.title} is not open. /play {game.id} opens it.")


def _name_and_stats(call: Call, kind: Entrants) -> tuple[Tokens, dict[str, Tokens]]:
    (_, name), *keyed = _stretches(call.tokens)
    known, stats = (OWNER, *_traits(kind)), dict[str, Tokens]()
    for key, value in keyed:
        stat = key.text.casefold()
        if stat not in known:
            raise Refusal(f"A {kind.noun} has {listed(known)}. {did_you_mean(stat, known)}".rstrip(), key.at)
        if not value or stat in stats:
            raise Refusal(f"{stat} needs one value after it.", key.at)
        stats[stat] = value
    return name, stats


def _stretches(tokens: Tokens) -> Iterator[tuple[Token, Tokens]]:
    """A value runs to the next key, because an owner's name or a roll may have spaces in it."""
    key, stretch = Token("key", "", 0), list[Token]()
    for token in tokens:
        if token.kind == "key":
            yield key, stretch
            key, stretch = token, []
        elif token.kind != "comma":
            stretch.append(token)
    yield key, stretch


def _named(table: Table, kind: Entrants, tokens: Tokens, owner: Tokens) -> Entrant:
    name, at = joined(tokens), tokens[0].at
    keys = entrant_keys(table, name)
    if len(keys) > 1:
        raise Refusal(f"{name} fits more than one {kind.noun}. Use the whole name.", at)
    known = table.bets.entrant(keys[0]) if keys else None
    seat = resolver.player_or_house(table, owner) if owner else known.owner if known else HOUSE
    if known and known.owner == seat:
        return known
    if known and folded(known.name) != folded(name):
        raise Refusal(f"{name} is a player. Give the {kind.noun} a name of its own.", at)
    table.roster.check_free(name, at)
    if known and table.bets.withdraw(known.key):
        table.report.note(f"{known.name} changes hands, so its backers have their stakes back.")
    if seat != HOUSE:
        return replace(known or table.bets.entrant(seat), key=seat, name=name)
    # The last round's keys stay taken, or its rulings and repeated side bets would go to the newcomer.
    key = min((HOUSE, *(each.key for each in (*table.bets.seating.entrants, *table.campaign.get(Round).entrants)))) - 1
    owners = sum(not bet.wager for bet in table.bets.seating.bets)
    return replace(known or Entrant(key), key=key, name=name, owners_before=owners)


def _with_trait(entrant: Entrant, kind: Entrants, trait: str, text: str) -> Entrant:
    traits, rule = dict(entrant.traits), _traits(kind)[trait]
    try:
        if text == "default":
            traits.pop(trait, None)
        else:
            rule.read(text)
            traits[trait] = rule.spelled(text)
    except Refusal:
        raise
    except ValueError:
        raise Refusal(f"{trait} cannot be {text}. It takes {rule.choices}.") from None
    return replace(entrant, traits=tuple(traits.items()))


def keep(table: Table, entrant: Entrant) -> None:
    entrants = {each.key: each for each in table.bets.seating.entrants} | {entrant.key: entrant}
    if sum(key < HOUSE for key in entrants) > limits.SEATS:
        raise Refusal(f"The House can enter at most {limits.SEATS}. /unbet NAME withdraws one.")
    table.campaign.update(Seating, entrants=tuple(entrants.values()))


for _kind in filter(None, (game.entrants for game in python_games().values())):
    command(
        Rights.GM,
        f"{_kind.noun} NAME [stat=value ...]",
        f"names a {_kind.noun} or sets its {listed((OWNER, *_traits(_kind)), 'or')}; alone, lists them",
    )(name_entrant)
