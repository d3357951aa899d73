"""The odds and hints of a pot whose hands can be followed one at a time."""

from collections.abc import Mapping
from typing import Any

from gm_tools.analysis import betting, pots
from gm_tools.analysis.figures import Hint, Prospect, Prospects
from gm_tools.analysis.high_score import Wins, contest, share_of_score
from gm_tools.analysis.in_hand import Held, InHand
from gm_tools.analysis.loads import HONEST, Loads
from gm_tools.analysis.positions import OutOfReach, is_betting
from gm_tools.analysis.simulation import margin_of
from gm_tools.analysis.solo import in_turn
from gm_tools.analysis.solo.best_play import BestPlay
from gm_tools.analysis.solo.hands import WORK, WORK_AT_A_GLANCE, Hands, worked_out
from gm_tools.analysis.solo.player import Spot, spot_of
from gm_tools.analysis.solo.shape import Shape, program_of, shape_of, start_of_turns
from gm_tools.engine.actions import Choice
from gm_tools.engine.betting import CALL
from gm_tools.engine.payouts import best
from gm_tools.engine.requests import Choose, Roll, Seat
from gm_tools.engine.run import Run

# The work of the plans for a table: in full, and at a glance or for a hint.
PLANNING, PLANNING_AT_A_GLANCE = 26_000_000, 800_000
_BASES = {
    Shape.TURNS: "Everyone plays for the largest share of the pot, and takes the safe choice where no other is better.",
    Shape.SECRET: "Everyone goes for a high hand, and reads nothing into what the others do.",
}
_ALL_ALIKE = (Shape.LUCK, Shape.SECRET)
_CALLING = Choice(CALL.name)


def _hands_of(run: Run, at_a_glance: bool) -> Hands:
    program = program_of(run.game)
    if shape_of(program) in (None, Shape.WAGERS) or run.deal.barred:
        raise OutOfReach
    hands = worked_out(program, run.deal.rules, WORK_AT_A_GLANCE if at_a_glance else WORK)
    if hands is None or run.request is None or run.deal.entrants or len(run.round.still_in) < 2:
        raise OutOfReach
    return hands.renewed()


def _spots(run: Run) -> dict[Seat, Spot]:
    program = program_of(run.game)
    position = program.position_of(run.round)
    return {who: spot_of(program, position, who) for who in run.round.still_in}


def prospects(run: Run, in_hand: InHand, *, at_a_glance: bool = False, loads: Loads = HONEST) -> Prospects:
    """Every seat's prospect, from no secret dice."""
    if at_a_glance and not (run.answers or loads) and shape_of(program_of(run.game)) in _ALL_ALIKE:
        return betting.among_equals(run, run.deal.seats)
    hands = _hands_of(run, at_a_glance)
    throws = run.request.throws if isinstance(run.request, Roll) else ()
    held = {throw.who: faces for throw, faces in zip(throws, in_hand, strict=False) if any(faces)}
    basis = betting.basis(run.game)
    if pots.has_choices(run.game) and hands.shape:
        basis.append(_BASES[hands.shape])
    if hands.shape is not Shape.TURNS:
        return Prospects(betting.prospects(run, _wins(run, hands, held, loads)), " ".join(basis))
    starts = {who: hands.graph.node(spot, held.get(who, ()), loads.get(who, "")) for who, spot in _spots(run).items()}
    players, deals = _in_turn(run, hands, starts, PLANNING_AT_A_GLANCE if at_a_glance else PLANNING)
    if deals:
        basis.append(f"What they gain by seeing the later hands is taken from {deals} random deals.")
    return Prospects(players, " ".join(basis))


def _wins(run: Run, hands: Hands, held: Mapping[Seat, Held], loads: Loads) -> dict[Seat, Wins]:
    seats = run.round.still_in
    if hands.shape is Shape.SECRET or not (run.answers or held):
        spots, held = dict.fromkeys(seats, hands.start), {}
    else:
        spots = _spots(run)
    cases = [(spot, held.get(who, ()), loads.get(who, "")) for who, spot in spots.items()]
    fresh = hands.start, (), ""
    known = {case: hands.fresh if case == fresh else hands.renewed().scores(*case) for case in dict.fromkeys(cases)}
    return dict(zip(seats, contest([known[case] for case in cases]), strict=True))


def _lead(run: Run, play: BestPlay, starts: Mapping[Seat, int]) -> tuple[list[Seat], in_turn.Lead, list[Seat]]:
    """The leaders of those who have had their turn, their lead, and those who are still to play."""
    program = program_of(run.game)
    position, top = program.position_of(run.round), start_of_turns(program)
    is_within = program.steps[position.place].turn_end == top
    to_play = [who for who in starts if (who in position.turns if is_within else position.place < top)]
    ranks = {who: play.scores.index(play.graph.nodes[starts[who]].score) for who in starts if who not in to_play}
    leaders = best(ranks)
    return leaders, (ranks[leaders[0]], len(leaders)) if leaders else in_turn.NO_LEAD, to_play


def _in_turn(run: Run, hands: Hands, starts: dict[Seat, int], work: int) -> tuple[tuple[Prospect, ...], int]:
    """The prospects where each seat has one turn, and how many deals were sampled for them."""
    play, paid = hands.play_for([*starts.values()]), pots.paid(run)
    stake, pot = betting.called(paid, starts, 0, run.deal.rules)
    most = betting.most_who_profit(stake, pot)
    leaders, lead, to_play = _lead(run, play, starts)
    nodes, margins, deals = tuple(starts[who] for who in to_play), [0.0] * len(to_play), 0
    if any(play.graph.nodes[node].is_deal for node in nodes):
        found, margins, deals = in_turn.over_deals(play, most, nodes, work)
        worths = dict(zip(to_play, found, strict=True))
    else:
        seats = _later(play, most, nodes, work)
        worths = dict(zip(to_play, in_turn.worths(seats, lead), strict=True))
        worths |= {who: seats.holding(lead) for who in leaders}
    margin = dict(zip(to_play, margins, strict=True))
    players = (
        Prospect(who, worths.get(who, 0j).imag, worths.get(who, 0j).real * pot - stake, margin.get(who, 0.0) * pot)
        if who in starts
        else Prospect(who, 0.0, -paid[who])
        for who in run.deal.seats
    )
    return tuple(players), deals


def _later(play: BestPlay, most: int, nodes: tuple[int, ...], work: int) -> in_turn.LaterSeats:
    if len(nodes) * len(play.scores) * play.size > work:
        raise OutOfReach
    return in_turn.later_than(play, most, nodes)


def hint(run: Run, request: Choose) -> Hint:
    hands = _hands_of(run, at_a_glance=True)
    who, spots = request.who, _spots(run)
    stake, pot = betting.called(pots.paid(run), spots, 0, run.deal.rules)
    if hands.shape is not Shape.SECRET and is_betting(request):
        own = next(each for each in prospects(run, (), at_a_glance=True).players if each.who == who)
        return Hint(betting.option_values(request, run.deal.rules, (own.net + stake) / pot), own.margin)
    choices = {_CALLING: hands.graph.node(spots[who])} if is_betting(request) else hands.graph.choices(spots[who])
    if hands.shape is Shape.SECRET:
        shares, margin = _against_secrets(hands, choices, len(spots) - 1)
    else:
        starts = {seat: hands.graph.node(spot) for seat, spot in spots.items()}
        play = hands.play_for([*starts.values(), *choices.values()])
        _, lead, to_play = _lead(run, play, starts)
        later = _later(play, 0, tuple(starts[seat] for seat in to_play[1:]), PLANNING_AT_A_GLANCE)
        worths = play.solve(later.prizes(lead))[1]
        shares, margin = {choice: worths[node] for choice, node in choices.items()}, 0.0
    if is_betting(request):
        return Hint(betting.option_values(request, run.deal.rules, shares[_CALLING]), margin * pot)
    return Hint({choice: share * pot - stake for choice, share in shares.items()}, margin * pot)


def _against_secrets(hands: Hands, choices: Mapping[Choice, int], rivals: int) -> tuple[dict[Choice, float], float]:
    """The share that each choice gives, and the margin. It looks at nothing of the rivals' but how many they are."""
    play = BestPlay(hands.graph, choices.values())
    prizes, below = dict[Any, float]({None: 0.0}), 0.0
    for score in sorted(hands.fresh.keys() | play.scores[1:]):
        level = hands.fresh.get(score, 0.0)
        prizes[score] = share_of_score(below, level, rivals)
        below += level
    worths = play.solve([prizes[score] for score in play.scores])[1]
    shares = {choice: worths[node] for choice, node in choices.items()}
    top = max(shares.values())
    return shares, margin_of(max(top * (1 - top), 0.01), hands.rough) if hands.rough else 0.0
