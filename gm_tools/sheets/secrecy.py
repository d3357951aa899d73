"""Follows a sheet's secret dice through its steps, and refuses any line that would give them away."""

from collections.abc import Iterable, Sequence

from gm_tools.sheets.dice_steps import Remove, Roll, Show, Take, rolls_again
from gm_tools.sheets.position import OWN_DICE
from gm_tools.sheets.steps import NextTurn, Step, Wording
from gm_tools.sheets.subjects import ACTOR, EVERYONE, Subject

# Who may have secret dice: whoever's turn it is, any player, or the House.
Secret = frozenset[str]
_ACTOR, _PLAYERS, _HOUSE = "actor", "players", "house"


def secrets_before(steps: Sequence[Step]) -> dict[int, Secret]:
    """Who may have secret dice at each place that play can reach by any way, the end included."""
    found, to_visit = {0: Secret()}, [0]
    while to_visit:
        if (place := to_visit.pop()) < len(steps):
            step = steps[place]
            secret = after(step, found[place])
            for later in (*step.leads_to(place), *([step.turn_end] if step.turn_end else [])):
                if later not in found or not secret <= found[later]:
                    found[later] = found.get(later, Secret()) | secret
                    to_visit.append(later)
    return found


def keep_swaps_secret(steps: Sequence[Step]) -> None:
    """Makes a new roll of secret dice secret too, if it has the usual narration."""
    for place, secret in secrets_before(steps).items():
        step = steps[place] if place < len(steps) else None
        if isinstance(step, Roll) and step.wordings == [Wording("rolls-again")] and gives_away(step, ["faces"], secret):
            step.wordings = [Wording("swaps")]
            step.make_secret()


def after(step: Step, secret: Secret) -> Secret:
    """Who may have secret dice once this step is done."""
    if isinstance(step, NextTurn):
        return secret | {_ACTOR} if _PLAYERS in secret else secret - {_ACTOR}
    if isinstance(step, Roll) and step.secret:
        return secret | ({_HOUSE} if step.is_house else {_ACTOR, _PLAYERS})
    starts_afresh = isinstance(step, Roll | Take) and not step.more and not rolls_again(step)
    is_whole_group = step.subject == Subject(step.subject.group, is_remembered=step.subject.is_remembered)
    if (isinstance(step, Show) or starts_afresh) and is_whole_group:
        if step.is_house:
            return secret - {_HOUSE}
        return secret - {EVERYONE: {_ACTOR, _PLAYERS}, ACTOR: {_ACTOR}}.get(step.subject.group, set())
    return secret


def gives_away(step: Step, reads: Iterable[str], secret: Secret) -> bool:
    """Whether these readings, for the step's subject, look at dice that may be secret."""
    own = _HOUSE if step.is_house else _ACTOR if step.subject.group == ACTOR else _PLAYERS
    owners = {own if each in OWN_DICE else {"house": _HOUSE, "others-dice": _PLAYERS}.get(each) for each in reads}
    return not secret.isdisjoint(owners)


def check_rules(step: Step, secret: Secret) -> None:
    """Refuses a step whose rules look at dice that may be secret."""
    shows_faces = isinstance(step, Remove) and step.to_aside
    if gives_away(step, step.reads | {"faces"} if shows_faces else step.reads, secret):
        who = "the House shows" if secret == {_HOUSE} else "everyone shows"
        raise step.line.fault(f'This line would give away dice that are still secret. Put "{who}" before it.')
