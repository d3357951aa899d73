"""Keeps the players tied to their actors in Foundry, before and after each request."""

from contextlib import suppress

from gm_tools.app import accounts
from gm_tools.app.requests import ActorSheetsRead, User
from gm_tools.campaign.records import Player
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table.actors import books
from gm_tools.table.actors.readings import WorldUser, WriteActorSheets
from gm_tools.table.actors.records import (
    ActorSheet,
    Candidates,
    LastPayer,
    LinkedWorld,
    SheetsInUse,
    Tie,
    WorldUsers,
    actor_of,
)
from gm_tools.table.table import Table


def take(table: Table, read: ActorSheetsRead, now: float) -> None:
    known_trouble = books.trouble(table)
    table.campaign.put(LinkedWorld(read.world))
    if (trouble := books.trouble(table)) and trouble != known_trouble:
        table.report.note(trouble)
    catch_up(table)
    changes = books.next_changes(table, now) if read.may_write else []
    table.report.effects.append(WriteActorSheets(tuple(changes), tuple(table.campaign.all(ActorSheet))))


def catch_up(table: Table) -> None:
    """It changes nothing that an undo would take back. The campaign's file may have been replaced at any time."""
    campaign = table.campaign
    world = campaign.get(LinkedWorld).world
    if world:
        books.take_in_reading(table)
        campaign.put(_candidates(table, world.users))
        if world.id == campaign.get(SheetsInUse).world:
            campaign.put(WorldUsers(world.users))
    if campaign.all(ActorSheet):
        _tie(table)


def join_step(table: Table) -> None:
    """Debts and new players join a step that is being made. A step of their own would stand in the way of an undo."""
    if table.campaign.mark() and not table.report.rewound and table.campaign.get(SheetsInUse).world:
        # First while a player who has another character is still tied to the old one, and then for the new ties.
        books.cover_shortfalls(table)
        catch_up(table)
        books.cover_shortfalls(table)
        _seat_everyone(table)
    catch_up(table)


def _users(users: tuple[WorldUser, ...]) -> tuple[dict[str, User], list[tuple[User, str]]]:
    """Everyone by account, and each player who has an actor, with its id."""
    present = {user.account: User(user.account, user.name, user.character, user.is_gm) for user in users}
    return present, [(present[user.account], user.actor) for user in users if user.actor and not user.is_gm]


def _candidates(table: Table, users: tuple[WorldUser, ...]) -> Candidates:
    present, owners = _users(users)
    seats, obstacles = {}, {}
    for user, _ in owners:
        if (seat := accounts.seat_of(table, user, present)) is not None:
            seats[user.account] = seat
        else:
            try:
                accounts.check_newcomer(table, user, present)
            except Refusal as refusal:
                obstacles[user.account] = refusal.message
    return Candidates(seats, obstacles)


def _seat_everyone(table: Table) -> None:
    """So that the GM's first bet for a character comes from the sheet, and does not open a tab."""
    present, owners = _users(table.campaign.get(WorldUsers).users)
    for user, _ in owners:
        if accounts.seat_of(table, user, present) is None:
            with suppress(Refusal):
                accounts.take_seat(table, user, present)


def _tie(table: Table) -> None:
    campaign = table.campaign
    ties: dict[Seat, str] = {}
    if campaign.get(SheetsInUse).world:
        present, owners = _users(campaign.get(WorldUsers).users)
        for user, actor in owners:
            if actor in campaign.all(ActorSheet) and (seat := accounts.seat_of(table, user, present)):
                ties[seat] = actor
    # A round is played out with the money that it was begun with.
    for name in campaign.tables():
        with campaign.at(name):
            ties |= {seat: campaign.get(LastPayer, str(seat)).actor for seat in campaign.staked_players()}
    for seat in sorted({*ties, *map(int, campaign.all(Tie))}):
        if (actor := ties.get(seat, "")) != actor_of(campaign, seat):
            if actor:
                campaign.put(Tie(actor), str(seat))
            else:
                campaign.delete(Tie, str(seat))
            if str(seat) in campaign.all(Player):
                _tell_of_tie(table, seat, actor)


def _tell_of_tie(table: Table, seat: Seat, actor: str) -> None:
    name = table.roster.name(seat)
    if actor:
        whose = table.campaign.get(ActorSheet, actor).name
        sheet = "their sheet" if whose == name else f"{whose}'s sheet"
        table.report.note(f"{name} plays with the coins on {sheet}.")
    else:
        table.report.note(f"{name} no longer plays from a sheet.")
