"""The exact odds and hints of a pot that is decided in heats, if everyone calls.

A game in Python gives its `Course` as the view of each request. That of a sheet is read from its steps.
"""

from gm_tools.analysis import betting, heats
from gm_tools.analysis.figures import Hint, Prospects
from gm_tools.analysis.heats import Course
from gm_tools.analysis.high_score import share
from gm_tools.analysis.in_hand import Held, InHand, with_held
from gm_tools.analysis.positions import OutOfReach, is_betting
from gm_tools.engine.board import EMPTY_HANDED
from gm_tools.engine.requests import Choose, Roll, Seat
from gm_tools.engine.run import Run

_USES_SECRETS = "These figures use the secret dice: do not read them out."


def prospects(run: Run, in_hand: InHand, *, at_a_glance: bool = False) -> Prospects:
    course, request = _course(run), run.request
    if isinstance(request, Roll):
        throws = with_held(request, in_hand)
        hands = {throw.who: _dice_so_far(run, course, throw.who, sees_secrets=True) + held for throw, held in throws}
    else:
        hands = {who: _dice_so_far(run, course, who, sees_secrets=True) for who in run.round.still_in}
    basis = betting.basis(run.game)
    use_secrets = course.is_begun and bool(run.hidden() or holds_secrets(run, in_hand))
    if use_secrets:
        basis.append(_USES_SECRETS)
    if at_a_glance and not any(hands.values()):
        return betting.among_equals(run, hands)
    wins = dict(zip(hands, heats.wins(course.heats, [*hands.values()]), strict=True))
    return Prospects(betting.prospects(run, wins), " ".join(basis), use_secrets=use_secrets)


def hint(run: Run, request: Choose) -> Hint:
    course, seats = _course(run), run.round.still_in
    hands = [_dice_so_far(run, course, who, sees_secrets=who == request.who) for who in seats]
    own = share(heats.wins(course.heats, hands)[seats.index(request.who)]) if any(hands) else 1 / len(seats)
    return Hint(betting.option_values(request, run.deal.rules, own))


def _course(run: Run) -> Course:
    request = run.request
    if run.game.sheet and request is not None:
        from gm_tools.analysis.solo.sheet_heats import course_of

        return course_of(run)
    view = request.view if isinstance(request, Choose | Roll) else None
    if isinstance(request, Choose) and is_betting(request):
        view = request.view.dice
    if not isinstance(view, Course):
        raise OutOfReach
    return view


def _dice_so_far(run: Run, course: Course, who: Seat, *, sees_secrets: bool) -> Held:
    """The seat's dice so far in the first heat."""
    held = run.round.board.get(who, EMPTY_HANDED) if course.is_begun else EMPTY_HANDED
    return held.faces if sees_secrets else held.faces[: len(held.faces) - held.hidden]


def holds_secrets(run: Run, in_hand: InHand) -> bool:
    """Whether any of the dice in hand are secret."""
    throws = run.request.throws if isinstance(run.request, Roll) else ()
    return any(throw.secret and any(held) for throw, held in zip(throws, in_hand, strict=False))
