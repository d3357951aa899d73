"""Plays a compiled sheet. Each stage of the round is one step that asks for something, and all up to the next such."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not

from msgspec import Struct

from gm_tools.engine.board import Holding
from gm_tools.engine.deal import Bet
from gm_tools.engine.game import Ending, Kind, Stage
from gm_tools.engine.requests import HOUSE, CalledOff, Play, Term
from gm_tools.engine.round import Round
from gm_tools.sheets import limits
from gm_tools.sheets.hands import FaceValue, Hand
from gm_tools.sheets.lines import Line
from gm_tools.sheets.position import Position, Reading, State
from gm_tools.sheets.score_steps import Settle
from gm_tools.sheets.steps import Step


class Payouts(Struct, frozen=True):
    """What a wager returns: the multiplier of the first case that holds. Its number is in the count at `slot`."""

    line: Line
    cases: tuple[tuple[Reading, Reading], ...]
    slot: int | None = None

    def first_case(self, position: Position, bet: Bet) -> int:
        """The place of the first case that holds for this bet, or the number of cases if none does."""
        if self.slot is not None:
            position.hands[HOUSE] = position.hands[HOUSE].counting(self.slot, bet.number or 0)
        holding = (case for case, (_, holds) in enumerate(self.cases) if holds.of(position, HOUSE))
        return next(holding, len(self.cases))


class Program(Struct, frozen=True, eq=False):
    """A compiled sheet, which is called as a game's `play`.

    `start` is the state before any seat has a hand, and `score` is what the board shows for a seat.
    """

    kind: Kind
    steps: tuple[Step, ...]
    start: State
    empty_hand: Hand
    score: Reading | None
    wagers: Mapping[str, Payouts]
    face_values: tuple[FaceValue, ...] = ()

    def __call__(self, round: Round) -> Play[Ending]:
        position = self.position_of(round)
        answers, drawn = round.answers, dict(position.hands)
        try:
            for done in range(limits.IDLE_STEPS):
                if (step := self.next_step(position)) is None:
                    self._draw(position, drawn)
                    return (yield from self._end(position))
                if step.asks and round.answers > answers:
                    return Stage(position.frozen())
                if step.asks and done:
                    # What came before must not be played twice if this step is interrupted.
                    round.state = position.frozen()
                position.place += 1
                # A payout tells the score that is on the board.
                if step.asks or isinstance(step, Settle):
                    self._draw(position, drawn)
                if (play := step.run(position)) is not None:
                    yield from play
            raise CalledOff(limits.ENDLESS)
        finally:
            self._draw(position, drawn)

    def position_of(self, round: Round) -> Position:
        position = Position(round, round.state or self.start)
        if round.state is None:
            position.hands = dict.fromkeys((HOUSE, *round.order), self.empty_hand)
        return position

    def next_step(self, position: Position) -> Step | None:
        """The step to play now, or None at the end. A turn ends at once for someone who is out."""
        if position.place >= len(self.steps):
            return None
        step = self.steps[position.place]
        if step.turn_end and position.turns and not position.is_active(position.turns[0]):
            position.place = step.turn_end
            return self.steps[position.place]
        return step

    def _draw(self, position: Position, drawn: dict[int, Hand]) -> None:
        """Puts on the board each hand that has changed since it was `drawn`."""
        hands = position.hands
        for who in compress(hands, map(is_not, hands.values(), drawn.values())):
            drawn[who] = hand = hands[who]
            rolled = tuple(compress(hand.sides, hand.faces))
            score = self.score.of(position, who) if self.score and not hand.hidden else None
            hidden = hand.hidden and min(hand.hidden, len(rolled))
            position.round.board[who] = Holding(hand.aside_sides + rolled, hand.all_faces, (), hidden, score)

    def _end(self, position: Position) -> Play[Ending]:
        """Settles a round that has run to the end of its sheet.

        In a pot or among runners, those who are left share. Against the House, a stake that has not won is lost.
        """
        round = position.round
        if self.kind is Kind.POT or round.deal.entrants:
            return position.playing
        for who in position.playing:
            for bet in round.deal.bets_of(who):
                if bet.wager:
                    wager = Term(bet.wager, bet.number)
                    yield from round.stakes.settle(who, bet.amount, self._times(position, bet), "wager-", wager=wager)
                else:
                    yield from round.stakes.settle(who, round.stakes.paid[who], 0)
        return None

    def _times(self, position: Position, bet: Bet) -> int:
        payouts = self.wagers[bet.wager]
        case = payouts.first_case(position, bet)
        return payouts.cases[case][0].of(position, HOUSE) if case < len(payouts.cases) else 0
