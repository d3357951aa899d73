"""The odds of a game that has no evaluator of its own: exact if the search can finish, and otherwise sampled."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from gm_tools.analysis import betting, even_chances, heat_odds, pots
from gm_tools.analysis.fairness import fair_rule
from gm_tools.analysis.figures import Figure, Odds, Prospect, Prospects, Setup
from gm_tools.analysis.in_hand import InHand
from gm_tools.analysis.loads import HONEST, Loads
from gm_tools.analysis.playouts import Playouts, Result
from gm_tools.analysis.positions import Budget, OutOfReach, budget_for
from gm_tools.analysis.pots import STAKE
from gm_tools.analysis.search import Search
from gm_tools.analysis.secrets import Imagination
from gm_tools.analysis.simulation import mean_and_margin
from gm_tools.analysis.spreads import prospect_of
from gm_tools.engine.deal import Bet, Deal, Entrant
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Multipliers, Rules
from gm_tools.engine.judging import VERDICT
from gm_tools.engine.run import Run
from gm_tools.errors import Refusal

# The work that the search may do, and then the sampling: in full, and at a glance.
WORK, WORK_AT_A_GLANCE = 110_000, 2_400
# Loaded dice are compared with honest ones, so the work may have to be done twice.
WORK_WITH_LOADS = 60_000
# Finding a fair rule takes about twenty searches, so it is offered only where one is small.
_MOST_WORK_FOR_A_FAIR_RULE = 5_000
_FEWEST_SAMPLES = 2
_BY_HABIT = "Everyone plays by simple habits, which skill can beat."


def before(game: Game, setup: Setup) -> Odds:
    """The odds before a round. Against the House, they are those of a player who sits alone."""
    if game.is_even:
        return even_chances.before(game, setup)
    return _before(game, setup if game.kind is Kind.POT else replace(setup, players=1))


def deal_of(game: Game, setup: Setup) -> Deal:
    """The deal that a game's odds are worked out for.

    Every wager has a seat at one table, and one that names a number has a seat for each.
    """
    if game.wagers:
        spots = [
            (wager.name, number) for wager in game.wagers_under(setup.rules) for number in wager.numbers or (None,)
        ]
        return Deal(
            tuple(Bet(seat, STAKE, *spot) for seat, spot in enumerate(spots, 1)), setup.rules, check=setup.check
        )
    bets = tuple(Bet(seat, STAKE) for seat in range(1, setup.players + 1))
    entrants = tuple(Entrant(bet.who) for bet in bets) if game.entrants else ()
    if setup.entrants:
        entrants = tuple(replace(entrant, key=bet.who) for entrant, bet in zip(setup.entrants, bets, strict=True))
    return Deal(bets, setup.rules, entrants, check=setup.check)


@lru_cache(32)
def _before(game: Game, setup: Setup) -> Odds:
    work = WORK_AT_A_GLANCE if setup.at_a_glance else WORK_WITH_LOADS if setup.loads or setup.by_habit else WORK
    run = Run(game, deal_of(game, setup))
    bets = run.deal.bets
    found = (
        _estimated(_quickest(run), (), work, HONEST) if setup.by_habit else _prospects(run, (), work, dict(setup.loads))
    )
    if game.wagers:
        return _wagers(game, setup, bets, found)
    if game.kind is Kind.POT:
        return Odds(
            tuple(_figure(pots.seat_name(each.who), each) for each in found.players), found.basis, found.is_by_habit
        )
    price = next((name for name, rule in game.own_rules.items() if isinstance(rule, Multipliers)), "")
    figure = _figure(game.id, found.players[0], _fair(game, setup.rules, price, bets[0]))
    return Odds((figure,), found.basis, found.is_by_habit)


def _wagers(game: Game, setup: Setup, bets: tuple[Bet, ...], found: Prospects) -> Odds:
    """The odds of a table of wagers. A wager that names a number is judged by its best."""
    figures = []
    for wager in game.wagers_under(setup.rules):
        own = (pair for pair in zip(bets, found.players, strict=True) if pair[0].wager == wager.name)
        bet, prospect = max(own, key=lambda pair: pair[1].net)
        figures.append(_figure(wager.name, prospect, _fair(game, setup.rules, wager.rule, bet)))
    return Odds(tuple(figures), found.basis)


def _figure(name: str, prospect: Prospect, find_fair: Callable[[], str] = str) -> Figure:
    return Figure(name, 1 + prospect.net / STAKE, prospect.chance, prospect.margin / STAKE, find_fair)


def _fair(game: Game, rules: Rules, price: str, bet: Bet) -> Callable[[], str]:
    """The search for the value of the rule `price` that makes this bet fair."""

    def net_under(changed: Rules) -> float:
        from gm_tools.analysis.solo import wager_odds

        with suppress(OutOfReach):
            return wager_odds.net_of(game, rules, bet, changed) / STAKE
        run = Run(game, Deal((bet,), changed))
        return _searched(run, (), budget_for(run, _MOST_WORK_FOR_A_FAIR_RULE))[0].net / STAKE

    search = fair_rule(game, rules, price, net_under)

    def find() -> str:
        try:
            return search() if price else ""
        except OutOfReach:
            return ""

    return find


def now(run: Run, in_hand: InHand, loads: Loads = HONEST) -> Prospects:
    if run.request == VERDICT:
        return even_chances.at_the_verdict(run)
    found = _prospects(run, in_hand, WORK, loads)
    if not run.hidden() or found.use_secrets:
        return found
    return replace(found, basis=f"{found.basis} These figures use no secret dice.".lstrip())


def _basis(game: Game, play: str) -> list[str]:
    return [*betting.basis(game), play] if pots.has_choices(game) else betting.basis(game)


def _solvers(game: Game, loads: Loads) -> Iterator[Callable[..., Prospects]]:
    """The solvers that are quicker than the search where they fit. Each is imported only for a game that it may fit."""
    if game.sheet and game.wagers and not loads:
        from gm_tools.analysis.solo import wager_odds

        yield wager_odds.prospects
    elif game.sheet and game.kind is Kind.POT:
        from gm_tools.analysis.solo import pot_odds

        yield partial(pot_odds.prospects, loads=loads)
    if game.kind is Kind.POT and not loads:
        yield heat_odds.prospects


def _prospects(run: Run, in_hand: InHand, work: int, loads: Loads) -> Prospects:
    for solve in _solvers(run.game, loads):
        with suppress(OutOfReach):
            return solve(run, in_hand, at_a_glance=work == WORK_AT_A_GLANCE)
    run, budget = _quickest(run), budget_for(run, work)
    whole = budget.left
    try:
        players = _searched(run, in_hand, budget, loads)
    except OutOfReach:
        # A search that was long in giving up leaves less for the sampling.
        return _estimated(run, in_hand, work - work * (whole - max(budget.left, 0)) // (4 * whole), loads)
    return Prospects(players, " ".join(_basis(run.game, "Everyone makes the best choice.")))


def _quickest(run: Run) -> Run:
    """The same position, in the form that is quickest to play on from."""
    if not run.game.sheet:
        return run
    from gm_tools.analysis.untold import untold

    return untold(run)


def _estimated(run: Run, in_hand: InHand, work: int, loads: Loads) -> Prospects:
    results = _sampled(run, in_hand, work, loads)
    basis = " ".join([*_basis(run.game, _BY_HABIT), f"From {len(results):,} simulations."])
    players = []
    for who in run.deal.seats:
        net, margin = mean_and_margin(result[who][0] for result in results)
        # An ending that never came up is still possible, and a margin of 0 would claim that the figure is exact.
        least = 3 * run.deal.first_stake(who) / len(results) if who in run.round.still_in else 0.0
        players.append(Prospect(who, sum(result[who][1] for result in results) / len(results), net, max(margin, least)))
    return Prospects(tuple(players), basis, is_by_habit=pots.has_choices(run.game))


def _searched(run: Run, in_hand: InHand, budget: Budget, loads: Loads = HONEST) -> tuple[Prospect, ...]:
    if run.hidden():
        raise OutOfReach
    future, so_far = Search(budget, loads=loads).future(run, in_hand), run.net()
    return tuple(
        prospect_of(who, {so_far[who] + net: chance for net, chance in spread.items()})
        for who, spread in future.items()
    )


def _sampled(run: Run, in_hand: InHand, work: int, loads: Loads) -> list[Result]:
    """The results of sampled rounds.

    Where there are choices, the first half of the work goes into learning habits, and is not counted.
    """
    imagination, budget, results = Imagination(run, None, loads), budget_for(run, work), list[Result]()
    half = budget.left // 2
    playouts = Playouts(imagination.random, budget, loads)
    while budget.left > 0 or len(results) < _FEWEST_SAMPLES:
        if (twin := imagination.round(budget)) is None:
            if budget.left < -work:
                raise Refusal("There are no odds to give: too few falls of the secret dice fit what has been seen.")
            continue
        playouts.is_learning = pots.has_choices(run.game) and budget.left > half
        result = playouts.play_with_dice_in_hand(twin, in_hand)
        if not playouts.is_learning:
            results.append(result)
    return results
