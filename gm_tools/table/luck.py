"""How often each player may still reroll by themselves, and which dice have been rerolled."""

from collections.abc import Iterable

from gm_tools.campaign.records import Round, Scratch, Totals, Trait
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import Seat
from gm_tools.narration.throw_marks import Spot
from gm_tools.table.latest_throw import Lying


class Luck(Trait, frozen=True):
    """A seat's `rerolls` in each night or round, of which some were `used` in the one that `used_in` names."""

    rerolls: int = 0
    each_round: bool = False
    used: int = 0
    used_in: str = ""


class Rerolled(Scratch, frozen=True):
    """The dice that were rerolled in one round, kept under its table's name, so that a page can make them tumble."""

    round: int = 0
    spots: tuple[Spot, ...] = ()


def rerolled(campaign: Campaign) -> tuple[Spot, ...]:
    kept = campaign.get(Rerolled, campaign.table)
    return kept.spots if kept.round == campaign.get(Round).number else ()


def note_reroll(campaign: Campaign, dice: Iterable[Lying]) -> None:
    spots = (*rerolled(campaign), *((die.place, die.throw, die.slot) for die in dice))
    campaign.put(Rerolled(campaign.get(Round).number, spots), campaign.table)


def rerolls_left(campaign: Campaign, seat: Seat) -> int:
    luck = campaign.get(Luck, str(seat))
    return luck.rerolls - luck.used if luck.used_in == _now(campaign, luck) else luck.rerolls


def use_one(campaign: Campaign, seat: Seat) -> None:
    luck = campaign.get(Luck, str(seat))
    campaign.update(Luck, str(seat), used=luck.rerolls - rerolls_left(campaign, seat) + 1, used_in=_now(campaign, luck))


def _now(campaign: Campaign, luck: Luck) -> str:
    return f"{campaign.table}/{campaign.get(Round).number}" if luck.each_round else str(campaign.get(Totals).night)
