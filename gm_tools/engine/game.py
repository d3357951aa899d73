"""What a game declares about itself."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from msgspec import Struct

from gm_tools.engine.actions import Action
from gm_tools.engine.betting import RAISE
from gm_tools.engine.deal import BACKING, ON_RUNNER, PAYS, Bet, Entrant
from gm_tools.engine.house_rules import AUTO, NONE, Amount, Percent, Rule, Rules, Seconds, Word
from gm_tools.engine.requests import Contestant, Play
from gm_tools.engine.round import Round
from gm_tools.engine.runners import RUNNERS, Runners, bare
from gm_tools.limits import SEATS

# House rules about the characters, which every game has and no round depends on.
CONDUCT = {"cheating": Word("ask", ("ask", "on", "off")), "slander": Word("on", ("on", "off"))}

# How long after a live chat's first bet the deal comes, in a game that does not set that itself.
WAIT = Seconds(AUTO, 0, 600)


class Kind(Enum):
    HOUSE = "against the House"
    WAGERS = "wagers"
    POT = "pot"


class Wager(Struct, frozen=True):
    """Something to bet on. `rule` is the house rule that sets its price."""

    name: str
    rule: str
    also: tuple[str, ...] = ()
    numbers: range | None = None
    # A re-skin's word for it, which is among `also` too.
    called: str = ""


def wagers_on(runners: Sequence[str]) -> tuple[Wager, ...]:
    return tuple(Wager(ON_RUNNER + name, PAYS, (name, bare(name))) for name in runners)


class Entrants(Struct, frozen=True):
    """Declares that creatures compete in their owners' place. `noun` is also the command that names one."""

    noun: str
    traits: Mapping[str, Rule]


class Stage(Struct, frozen=True):
    """What a game returns to be played again, with `state` in `round.state`.

    `state`, the stakes and who is still in must be all that the rest of the round depends on, so that analysis can
    start from here and can tell when two lines of play have met. `standing` is each contestant's rough weight in the
    contest from here on, which lets a hint stop looking ahead.
    """

    state: Hashable
    standing: Mapping[Contestant, float] | None = None


# A game for a pot or with runners ends with its winners, and any other with nothing.
Ending = Sequence[Contestant] | Stage | None


class Game(Struct, frozen=True, eq=False):
    """One game. `folder` is its package, which has its `words.toml` and, if it has its own evaluator, `odds.py`.

    Where `restarts` is set, a leaver is out at once, and the stage is played afresh whenever someone is put out.
    A game that `has_pauses` yields PAUSE just before some of its requests, and gets the house rule `pace`.
    `seats` is the fewest and the most players, and `skills` names those that its checks use. A game that is made from
    a rule `sheet` has that text, and its `words` in place of the file. One that `is_even` has one winner, and gives
    every seat or runner the same chance. Where there are runners, `wagers` are those on the usual ones.
    """

    id: str
    title: str
    kind: Kind
    play: Callable[[Round], Play[Ending]]
    folder: str
    own_rules: Mapping[str, Rule] = {}
    actions: tuple[Action, ...] = ()
    also: tuple[str, ...] = ()
    rolls: str = "auto"
    wagers: tuple[Wager, ...] = ()
    entrants: Entrants | None = None
    gil_limits: tuple[int, int] | None = None
    main_coin_limits: tuple[int, int] | None = None
    house_plays: Callable[[Rules], bool] = lambda _: False
    restarts: bool = False
    has_pauses: bool = False
    seats: tuple[int, int] = (1, SEATS)
    skills: Callable[[Rules], tuple[str, ...]] = lambda _: ()
    words: Mapping[str, Any] = {}
    sheet: str = ""
    # A re-skin has the game that it is like, its own words for choices and wagers, and its own usual house rules.
    base: "Game | None" = None
    called: Mapping[str, str] = {}
    defaults: Mapping[str, str] = {}
    is_even: bool = False
    # Only the GM can say who has won it.
    is_judged: bool = False

    def takes(self, bet: Bet) -> bool:
        """Whether the game has what this bet is on."""
        if bet.runner:
            return self.has_runners
        if bet.wager in ("", BACKING):
            return bool(bet.wager) or not self.wagers
        return any(bet.wager == wager.name and bet.number in (wager.numbers or (None,)) for wager in self.wagers)

    @property
    def has_raises(self) -> bool:
        return RAISE in self.actions

    @property
    def has_runners(self) -> bool:
        return isinstance(self.own_rules.get(RUNNERS), Runners)

    def runners(self, rules: Rules) -> tuple[Entrant, ...]:
        names = rules[RUNNERS] if self.has_runners else ()
        return tuple(Entrant(-place, name) for place, name in enumerate(names, 1))

    def wagers_under(self, rules: Rules) -> tuple[Wager, ...]:
        return wagers_on(rules[RUNNERS]) if self.has_runners else self.wagers

    def has_equal_antes(self, rules: Rules) -> bool:
        return self.kind is Kind.POT and not self.house_plays(rules)

    @property
    def rule_kinds(self) -> dict[str, Rule]:
        rake = {"rake": Percent("0%")} if self.kind is Kind.POT else {}
        rolls = Word(self.rolls, ("auto", "manual"))
        pace = {"pace": Word("whole", ("whole", "steps"))} if self.has_pauses else {}
        limits, wait = {"min": Amount(NONE), "max": Amount(NONE)}, self.own_rules.get("wait", WAIT)
        return {**self.own_rules, **pace, **rake, **limits, "rolls": rolls, "wait": wait, **CONDUCT}

    def rules(self, texts: Mapping[str, str] | None = None) -> Rules:
        return _rules(self, tuple((texts or {}).items()))


@lru_cache(maxsize=256)
def _rules(game: Game, texts: tuple[tuple[str, str], ...]) -> Rules:
    return Rules(game.rule_kinds, {**game.defaults, **dict(texts)})
