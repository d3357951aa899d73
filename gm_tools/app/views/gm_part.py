"""What lets a GM run an evening without typing: games, house rules, requests, the ledger and tools."""

from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

from gm_tools.analysis.npcs.styles import STYLES
from gm_tools.app.views import betting
from gm_tools.app.views.character import changeable_throw
from gm_tools.app.views.fields import amount_field, number_field, players_field, quoted, words_field
from gm_tools.app.views.shapes import Account, Asking, Button, Field, GmPart, Pick
from gm_tools.app.views.sitters import money_of
from gm_tools.campaign.records import Round
from gm_tools.commands.actor_sheets import Proposal
from gm_tools.commands.rule_changes import DEFAULT
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Amount, Word
from gm_tools.engine.requests import HOUSE, Seat, owner_of
from gm_tools.engine.run import Run
from gm_tools.narration.card import rule_text
from gm_tools.narration.themes import built_in
from gm_tools.spelling import revealed
from gm_tools.table import applicants
from gm_tools.table.actors.records import LinkedWorld, SheetsInUse
from gm_tools.table.announcer import Announcer
from gm_tools.table.cheats import AskedCheat
from gm_tools.table.table import Table
from gm_tools.table.wording import wish_to_cheat

MOST_ACCOUNTS = 100
# A game's own rules are explained on its card.
_ABOUT = {
    "min": "the least bet",
    "max": "the greatest bet",
    "rake": "the House's share of the pot",
    "rolls": "whether the program rolls, or people do",
    "pace": "whether a round stops at each step",
    "wait": "seconds from the first bet to the deal",
    "cheating": "whether players may try it",
    "slander": "whether a false accusation costs",
}


def gm_part(table: Table, request: str) -> GmPart:
    games = [] if table.dealer.in_round else [*map(_opening, table.games.values())]
    rules = [*_house_rules(table)] if table.bets.seating.game else []
    return GmPart(games, rules, [*cheating_requests(table, request), *_applications(table)], [*_ledger(table)])


def cheating_requests(table: Table, request: str) -> Iterator[Asking]:
    """Those at whichever table `/allow NAME` would find the try."""
    here = table.campaign.table
    for name in table.campaign.tables():
        with table.campaign.at(name):
            asked = [each for each in table.cheats.asked().items() if (table.where_staked(each[0]) or here) == name]
            asked = [(seat, words) for seat, words in asked if _can_still_cheat(table, seat, words)]
        for seat, words in asked:
            who, tag = table.roster.name(seat), f"{request}-{seat}-{crc32(words.encode())}"
            answers = [Button(f"{verb.title()} {who}", f"{verb} {quoted(who)}", tag) for verb in ("allow", "deny")]
            yield Asking(wish_to_cheat(who, words), answers)


def _can_still_cheat(table: Table, seat: Seat, words: str) -> bool:
    """One face is to be palmed, which needs a throw that is yet to come. Otherwise one is to be turned."""
    if words.split()[1:]:
        return bool(changeable_throw(table, seat))
    if table.dealer.in_round:
        return seat in table.dealer.run.round.still_in
    return table.campaign.get(AskedCheat, str(seat)).round > table.campaign.get(Round).number


def tools(table: Table, announcer: Announcer) -> Iterator[Button]:
    dealer, seating = table.dealer, table.bets.seating
    yield Button("Undo", "undo", group="round", note="takes back the last thing done")
    yield Button("Redo", "redo", group="round")
    if dealer.in_round or seating.bets:
        yield Button("Call it off", "abort", group="round", note="every coin goes back")
    if dealer.may_change and (run := dealer.latest):
        yield from _for_rulings(table, run)
    yield Button("Peek", "peek", group="looking", note="every secret, for your eyes only")
    if seating.game:
        yield Button("Odds", "odds", group="looking")
    yield Button("History", "history", group="looking")
    if seating.game and not dealer.in_round:
        yield from betting.on_behalf(table, announcer)
    yield from _for_people(table)
    yield from _for_money(table)
    yield from _for_sheets(table)


def _for_rulings(table: Table, run: Run) -> Iterator[Button]:
    seats = dict.fromkeys(map(owner_of, run.round.order))
    if throwers := [seat for seat in seats if changeable_throw(table, seat)]:
        yield Button("Reroll for someone", "reroll {}", "", (players_field(table, "player", throwers),), "round")
    if left := [seat for seat in seats if seat not in map(owner_of, (*run.round.fouled, *run.deal.barred))]:
        yield Button("Throw someone out", "foul {}", "", (players_field(table, "player", left),), "round")


@lru_cache(maxsize=128)
def _opening(game: Game) -> Button:
    return Button(game.title, f"play {game.id}", group="round", note=built_in(game, "card")["pitch"])


def _house_rules(table: Table) -> Iterator[Button]:
    game = table.bets.game
    rules = table.bets.rules(game)
    for name, kind in game.rule_kinds.items():
        if isinstance(kind, Word):
            field = words_field(name, kind.words)
        elif isinstance(kind, Amount):
            field = Field(name, "amount", (*amount_field(table).picks, Pick(DEFAULT, DEFAULT)))
        else:
            field = words_field(kind.choices, (DEFAULT,), "text")
        value = rule_text(game, rules, name, table.bank.currency)
        yield Button(name, f"house {game.id} {name}={{}}", "", (field,), "round", value, about=_ABOUT.get(name, ""))


def _applications(table: Table) -> Iterator[Asking]:
    for name in dict.fromkeys(name for name, _ in table.bets.seating.applicants):
        shown = revealed(name)
        answers = [] if applicants.doubt(table, name) else [Button("Let in", f"admit {quoted(shown)}")]
        answers.append(Button("Let in as", f"admit {quoted(shown)} as {{}}", "", (_anyone(table, "player"),)))
        yield Asking(f"{shown} has bet, and is new here.", [*answers, Button("Turn all away", "admit none")])


def _anyone(table: Table, label: str) -> Field:
    return players_field(table, label, (player.id for player in table.roster.players()), "name")


def _for_people(table: Table) -> Iterator[Button]:
    seating, players = table.bets.seating, table.roster.players()
    seated = {bet.who for bet in seating.bets}
    npcs = [player.id for player in players if player.style and player.id not in seated]
    if seating.game and npcs and not table.dealer.in_round:
        yield Button("Seat an NPC", "bet {}", "", (players_field(table, "NPC", npcs),), "people", "bets by itself")
    yield Button("Invent an NPC", "npc new", group="people", note="with a name, a manner and a purse")
    yield Button("Add an NPC", "npc {} {}", "", (Field("name", "name"), words_field("style", STYLES)), "people")
    if seating.game and (kind := table.bets.game.entrants):
        yield Button(f"Enter the House's {kind.noun}", f"{kind.noun} {{}}", "", (Field("name", "name"),), "people")
    if people := [player.id for player in players if not player.style]:
        fields = players_field(table, "player", people), number_field("rerolls", range(4))
        yield Button("Give luck", "luck {} {}", "", fields, "people")
    yield Button("Say something", "say {}", "", (Field("your words", "text"),), "people")


def _for_money(table: Table) -> Iterator[Button]:
    amount, everyone = amount_field(table), [*(player.id for player in table.roster.players()), HOUSE]
    yield Button("Set a purse", "purse {} {}", "", (_anyone(table, "player"), amount), "money", "or adds a player")
    if everyone[1:]:
        fields = players_field(table, "from", everyone), players_field(table, "to", everyone), amount
        yield Button("Give", "give {} {} {}", "", fields, "money")
        yield Button("Lend", "lend {} {} {}", "", fields, "money")
    if any(each.played_tonight or each.tab for each in table.roster.players()) and not _is_any_round_on(table):
        yield Button("Settle the night", "settle", group="money", note="tabs are cleared, and a new night begins")


def _is_any_round_on(table: Table) -> bool:
    for name in table.campaign.tables():
        with table.campaign.at(name):
            if table.dealer.in_round:
                return True
    return False


def _for_sheets(table: Table) -> Iterator[Button]:
    """While Foundry is linked. The first press shows what would happen, and the second does it."""
    campaign = table.campaign
    if campaign.get(LinkedWorld).world and not table.dealer.in_round:
        switch = "off" if campaign.get(SheetsInUse).world else "on"
        yield Button(f"Turn character sheets {switch}", f"sheets {switch}", "", (), "money", "first shows what it does")
        if (proposal := campaign.get(Proposal)).switch == switch:
            yield Button(proposal.button, "sheets yes", group="money")


def _ledger(table: Table) -> Iterator[Account]:
    signed, name = table.bank.currency.signed, table.roster.name
    besides: dict[Seat, list[str]] = {}
    for thing in table.things.all():
        besides.setdefault(thing.owner, []).append(thing.name)
    for debt in table.debts.all():
        besides.setdefault(debt.debtor, []).append(f"owes {name(debt.creditor)} {table.bank.say(debt.amount)}")
    latest = sorted(table.roster.players(), key=lambda player: player.played_tonight)[-MOST_ACCOUNTS:]
    for player in (*sorted(latest, key=lambda player: player.id), table.roster[HOUSE]):
        more = tuple(besides.get(player.id, ()))
        yield Account(player.name, money_of(table, player.id), signed(player.tonight), signed(player.net), more)
