"""What lies in front of each seat, as plain data for a host to draw, and as lines of text."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine import cards
from gm_tools.engine.board import EMPTY_HANDED, Holder, Holding
from gm_tools.engine.requests import HOUSE, HandOf, Seat, Term, owner_of
from gm_tools.engine.run import Run
from gm_tools.narration.narrator import Narrator
from gm_tools.narration.throw_marks import ThrowMarks


class Die(Struct, frozen=True):
    """One die. `face` is None if this user may not see it. `sides` is 0 for a total, or a roll of 0 to 999.

    `label` is what the face shows, which in some games is a name. `thrown` changes whenever a die that can be seen is
    thrown again, even if it shows the same face.
    """

    sides: int
    face: int | None
    is_secret: bool = False
    label: str = "?"
    thrown: str = ""


class Place(Struct, frozen=True):
    """One seat, hand or entrant. A card that this user may not see is None. `stake` is with a seat's first place.

    `staked` is that in words. `hand` counts a player's several hands from 1, and is otherwise 0.
    """

    seat: Seat
    name: str
    stake: int
    dice: tuple[Die, ...]
    cards: tuple[str | None, ...]
    score: str
    state: str
    is_in: bool
    staked: str
    hand: int = 0


def places(
    run: Run, narrator: Narrator, viewer: Seat | None = None, marks: ThrowMarks | None = None
) -> Iterator[Place]:
    """Every place as it looks to one player, or to everyone. With `marks`, each die says when it was thrown."""
    round, game, counted = run.round, run.game, set[Seat]()
    label = partial(narrator.face, game)
    for holder in _holders(run):
        who = holder.who if isinstance(holder, HandOf) else holder
        held, seat = round.board.get(holder, EMPTY_HANDED), owner_of(who)
        stake = 0 if seat in counted else round.stakes.paid.get(seat) or run.deal.first_stake(seat)
        counted.add(seat)
        is_in = who in round.still_in or who not in round.order
        name = narrator.plain(game, "{who}", who=holder if isinstance(holder, HandOf) else round.about(who)["who"])
        facts = held.score, held.state if is_in else Term("is-out")
        score, state = ("" if fact is None else narrator.plain(game, "{fact}", fact=fact) for fact in facts)
        open_cards = len(held.cards) - held.hidden
        shown = tuple(cards.shown(card) if place < open_cards else None for place, card in enumerate(held.cards))
        dice = tuple(_dice(held, label, sees_secrets=seat == viewer))
        if marks:
            thrown = marks.of(who, [die.face for die in dice], sees_secrets=seat == viewer)
            dice = tuple([replace(die, thrown=mark) for die, mark in zip(dice, thrown, strict=True)])
        staked, hand = narrator.currency.say(stake) if stake else "", holder.number if isinstance(holder, HandOf) else 0
        yield Place(seat, name, stake, dice, shown, score, state, is_in, staked, hand)


def _holders(run: Run) -> Iterator[Holder]:
    round = run.round
    if HOUSE in round.board and HOUSE not in round.order:
        yield HOUSE
    split = sorted((holder for holder in round.board if isinstance(holder, HandOf)), key=lambda hand: hand.number)
    for who in round.order:
        hands: list[Holder] = [hand for hand in split if hand.who == who]
        yield from hands or [who]


def _dice(held: Holding, label: Callable[[int], str], *, sees_secrets: bool) -> Iterator[Die]:
    sides = held.sides if len(held.sides) == len(held.faces) else (0,) * len(held.faces)
    open_dice = len(held.faces) - held.hidden
    for place, (die, face) in enumerate(zip(sides, held.faces, strict=True)):
        is_secret = place >= open_dice
        yield Die(die, None, True) if is_secret and not sees_secrets else Die(die, face, is_secret, label(face))


def board_lines(run: Run, narrator: Narrator) -> Iterator[str]:
    """The board as everyone sees it, with a line for each place."""
    for place in places(run, narrator):
        things = [f"[{die.label}]" for die in place.dice]
        things += [card or "[?]" for card in place.cards]
        staked = f"{place.staked} staked" if place.stake else ""
        held = ", ".join(filter(None, (" ".join(things), place.score, place.state, staked)))
        yield f"{place.name}: {held or 'nothing yet'}."
    yield from filter(None, [middle(run, narrator)])


def middle(run: Run, narrator: Narrator) -> str:
    """What lies in the middle of the table, such as the bid that stands."""
    event = run.round.middle
    return narrator.plain(run.game, narrator.theme.wordings(run.game, event.line)[0], **event.facts) if event else ""
