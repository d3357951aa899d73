"""What a game plays with: the seats that are still in, their dice, their choices and their stakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.actions import Choice
from gm_tools.engine.board import EMPTY_HANDED, Holder, Holding
from gm_tools.engine.deal import Deal, Entrant
from gm_tools.engine.payouts import best
from gm_tools.engine.requests import (
    Choose,
    Contestant,
    Draw,
    Event,
    Faces,
    Play,
    Request,
    Roll,
    Ruling,
    Seat,
    Throw,
    tell,
)
from gm_tools.engine.stakes import Stakes

# Makes a request's view. It is called again whenever the request is asked again.
Viewer = Callable[[], object]


class Interrupted(Exception):
    """The one whose dice or choice were awaited is out. Unless the game catches this, its stage is played afresh."""


class Decided(Exception):
    """The round is over at once, with these winners. Only a win `on_merit` is told with the hand that won it."""

    def __init__(self, winners: Sequence[Contestant], *, on_merit: bool = False) -> None:
        self.winners, self.on_merit = winners, on_merit


class Conduct(Struct, frozen=True):
    """How a game takes rulings. `noun` is what its narration calls an entrant, if it has any."""

    has_pot: bool
    has_raises: bool = False
    restarts: bool = False
    noun: str = ""


def _no_view() -> None:
    return None


class Round:
    """`still_in` is in order of play. `state` is what the game's last stage handed on, and None in its first.

    `board` and `middle` are what there is to draw. `secrets` says of each secret throw or card, by the number of
    answers before it and its owner, whether it has been shown since.
    """

    def __init__(self, deal: Deal, conduct: Conduct) -> None:
        self.deal, self.rules, self._conduct = deal, deal.rules, conduct
        self.order: list[Contestant] = [entrant.key for entrant in deal.entrants] or [*deal.seats]
        self.fouled: list[Contestant] = [entrant.key for entrant in deal.entrants if entrant.fouled]
        self.still_in = [who for who in self.order if who not in self.fouled]
        self.state: Any = None
        self.board: dict[Holder, Holding] = {}
        self.stakes = Stakes(deal, self.board)
        self.middle: Event | None = None
        self.secrets: dict[tuple[int, Contestant], bool] = {}
        self.answers = 0

    def copy(self) -> "Round":
        """The same position, with no record of secrets. It stands for a round between two stages."""
        twin = Round.__new__(Round)
        twin.__dict__.update(self.__dict__)
        twin.board, twin.secrets, twin.answers = {**self.board}, {}, 0
        twin.stakes = self.stakes.copy(twin.board)
        twin.order, twin.fouled, twin.still_in = [*self.order], [*self.fouled], [*self.still_in]
        return twin

    def join(self, who: Contestant) -> None:
        """Seats one more contestant, first in the order."""
        self.order.insert(0, who)
        self.still_in.insert(0, who)

    def drop(self, who: Contestant) -> None:
        self.still_in.remove(who)

    def next_after(self, who: Contestant) -> Contestant:
        """The next in the order who is still in, going round."""
        place = self.order.index(who) + 1
        return next(filter(self.still_in.__contains__, self.order[place:] + self.order[:place]))

    def best(self, scores: Mapping[Contestant, Any]) -> list[Contestant]:
        """Those with the highest score, of all who can win."""
        return best({who: score for who, score in scores.items() if who not in self.deal.barred})

    def turns(self, turn: Callable[[Contestant], Play[Any]], order: Iterable[Contestant] | None = None) -> Play[None]:
        """Gives a turn to each who is still in when it comes. A turn ends early if its player is put out."""
        for who in [*(self.still_in if order is None else order)]:
            if who in self.still_in:
                try:
                    yield from turn(who)
                except Interrupted:
                    continue

    def roll(self, throw: Throw, view: Viewer = _no_view, *, adds: bool = False) -> Play[Faces]:
        """One throw. Its dice replace those in front of its owner or, with `adds`, join them."""
        is_contestant = throw.who in self.still_in
        while isinstance(answer := (yield from self._ask(Roll((throw,), view()))), Ruling):
            if is_contestant and throw.who not in self.still_in:
                raise Interrupted
        faces: Faces = answer[0]
        self._lay(throw, faces, adds)
        return faces

    def roll_together(
        self,
        dice: Sequence[int] | Callable[[Contestant], Sequence[int]],
        view: Viewer = _no_view,
        *,
        among: Sequence[Contestant] | None = None,
        secret: bool = False,
        adds: bool = False,
        any_order: bool = False,
    ) -> Play[dict[Contestant, Faces]]:
        """A throw for each who is still in, or for each of `among` who is."""
        while True:
            throwers = self.still_in if among is None else [who for who in among if who in self.still_in]
            throws = tuple(
                Throw(who, tuple(dice(who) if callable(dice) else dice), secret, any_order=any_order)
                for who in throwers
            )
            answer = (yield from self._ask(Roll(throws, view()))) if throws else ()
            if not isinstance(answer, Ruling):
                break
        for throw, faces in zip(throws, answer, strict=True):
            self._lay(throw, faces, adds)
        return {throw.who: faces for throw, faces in zip(throws, answer, strict=True)}

    def roll_one_each(
        self, die: int, view: Viewer = _no_view, *, among: Sequence[Contestant] | None = None
    ) -> Play[dict[Contestant, int]]:
        thrown = yield from self.roll_together((die,), view, among=among)
        return {who: face for who, (face,) in thrown.items()}

    def draw(self, who: Seat, decks: int, *, secret: bool = False) -> Play[str]:
        card: str = yield from self._ask(Draw(who, decks, secret))
        if secret:
            self.secrets[self.answers - 1, who] = False
        return card

    def choose(self, request: Callable[[], Choose]) -> Play[Choice]:
        """`request` is called again if somebody else is put out before the choice is made."""
        while isinstance(answer := (yield from self._ask(asked := request())), Ruling):
            if asked.who not in self.still_in:
                raise Interrupted
        choice: Choice = answer
        return choice

    def show(self, holder: Holder, **changes: object) -> None:
        """Changes what is drawn in front of a seat. See `Holding`."""
        self.board[holder] = replace(self.board.get(holder, EMPTY_HANDED), **changes)

    def reveal(self, who: Contestant) -> None:
        """This seat's secret dice or cards are there for all to see from now on."""
        own = (key for key in reversed(self.secrets) if key[1] == who)
        # Whatever came before a secret that has been shown was shown with it.
        for key in takewhile(lambda key: not self.secrets[key], own):
            self.secrets[key] = True
        self.show(who, hidden=0)

    def about(self, who: Contestant) -> dict[str, Seat | Entrant]:
        """The facts that name a contestant in a line of narration."""
        for entrant in self.deal.entrants:
            if entrant.key == who:
                return {"who": entrant, self._conduct.noun: entrant}
        return {"who": who}

    def _lay(self, throw: Throw, faces: Faces, adds: bool) -> None:
        held, hidden = self.board.get(throw.who, EMPTY_HANDED), len(faces) if throw.secret else 0
        sides = throw.dice if len(faces) == len(throw.dice) else ()
        if adds:
            sides, faces, hidden = held.sides + sides, held.faces + faces, held.hidden + hidden
        self.board[throw.who] = Holding(sides, faces, (), hidden, held.score, held.state)
        if throw.secret:
            self.secrets[self.answers - 1, throw.who] = False

    def _ask(self, request: Request) -> Play[Any]:
        answer = yield request
        self.answers += 1
        if isinstance(answer, Ruling):
            yield from self._obey(answer)
        return answer

    def _obey(self, ruling: Ruling) -> Play[None]:
        who, conduct = ruling.who, self._conduct
        if ruling.kind == "winner":
            raise Decided([who, *ruling.others])
        if who in self.still_in:
            self.drop(who)
        if ruling.kind == "foul":
            self.fouled.append(who)
            yield tell("foul", **self.about(who))
            if not conduct.has_pot:
                yield from self.stakes.forfeit(who, sum(bet.amount for bet in self.deal.bets_of(who) if bet.wager))
        elif conduct.has_raises:
            yield tell("folds", who=who)
        if len(self.still_in) <= (conduct.has_pot or bool(self.deal.entrants)):
            raise Decided(self.still_in)
        if conduct.restarts:
            raise Interrupted
