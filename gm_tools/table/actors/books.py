"""What is due to each sheet, the changes that write it, and what a reading says has become of them."""

from msgspec.structs import replace

from gm_tools.campaign.records import Player, Progress, Seating
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import HOUSE, Move, Seat
from gm_tools.errors import Refusal
from gm_tools.table.actors import coins, skills
from gm_tools.table.actors.readings import Actor, Change, World
from gm_tools.table.actors.records import ActorSheet, LinkedWorld, SheetsInUse, Tie, unwritten
from gm_tools.table.extra_stakes import NextPledges, RoundPledges, riding
from gm_tools.table.table import Table

_CHANGES_REMEMBERED = 10


def _staked_by(campaign: Campaign, seat: Seat) -> int:
    """How much of the seat's own money lies on the tables."""
    total = 0
    for name in campaign.tables():
        with campaign.at(name):
            progress, pledges = campaign.get(Progress), [campaign.get(NextPledges).by_seat.get(seat)]
            total += sum(bet.amount for bet in (*campaign.get(Seating).bets, *riding(campaign)) if bet.who == seat)
            if progress.open:
                total += progress.paid.get(seat, 0) - progress.received.get(seat, 0)
                pledges.append(campaign.get(RoundPledges).by_seat.get(seat))
            total -= sum(pledge.advanced for pledge in pledges if pledge)
    return total


def _staked(campaign: Campaign, actor: str) -> int:
    return sum(_staked_by(campaign, int(seat)) for seat, tie in campaign.all(Tie).items() if tie.actor == actor)


def due(campaign: Campaign, actor: str) -> int:
    """What is to be added to the sheet. A stake stays on it until the round is over."""
    return unwritten(campaign, actor) + _staked(campaign, actor)


def is_behind(campaign: Campaign) -> bool:
    return any(due(campaign, actor) for actor in campaign.all(ActorSheet))


def cover_shortfalls(table: Table) -> None:
    """The House pays what a sheet cannot, and is owed that much."""
    campaign = table.campaign
    for key, tie in campaign.all(Tie).items():
        seat, short = int(key), -(campaign.get(ActorSheet, tie.actor).held + due(campaign, tie.actor))
        # A player who has just been merged into another is gone.
        if short > 0 and key in campaign.all(Player):
            table.bank.transfer(Move(HOUSE, seat, short))
            table.debts.add(seat, HOUSE, short)
            table.report.tell("overdrawn", who=seat, amount=short)


def _readable(table: Table) -> tuple[World, coins.Coinage] | None:
    """The linked world, if its coins fit."""
    if world := table.campaign.get(LinkedWorld).world:
        try:
            return world, coins.coinage(table.bank.currency, world)
        except Refusal:
            pass
    return None


def trouble(table: Table) -> str:
    """Why the linked world's sheets cannot be used though they are on, if that is so."""
    in_use, world = table.campaign.get(SheetsInUse).world, table.campaign.get(LinkedWorld).world
    if not (in_use and world):
        return ""
    if world.id != in_use:
        return f"This campaign uses the character sheets of the world {in_use}, so those of {world.id} are left alone."
    try:
        coins.coinage(table.bank.currency, world)
    except Refusal as refusal:
        return f"The character sheets cannot be read or written. {refusal.message}"
    return ""


def take_in_reading(table: Table) -> None:
    """Brings the sheets up to the latest reading. Doing so twice is the same as once."""
    campaign = table.campaign
    if not (found := _readable(table)):
        return
    world, coinage = found
    is_in_use = campaign.get(SheetsInUse).world == world.id
    for key, actor in world.actors.items():
        sheet = campaign.get(ActorSheet, key)
        # A copy of a world has actors with the same ids.
        if is_in_use or sheet.world == world.id:
            if actor.mark != sheet.mark:
                sheet = _after_mark(table, key, actor)
            bonuses, passives = (skills.renamed(world.system, each) for each in (actor.bonuses, actor.passives))
            sheet = replace(sheet, world=world.id, name=actor.name, held=coins.worth(coinage, actor.coins))
            campaign.put(replace(sheet, bonuses=bonuses, passives=passives), key)


def _after_mark(table: Table, key: str, actor: Actor) -> ActorSheet:
    campaign = table.campaign
    sheet = campaign.get(ActorSheet, key)
    change = next((change for change in sheet.asked if change.mark == actor.mark), None)
    if change is None:
        amount = in_doubt = due(campaign, key)
        if amount or key in campaign.all(ActorSheet):
            replayed = " If the stakes on the table have been played for already, /abort hands them back."
            table.report.note(
                f"{actor.name}'s sheet and this campaign have different pasts, as after a backup is restored. "
                f"The sheet's coins stand as they are.{replayed if _staked(campaign, key) else ''}"
            )
    elif not actor.is_half_done or _has(actor, change.after):
        amount, in_doubt = change.amount, 0
    elif _has(actor, change.before):
        amount = in_doubt = 0
    else:
        amount = in_doubt = change.amount
        [(name, before)] = change.before.items()
        table.report.note(
            f"A change to {actor.name}'s sheet was cut off. It was to take {name} from {before:.0f} to "
            f"{change.after[name]:.0f}, and the sheet now has {actor.coins.get(name, 0):.0f}."
        )
    sheet = replace(sheet, name=actor.name, written=sheet.written + amount, in_doubt=sheet.in_doubt + in_doubt)
    if in_doubt:
        table.report.note(doubt_about(table, sheet))
    return replace(sheet, mark=actor.mark, number=sheet.number + 1, asked=())


def doubt_about(table: Table, sheet: ActorSheet) -> str:
    return (
        f"gm-tools cannot tell whether {table.bank.currency.signed(sheet.in_doubt)} has reached {sheet.name}'s sheet. "
        f"If it has, type /sheets skip {sheet.name}. If not, type /sheets write {sheet.name}."
    )


def _has(actor: Actor, counts: dict[str, float]) -> bool:
    return all(actor.coins.get(name) == count for name, count in counts.items())


def next_changes(table: Table, now: float) -> list[Change]:
    """At most one for each actor. They are stored with the request, and so before anyone can carry them out."""
    if not (found := _readable(table)):
        return []
    world, coinage = found
    campaign, changes = table.campaign, []
    for key, sheet in [*campaign.all(ActorSheet).items()]:
        if sheet.world != world.id or key not in world.actors or not (amount := due(campaign, key)):
            continue
        actor = world.actors[key]
        # A page may be making the last change just now, so another page must be given the very same.
        if sheet.asked and _has(actor, sheet.asked[-1].before):
            changes.append(sheet.asked[-1])
        elif added := [*coins.exchange(coinage, actor.coins, amount).items()][: None if world.is_atomic else 1]:
            before = {name: actor.coins[name] for name, _ in added}
            after = {name: round(before[name] + count, 6) for name, count in added}
            worth = sum(coinage[name].value * count for name, count in added)
            # The time tells it from a change with the same number in a copy of the campaign.
            changes.append(Change(key, sheet.mark, f"{sheet.number + 1}/{worth}/{now:.3f}", before, after, worth))
            campaign.put(replace(sheet, asked=(*sheet.asked, changes[-1])[-_CHANGES_REMEMBERED:]), key)
    return changes
