"""What is worked out once for a sheet and its house rules: how one hand can end."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any

from gm_tools.analysis.in_hand import Held
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.analysis.solo.best_play import BestPlay
from gm_tools.analysis.solo.graph import Graph, Node
from gm_tools.analysis.solo.luck import Tally, tally_slot
from gm_tools.analysis.solo.player import Player, Spot
from gm_tools.analysis.solo.shape import Shape, shape_of, start_of_turns
from gm_tools.engine.house_rules import Rules
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.machine import Program

# The work of following one hand: in full, and at a glance.
WORK, WORK_AT_A_GLANCE = 30_000, 5_500
# For a hint, a rival's secret hand is followed from so many of the ways in which its first roll can fall.
_FIRST_ROLLS = 12
Scores = Mapping[Any, float]


class Hands:
    """The ways in which one hand can go. `fresh` are the scores of a hand from the start, which `play` covers.

    `rough` is how many of its first rolls were followed, if not all.
    """

    def __init__(self, program: Program, rules: Rules, work: int) -> None:
        self.shape, self._player = shape_of(program), Player(program, rules, Budget(work))
        self.graph, self.rough = Graph(self._player, start_of_turns(program) if self.shape is Shape.TURNS else 0), 0
        slot = tally_slot(self._player) if self.shape is Shape.LUCK else None
        self._tally = None if slot is None else cache(partial(Tally, self._player, slot))
        self.start = self._player.start
        if self._tally:
            self.fresh: Scores = self._tally("").scores(self.start)
        else:
            self.root = self._first_rolls() if self.shape is Shape.SECRET and work < WORK else None
            self.root = self.graph.node(self.start) if self.root is None else self.root
            self.play = BestPlay(self.graph, [self.root])
            self.fresh = self._going_high(self.play, self.root)

    def _first_rolls(self) -> int | None:
        """A node that stands for the start with an even spread of its falls, if it has many and a choice follows."""
        player = self._player
        if not any(isinstance(step, Menu) for step in player.steps):
            return None
        falls = player.falls(*player.about_to_roll(player.settled(player.start)))
        if len(falls) <= _FIRST_ROLLS:
            return None
        picked, passed = list[int](), 0.5 / _FIRST_ROLLS
        for spot, chance in falls:
            passed += chance
            while len(picked) < int(passed * _FIRST_ROLLS):
                picked.append(self.graph.node(spot))
        self.rough = len(picked)
        return self.graph.add(Node(tuple(picked), (1 / len(picked),) * len(picked)))

    @staticmethod
    def _going_high(play: BestPlay, start: int) -> Scores:
        """The chance of each score for a hand that plays for the highest rank."""
        endings = play.endings(play.solve(range(len(play.scores)))[0], start)
        return {play.scores[rank]: chance for rank, chance in endings.items()}

    def renewed(self) -> "Hands":
        """Fills the budget again, and returns itself. A hand in play is a small part of what has fitted already."""
        self._player.budget.left = WORK
        return self

    def scores(self, spot: Spot, held: Held, favours: str) -> Scores:
        if self._tally:
            return self._tally(favours).scores(spot, held)
        start = self.graph.node(spot, held, favours)
        return self._going_high(BestPlay(self.graph, [start]), start)

    def play_for(self, starts: list[int]) -> BestPlay:
        is_covered = {*starts} <= {*self.play.places}
        return self.play if is_covered else BestPlay(self.graph, [*starts, *self.play.places[-1:]])


@lru_cache(16)
def worked_out(program: Program, rules: Rules, work: int) -> Hands | None:
    """The hands of a sheet, or None if they take more than this work."""
    try:
        return Hands(program, rules, work)
    except OutOfReach:
        return None
