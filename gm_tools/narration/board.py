"""What lies in front of each seat, as plain data for a host to draw, and as lines of text."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from gm_tools.engine import cards
from gm_tools.engine.board import EMPTY_HANDED, Holder, Holding
from gm_tools.engine.requests import HOUSE, HandOf, Seat, Term, owner_of
from gm_tools.engine.run import Run
from gm_tools.narration.narrator import Narrator


class Die(Struct, frozen=True):
    """`face` is None for a die that this user may not see. `sides` is 0 for a total, or a roll of 0 to 999.

    `label` is what the face shows, which in some games is a name.
    """

    sides: int
    face: int | None
    is_secret: bool = False
    label: str = "?"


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


def places(run: Run, narrator: Narrator, viewer: Seat | None = None) -> Iterator[Place]:
    """As they look to one player, or to everyone."""
    round, game, counted = run.round, run.game, set[Seat]()
    for holder in _holders(run):
        who = holder.who if isinstance(holder, HandOf) else holder
        held, seat = round.board.get(holder, EMPTY_HANDED), owner_of(who)
        stake = 0 if seat in counted else round.stakes.paid.get(seat) or run.deal.first_stake(seat)
        counted.add(seat)
        is_in = who in round.still_in or who not in round.order
        name = narrator.plain(game, "{who}", who=holder if isinstance(holder, HandOf) else round.about(who)["who"])
        facts = {"score": held.score, "state": held.state if is_in else Term("is-out")}
        score, state = ("" if fact is None else narrator.plain(game, "{fact}", fact=fact) for fact in facts.values())
        open_cards = len(held.cards) - held.hidden
        shown = tuple(cards.shown(card) if place < open_cards else None for place, card in enumerate(held.cards))
        dice = tuple(_dice(held, partial(narrator.face, game), sees_secrets=seat == viewer))
        staked, hand = narrator.currency.say(stake) if stake else "", holder.number if isinstance(holder, HandOf) else 0
        yield Place(seat, name, stake, dice, shown, score, state, is_in, staked, hand)


def _holders(run: Run) -> Iterator[Holder]:
    round = run.round
    if HOUSE in round.board and HOUSE not in round.order:
        yield HOUSE
    for who in round.order:
        hands = [holder for holder in round.board if isinstance(holder, HandOf) and holder.who == who]
        yield from sorted(hands, key=lambda hand: hand.number)
        if not hands:
            yield who


def _dice(held: Holding, label: Callable[[int], str], *, sees_secrets: bool) -> Iterator[Die]:
    sides = held.sides if len(held.sides) == len(held.faces) else (0,) * len(held.faces)
    open_dice = len(held.faces) - held.hidden
    for place, (die, face) in enumerate(zip(sides, held.faces, strict=True)):
        is_secret = place >= open_dice
        yield Die(die, None, True) if is_secret and not sees_secrets else Die(die, face, is_secret, label(face))


def board_lines(run: Run, narrator: Narrator) -> Iterator[str]:
    """What everyone can see."""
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
