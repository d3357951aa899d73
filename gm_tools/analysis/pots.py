"""From shares of a pot to odds. A share is the part of the pot that a seat expects to take, from 0 to 1."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from gm_tools.analysis.figures import Figure, Odds, Prospect, Prospects, Setup
from gm_tools.analysis.in_hand import InHand
from gm_tools.engine.betting import BETTING
from gm_tools.engine.deal import Bet, Deal
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.payouts import returned
from gm_tools.engine.requests import POT, Move, Seat
from gm_tools.engine.run import Run

# No return on this stake is rounded, and up to 16 can share a pot of them evenly.
STAKE = 720_720 * 10_000


def has_choices(game: Game) -> bool:
    """Whether the game has any choice besides betting."""
    return any(action not in BETTING for action in game.actions)


def seat_name(place: int) -> str:
    return f"seat {place}"


def seat_figures(
    shares: Sequence[float],
    chances: Sequence[float],
    rules: Rules,
    margins: Sequence[float] = (),
    names: Sequence[str] = (),
) -> tuple[Figure, ...]:
    """Each seat's figure, for equal stakes. `margins` are those of the shares."""
    antes = len(shares) * float(1 - rules["rake"])
    names = names or [seat_name(place + 1) for place in range(len(shares))]
    seats = zip(names, shares, chances, margins or [0.0] * len(shares), strict=True)
    return tuple(Figure(name, share * antes, chance, margin * antes) for name, share, chance, margin in seats)


def even_seats(setup: Setup, chance: float) -> tuple[Figure, ...]:
    """The figures of a game that favours no seat."""
    return seat_figures([1 / setup.players] * setup.players, [chance] * setup.players, setup.rules)


def as_dealt(now: Callable[[Run, InHand], Prospects]) -> Callable[[Game, Setup], Odds]:
    """Makes an evaluator's `before` from its exact `now`: the odds of a round of equal bets that has just been dealt.

    Where the House plays, there must be one winner.
    """

    def before(game: Game, setup: Setup) -> Odds:
        run = Run(game, Deal(tuple(Bet(seat, STAKE) for seat in range(1, setup.players + 1)), setup.rules))
        found = now(run, ())
        figures = [Figure(seat_name(each.who), 1 + each.net / STAKE, each.chance) for each in found.players]
        if not game.house_plays(setup.rules):
            return Odds(tuple(figures), found.basis)
        antes = pot_of(run) / STAKE
        left = antes - sum(figure.returns for figure in figures)
        rake = " Its figure leaves out the rake." if setup.rules["rake"] else ""
        house = Figure("House", left, left / antes if antes > 1 else 0.0)
        return Odds((house, *figures), f"The bets are equal, and the House plays first. {found.basis}".rstrip() + rake)

    return before


def most_who_profit(players: int, rules: Rules) -> int:
    """How many may share a pot of equal stakes, and each still get back more than they put in."""
    return sum(winners < players * (1 - rules["rake"]) for winners in range(1, players + 1))


def paid(run: Run) -> Counter[Seat]:
    """What each has put in so far. Side bets are no part of the pot."""
    antes = (Move(bet.who, POT, bet.amount) for bet in run.deal.bets if not bet.wager)
    amounts: Counter[Seat] = Counter()
    for move in (*antes, *run.moves):
        if move.target == POT:
            amounts[move.source] += move.amount
    return amounts


def after_rake(pot: int, rules: Rules) -> int:
    return pot - returned(pot, rules["rake"])


def pot_of(run: Run) -> float:
    """The pot so far, after rake."""
    return after_rake(paid(run).total(), run.deal.rules)


def prospects(
    run: Run, shares: Mapping[Seat, float], chances: Mapping[Seat, float], margins: Mapping[Seat, float] | None = None
) -> tuple[Prospect, ...]:
    """Each seat's prospect.

    A player who is left out of the mappings has no share. `margins` are those of the shares.
    """
    pot, stakes = pot_of(run), paid(run)
    return tuple(
        Prospect(
            who, chances.get(who, 0.0), shares.get(who, 0.0) * pot - stakes[who], (margins or {}).get(who, 0) * pot
        )
        for who in run.deal.seats
    )
