"""The exact odds of a table of wagers: each way in which the House's dice can end is tried on each wager."""

from collections import defaultdict
from functools import lru_cache

from gm_tools.analysis.figures import Prospects
from gm_tools.analysis.in_hand import Held, InHand
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.analysis.solo.best_play import BestPlay
from gm_tools.analysis.solo.graph import Graph
from gm_tools.analysis.solo.player import Player, Spot, spot_of
from gm_tools.analysis.solo.shape import Shape, program_of, shape_of
from gm_tools.analysis.spreads import Spread, prospect_of
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.payouts import returned
from gm_tools.engine.requests import HOUSE
from gm_tools.engine.run import Run
from gm_tools.sheets.machine import Program

WORK, WORK_AT_A_GLANCE = 60_000, 3_000
_CASES_A_UNIT = 3


class _House(Player):
    """Plays the House's hand. The score of an end is its place in `ends`."""

    def __init__(self, program: Program, rules: Rules, budget: Budget) -> None:
        super().__init__(program, rules, budget)
        self.ends: list[Spot] = []

    def score(self, spot: Spot) -> int:
        self.ends.append(spot)
        return len(self.ends) - 1


class _Table:
    """The ways in which the House can end, with their `chances`."""

    def __init__(self, program: Program, rules: Rules, spot: Spot | None, held: Held, work: int) -> None:
        self._program, self._house = program, _House(program, rules, Budget(work))
        graph = Graph(self._house)
        play = BestPlay(graph, [start := graph.node(spot or self._house.start, held)])
        endings = play.endings(0, start)
        self._ends, self.chances = [self._house.ends[play.scores[rank]] for rank in endings], [*endings.values()]
        self._cases: dict[tuple[str, int | None], list[int]] = {}

    def cases(self, bet: Bet) -> list[int]:
        """For each end, the first of the wager's cases that holds, or else their number."""
        if (key := (bet.wager, bet.number)) not in self._cases:
            payouts = self._program.wagers[bet.wager]
            self._house.spend(len(self._ends) * (1 + len(payouts.cases)) // _CASES_A_UNIT)
            self._cases[key] = [payouts.first_case(self._house.at(end), bet) for end in self._ends]
        return self._cases[key]


@lru_cache(8)
def _table(program: Program, rules: Rules, spot: Spot | None, held: Held, work: int) -> _Table:
    return _Table(program, rules, spot, held, work)


def _wagers_program(game: Game) -> Program:
    program = program_of(game)
    if game.has_runners or shape_of(program) is not Shape.WAGERS:
        raise OutOfReach
    return program


def _nets(run: Run, table: _Table, bet: Bet) -> list[int]:
    """The bet's net at each end."""
    program = _wagers_program(run.game)
    position = program.position_of(run.round)
    back = [*(returned(bet.amount, times.of(position, HOUSE)) for times, _ in program.wagers[bet.wager].cases), 0]
    return [back[case] - bet.amount for case in table.cases(bet)]


def prospects(run: Run, in_hand: InHand, *, at_a_glance: bool = False) -> Prospects:
    program = _wagers_program(run.game)
    if run.deal.barred or run.round.fouled or run.request is None:
        raise OutOfReach
    held = in_hand[0] if in_hand and any(in_hand[0]) else ()
    spot = spot_of(program, program.position_of(run.round), HOUSE) if run.answers else None
    table = _table(program, run.deal.rules, spot, held, WORK_AT_A_GLANCE if at_a_glance else WORK)
    players = []
    for who in run.deal.seats:
        spread: Spread = defaultdict(float)
        by_bet = [_nets(run, table, bet) for bet in run.deal.bets_of(who)]
        for chance, *nets in zip(table.chances, *by_bet, strict=True):
            spread[sum(nets)] += chance
        players.append(prospect_of(who, spread))
    return Prospects(tuple(players))


def net_of(game: Game, rules: Rules, bet: Bet, repriced: Rules) -> float:
    """The expected net of one bet, under rules that differ from `rules` only in what they pay."""
    table = _table(_wagers_program(game), rules, None, (), WORK)
    nets = _nets(Run(game, Deal((bet,), repriced)), table, bet)
    return sum(chance * net for chance, net in zip(table.chances, nets, strict=True))
