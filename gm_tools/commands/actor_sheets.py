"""Turning the use of Foundry's character sheets on and off, and settling a doubt about one."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tools.campaign.records import Player, Scratch
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.spelling import exact
from gm_tools.table import past
from gm_tools.table.actors import books, coins
from gm_tools.table.actors.readings import World
from gm_tools.table.actors.records import (
    ActorSheet,
    Candidates,
    LinkedWorld,
    SheetsInUse,
    Tie,
    actor_of,
    add_takings,
)
from gm_tools.table.table import Table
from gm_tools.text import listed


class Proposal(Scratch, frozen=True):
    """What the GM was last shown, and whether it was of turning `on` or `off`."""

    switch: str = ""
    text: str = ""

    @property
    def button(self) -> str:
        """The label of the one that agrees to it, which is there while Foundry is linked."""
        return f"Yes, turn them {self.switch}"


@command(
    Rights.GM,
    "sheets [on or off or yes or write NAME or skip NAME]",
    "uses the coins and skills on Foundry's character sheets; on and off first show what they will do",
    alone=True,
)
def sheets(call: Call) -> None:
    word, _, name = call.rest.partition(" ")
    match word.casefold(), name.strip('" '):
        case "", "":
            call.answer(*_standing(call.table))
        case ("on" | "off") as switch, "":
            _propose(call, switch)
        case "yes", "":
            _agree(call)
        case ("write" | "skip") as answer, name if name:
            _settle_doubt(call, _actor_called(call, name), is_written=answer == "skip")
        case _:
            raise call.misused("That is not something that /sheets does.", call.at)


def _standing(table: Table) -> Iterator[str]:
    campaign = table.campaign
    if not campaign.get(SheetsInUse).world:
        yield "Character sheets are off. /sheets on shows what they would do."
    elif not campaign.get(LinkedWorld).world:
        yield "Character sheets are on. Foundry is not linked, so they are as last read."
    else:
        yield books.trouble(table) or "Character sheets are on."
    for key, tie in campaign.all(Tie).items():
        sheet = campaign.get(ActorSheet, tie.actor)
        yield f"{table.roster.name(int(key))}: {sheet.name}'s sheet holds {table.bank.say(sheet.held)}."
    yield from _loose_ends(table)


def _loose_ends(table: Table) -> Iterator[str]:
    for actor, sheet in table.campaign.all(ActorSheet).items():
        if sheet.in_doubt:
            yield books.doubt_about(table, sheet)
        if amount := books.due(table.campaign, actor):
            yield (
                f"gm-tools will write {table.bank.currency.signed(amount)} on {sheet.name}'s sheet as soon as it can. "
                f"To write it by hand instead, type /sheets skip {sheet.name}."
            )


def _propose(call: Call, switch: str) -> None:
    table, ask = call.table, "Nothing has changed yet. To go ahead,"
    table.campaign.put(proposal := Proposal(switch, _plan(table, switch)))
    call.note(proposal.text)
    pressing = f'{ask} press "{proposal.button}" under Ledger.' if table.campaign.get(LinkedWorld).world else None
    table.report.note(f"{ask} type /sheets yes.", beside_buttons=pressing)


def _plan(table: Table, switch: str) -> str:
    campaign = table.campaign
    if bool(campaign.get(SheetsInUse).world) == (switch == "on"):
        raise Refusal(f"Character sheets are {switch} already.")
    lines = [*(_plan_for_on(table) if switch == "on" else _plan_for_off(table)), *_loose_ends(table)]
    for name in campaign.tables():
        with campaign.at(name):
            if campaign.staked_players():
                raise Refusal("There is money on the table. Finish the round, or hand it back with /abort.")
    return "\n".join(lines)


def _linked_world(table: Table) -> World:
    if not (world := table.campaign.get(LinkedWorld).world):
        raise Refusal("Foundry is not linked, so its character sheets cannot be read. /foundry opens the link.")
    return world


def _plan_for_on(table: Table) -> Iterator[str]:
    world, candidates, say = _linked_world(table), table.campaign.get(Candidates), table.bank.say
    coinage = coins.coinage(table.bank.currency, world)
    yield "Players will bet with the coins on their sheets, and each round's result will be written there."
    for user in (user for user in world.users if not user.is_gm):
        if not (actor := world.actors.get(user.actor)):
            yield f"{user.name} has no character of their own with coins, and goes on as before."
        elif obstacle := candidates.obstacles.get(user.account):
            yield f"{user.name} cannot play from {actor.name}'s sheet yet, and would be told: {obstacle}"
        else:
            held, seat = coins.worth(coinage, actor.coins), candidates.seats.get(user.account)
            fates = _fate_of_money(table, table.roster.stored(seat), held) if seat else ["They join the ledger."]
            yield " ".join((f"{user.name}: {actor.name}'s sheet holds {say(held)}.", *fates))
    if others := sorted({name for actor in world.actors.values() for name in actor.coins} - coinage.keys()):
        yield f"This campaign has no coin for {listed(others)}, which will be left alone."
    if any(actor.bonuses for actor in world.actors.values()):
        yield "Their skills and abilities will be those on the sheets."


def _fate_of_money(table: Table, player: Player, held: int) -> Iterator[str]:
    say = table.bank.say
    if player.tab > 0:
        yield f"The {say(player.tab)} that {player.name} has won on the tab will be added to it."
    if player.tab < 0:
        yield f"The {say(-player.tab)} that {player.name} has lost on the tab will be taken off it."
    if held + player.tab < 0:
        yield f"That leaves {say(-player.tab - held)} as a debt to the House."
    if player.purse:
        yield (
            f"{player.name}'s purse of {say(player.purse)} will be set aside until /sheets off, and is not added to "
            f"the sheet. If it belongs there, first use /cashout {player.name}, and write it in."
        )


def _plan_for_off(table: Table) -> Iterator[str]:
    yield "The sheets will keep their coins, and new rounds will not change them."
    for key in table.campaign.all(Tie):
        player = table.roster.stored(int(key))
        money = "a tab" if player.purse is None else f"the purse of {table.bank.say(player.purse)} that was set aside"
        yield f"{player.name} will play with {money}."


def _agree(call: Call) -> None:
    table, shown = call.table, call.table.campaign.get(Proposal)
    if not shown.switch:
        raise Refusal("There is nothing to agree to. /sheets on and /sheets off show what they will do.")
    if _plan(table, shown.switch) != shown.text:
        call.note("Things have changed since you were shown this.")
        _propose(call, shown.switch)
        return
    table.campaign.delete(Proposal)
    # A late change to the last round would move money in another purse than the round was played from.
    past.close_books(table)
    if shown.switch == "on":
        _turn_on(table)
    else:
        books.cover_shortfalls(table)
        table.campaign.delete(SheetsInUse)
    call.note(f"Character sheets are {shown.switch}.")


def _turn_on(table: Table) -> None:
    world, seats = _linked_world(table), table.campaign.get(Candidates).seats
    table.campaign.put(SheetsInUse(world.id))
    table.bank.commit_to_currency()
    for user in world.users:
        if user.actor in world.actors and (seat := seats.get(user.account)) and (tab := table.roster[seat].tab):
            add_takings(table.campaign, user.actor, tab)
            table.bank.clear_tab(seat)


def _actor_called(call: Call, name: str) -> str:
    """By the actor's name, or else by that of its player."""
    campaign = call.table.campaign
    named = [actor for actor, sheet in campaign.all(ActorSheet).items() if exact(sheet.name) == exact(name)]
    unsettled = [actor for actor in named if campaign.get(ActorSheet, actor).in_doubt or books.due(campaign, actor)]
    if len(unsettled) == 1:
        return unsettled[0]
    if named and not unsettled:
        return named[0]
    seats = call.table.roster.matches(name)
    if len(seats) == 1 and (actor := actor_of(campaign, seats[0])):
        return actor
    raise Refusal(f"{name} does not name one sheet. /sheets lists them, and a player's name will do too.", call.at)


def _settle_doubt(call: Call, actor: str, *, is_written: bool) -> None:
    """With no doubt, the GM can still take over what is waiting to be written."""
    campaign, signed = call.table.campaign, call.table.bank.currency.signed
    sheet = campaign.get(ActorSheet, actor)
    if sheet.in_doubt and is_written:
        campaign.put(replace(sheet, in_doubt=0), actor)
        call.note(f"{signed(sheet.in_doubt)} counts as written on {sheet.name}'s sheet.")
    elif sheet.in_doubt:
        campaign.put(replace(sheet, in_doubt=0, written=sheet.written - sheet.in_doubt), actor)
        call.note(f"gm-tools will write {signed(sheet.in_doubt)} on {sheet.name}'s sheet.")
    elif is_written and (amount := books.due(campaign, actor)):
        campaign.put(replace(sheet, written=sheet.written + amount), actor)
        call.note(f"Write {signed(amount)} on {sheet.name}'s sheet by hand. gm-tools will not.")
    else:
        raise Refusal(f"Nothing is in doubt about {sheet.name}'s sheet.")
