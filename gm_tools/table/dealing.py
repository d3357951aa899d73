"""Turns the bets on a table into a round, once they are fit for one."""

from msgspec.structs import replace

from gm_tools.campaign.records import Round, RoundSideBets, Seating
from gm_tools.engine.deal import Entrant
from gm_tools.engine.game import CONDUCT, Game
from gm_tools.engine.house_rules import AUTO
from gm_tools.errors import Refusal
from gm_tools.table.checks import frozen_check
from gm_tools.table.extra_stakes import NextPledges, RoundPledges, keep
from gm_tools.table.table import Table
from gm_tools.text import listed


def deal(table: Table) -> None:
    table.dealer.check_between_rounds()
    _match_antes(table)
    game, bets = table.bets.game, table.bets.seating.bets
    rules, entrants = table.bets.rules(game), tuple(table.bets.entered()) if game.entrants else ()
    _check_deal(table, game, entrants)
    for bet in bets:
        table.bets.check_limits(bet, rules)
    pardoned = tuple(replace(entrant, fouled=False) for entrant in table.bets.seating.entrants)
    table.campaign.update(Seating, bets=(), last_bets=bets, entrants=pardoned)
    keep(table.campaign, RoundPledges(table.bets.pledges))
    table.campaign.delete(NextPledges)
    keep(table.campaign, RoundSideBets(tuple(filter(table.bets.is_side_bet, bets))))
    bets = tuple(bet for bet in bets if not table.bets.is_side_bet(bet))
    texts = {name: text for name, text in rules.texts.items() if name not in CONDUCT and (name, text) != ("wait", AUTO)}
    if len(seats := dict.fromkeys(bet.who for bet in bets)) < game.seats[0] and not game.entrants:
        raise Refusal(f"{game.title} needs {game.seats[0]} players. /bet NAME AMOUNT seats another.")
    check = frozen_check(table.campaign, game.skills(rules), seats)
    table.dealer.start(Round(table.campaign.get(Round).number + 1, game.id, texts, bets, entrants, check=check))


def lacks_players(table: Table) -> bool:
    game = table.bets.game
    if game.entrants:
        return len(table.bets.entered()) < 2
    playing = {bet.who for bet in table.bets.seating.bets if not table.bets.is_side_bet(bet)}
    return len(playing) < max(game.seats[0], 2 if table.bets.has_equal_antes else 1)


def _match_antes(table: Table) -> None:
    """NPCs follow the players' ante or, among themselves, the lowest."""
    if table.bets.has_equal_antes and (own := [bet for bet in table.bets.seating.bets if bet.own]):
        ante = table.bets.given_ante() or min(bet.amount for bet in own)
        for bet in own:
            if bet.amount != ante:
                table.bets.place_or_sit_out(replace(bet, amount=ante))


def _check_deal(table: Table, game: Game, entrants: tuple[Entrant, ...]) -> None:
    antes = {bet.who for bet in table.bets.seating.bets if not bet.wager}
    if stray := [*filter(table.bets.is_on_no_runner, table.bets.seating.bets)]:
        name = table.roster.name(stray[0].who)
        raise Refusal(f"{name} has a bet on {stray[0].runner}, who no longer runs. /unbet {name} hands it back.")
    if game.entrants:
        noun = game.entrants.noun
        if len(entrants) < 2:
            raise Refusal(f"It takes two {noun}s. /bet NAME AMOUNT enters one, and /{noun} NAME the House's.")
        keys = {entrant.key for entrant in entrants}
        if stray := [bet for bet in table.bets.seating.bets if bet.wager and bet.number not in keys]:
            name = table.roster.name(stray[0].who)
            raise Refusal(f"{name} backs a {noun} who has not entered. Enter it, or /unbet {name}.")
    elif not table.bets.seating.bets and table.bets.seating.applicants:
        raise Refusal("The only bets so far are under new names. /admit takes them.")
    elif not table.bets.seating.bets:
        again = " /again repeats the last round's." if table.bets.seating.last_bets else ""
        raise Refusal(f"Nobody has bet yet. /bet NAME AMOUNT takes a bet.{again}")
    elif table.bets.has_equal_antes and len(antes) < 2:
        raise Refusal(f"{game.title} needs two or more players. /bet NAME AMOUNT seats another.")
    if why := unequal_antes(table):
        raise Refusal(why)


def unequal_antes(table: Table) -> str:
    """Why the antes cannot be dealt as they are, if so. An NPC that has picked its own will match the others."""
    antes = {bet.who: bet.amount for bet in table.bets.seating.bets if not (bet.wager or bet.own)}
    if len({*antes.values()}) < 2 or not table.bets.has_equal_antes:
        return ""
    each = listed(f"{table.roster.name(who)} {table.bank.say(ante)}" for who, ante in antes.items())
    return f"The antes must be equal, and they are: {each}. Bet again to change one."
