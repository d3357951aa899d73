"""Makes a game of a rule sheet."""

import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import partial

from gm_tools.engine.actions import Action
from gm_tools.engine.betting import BETTING
from gm_tools.engine.game import Game, Kind, wagers_on
from gm_tools.engine.house_rules import Name, Rules
from gm_tools.sheets import checks, secrecy
from gm_tools.sheets.card import card_of
from gm_tools.sheets.choice_step import Menu
from gm_tools.sheets.clauses import Clauses
from gm_tools.sheets.compiling import Compiler
from gm_tools.sheets.dice_steps import PickUp, Remove, Roll, Show, Take, rolls_again
from gm_tools.sheets.hands import Hand
from gm_tools.sheets.heading import Heading, read_heading, slug
from gm_tools.sheets.kept_trees import keeping
from gm_tools.sheets.lines import Line, read_lines
from gm_tools.sheets.machine import Program
from gm_tools.sheets.names import Names, singular
from gm_tools.sheets.outline import declare_counts, outline, read_face_values
from gm_tools.sheets.parsing import parse
from gm_tools.sheets.position import OWN_DICE, State, of_anyone
from gm_tools.sheets.score_steps import Betting, Judge, PutOut, Win, unbanked
from gm_tools.sheets.steps import Jump, Pause, Say, StartTurns, Step, Wording
from gm_tools.sheets.wagers import WagerLine, declare_number, is_wager, read_wager
from gm_tools.sheets.wordings import WordingWriter

_USUAL_HANDS = "five of a kind, four of a kind, a full house, a straight, three of a kind, two pairs, a pair, nothing"


def game_from(text: str, usual: Mapping[str, Action], game_id: str = "", folder: str = "") -> Game:
    """The game that a sheet's text defines. A fault in it is a Refusal.

    A choice with one of the `usual` names gets that action's letter and other words. Only a built-in game has a
    `folder`.
    """
    with keeping(game_id) if folder else nullcontext():
        return _game_from(text, usual, game_id, folder)


def _game_from(text: str, usual: Mapping[str, Action], game_id: str, folder: str) -> Game:
    lines = read_lines(text)
    heading, rest = read_heading(lines)
    names = Names(lines[0])
    names.rules, clauses = heading.rules, Clauses(heading, names)
    names.faces = {singular(name): face for face, name in enumerate(heading.faces, 1)}
    wager_lines = [line for line in rest if is_wager(line)]
    play = [line for line in rest if not is_wager(line)]
    checks.check_parts(heading, lines[0], play, wager_lines)

    items = outline(play)
    read_face_values(items, names.face_values)
    declare_counts(items, names)
    for line in wager_lines:
        declare_number(line, clauses)
    _read_hands(heading, clauses, is_needed=any(_looks_at_hands(line) for line in lines))
    compiler = Compiler(clauses, usual)
    compiler.block(items)
    wagers = [read_wager(line, clauses) for line in wager_lines]
    checks.check_wagers(wagers)
    if wagers:
        clauses.add(Show(line=wager_lines[0], wordings=[Wording("shows")]))
    steps = tuple(compiler.steps)
    checks.check_runners(heading, steps)
    if "rolls-again" not in heading.sources:
        secrecy.keep_swaps_secret(steps)

    checks.check_house(steps, wagers)
    reads = _reads(steps, wagers)
    wordings = _narrate(heading, clauses, steps, reads)
    _mark_throws(steps, reads | _narration_reads(steps))
    wordings.words["terms"] = {each.wager.name: each.term for each in wagers} | wordings.words["terms"]
    wordings.words["terms"] |= {f"face-{face}": name for face, name in enumerate(heading.faces, 1)}
    start = State(0, (), (0,) * compiler.laps, (0,) * len(names.shared), ())
    payouts = {each.wager.name: each.payouts for each in wagers}
    hand = Hand(counts=(0,) * len(names.own))
    return Game(
        game_id or slug(heading.title),
        heading.title,
        heading.kind,
        Program(heading.kind, steps, start, hand, wordings.score, payouts, tuple(names.face_values)),
        folder,
        heading.rules,
        _actions(steps),
        tuple(heading.also),
        wagers=wagers_on(heading.runners) or tuple(each.wager for each in wagers),
        has_pauses=any(isinstance(step, Pause) for step in steps),
        seats=heading.seats,
        skills=partial(_skills, heading, clauses.deeds.skills),
        words={**wordings.words, "card": card_of(heading, play, wagers, clauses.deeds.payout_rules)},
        sheet=text,
        is_even=_is_even(heading, steps),
        is_judged=any(isinstance(step, Judge) for step in steps),
    )


def _is_even(heading: Heading, steps: tuple[Step, ...]) -> bool:
    """Whether there is one winner, and everyone has the same chance.

    Runners are alike unless they take turns, and only one can win if every way to end rules out a tie.
    """
    if not heading.runners:
        return bool(steps) and isinstance(steps[-1], Judge) and all(isinstance(step, Say) for step in steps[:-1])
    wins = [step for step in steps if isinstance(step, Win)]
    may_tie = len(steps) in secrecy.secrets_before(steps) or not all(win.subject.unless_tied for win in wins)
    return bool(wins) and not (may_tie or any(isinstance(step, StartTurns | PutOut) for step in steps))


def _looks_at_hands(line: Line) -> bool:
    return any(re.search(r"\b(hand|rank)\b", each.text, re.IGNORECASE) for each in line.walk())


def _read_hands(heading: Heading, clauses: Clauses, *, is_needed: bool) -> None:
    listed = heading.hands
    if not listed and is_needed:
        listed = [(name, Line(0, name), 0, None) for name in _USUAL_HANDS.split(", ")]
    for name, line, start, end in listed:
        clauses.names.line = line
        holds = clauses.condition(parse(line, "condition", start, end))
        if not holds.reads <= {*OWN_DICE, "size", "some-faces"}:
            raise line.fault("A hand can depend on nothing but its own dice.", start)
        clauses.names.hands.append((name, holds))


def _reads(steps: Iterable[Step], wagers: list[WagerLine]) -> set[str]:
    """What the rules look at, of anyone's."""
    of_wagers = {read for each in wagers for _, holds in each.payouts.cases for read in holds.reads}
    return of_anyone(of_wagers.union(*(step.reads for step in steps)))


def _narration_reads(steps: Iterable[Step]) -> set[str]:
    return of_anyone(read for step in steps for each in step.wordings if each.when for read in each.when.reads)


def _total_decides(heading: Heading, steps: tuple[Step, ...]) -> bool:
    """Whether the total, and not a count, says how a seat stands.

    Against the House, a count that is only ever compared with the total, as a point is, is no score.
    """
    tests = [step.subject.reads for step in steps]
    tests += (step.unless.reads for step in steps if isinstance(step, Jump) and step.unless)
    on_counts = (reads for reads in tests if any(read.startswith("count") for read in reads))
    return heading.kind is Kind.HOUSE and all("total" in reads for reads in on_counts)


def _narrate(heading: Heading, clauses: Clauses, steps: tuple[Step, ...], reads: set[str]) -> WordingWriter:
    """Completes the narration of every step, and refuses whatever would give away a secret die."""
    worth = "hand" if clauses.names.hands and "rank" in reads else "total" if "total" in reads else ""
    wordings = WordingWriter(heading, clauses.names, worth)
    _choose_score(wordings, heading, clauses, steps)
    secrets = secrecy.secrets_before(steps)
    for place, step in enumerate(steps):
        secret = secrets.get(place, secrecy.Secret())
        secrecy.check_rules(step, secret)
        if wordings.score is None:
            step.wordings = [each for each in step.wordings if each.line != "standings"]
        wordings.complete(step, secrecy.after(step, secret))
    return wordings


def _choose_score(wordings: WordingWriter, heading: Heading, clauses: Clauses, steps: tuple[Step, ...]) -> None:
    """Picks what the board shows for a seat: what decides the pot, or else the total or the first banked count."""
    measure = clauses.ranked_by
    is_total = measure is None or (measure.data == "total" and measure.children[0] is None)
    counts = [name for name in clauses.names.own if name not in clauses.names.wagered]
    if measure is not None and measure.data == "feature" and measure.children[0].type in ("HAND", "RANK"):
        wordings.score, wordings.score_is_worth = wordings.spoken_hand(), True
    elif is_total and (measure is not None or not counts or _total_decides(heading, steps)):
        wordings.score = wordings.spoken_total(is_final=True) if wordings.worth == "total" else None
        wordings.score_is_worth = True
    elif measure is None:
        scores = [clauses.names.number(clauses.names.spelled(name)[1]) for name in counts]
        at_risk = unbanked(steps)
        wordings.score = next((each for each in scores if not each.reads & at_risk), scores[0])
    elif measure.data in ("counter", "total", "feature", "face_count"):
        wordings.score = clauses.values.number_from(measure)


def _mark_throws(steps: tuple[Step, ...], reads: set[str]) -> None:
    """Marks the throws of which the rules need only the sum, or not the order."""
    moves_dice = any(isinstance(step, Remove | Take | PickUp) or rolls_again(step) for step in steps)
    for step in steps:
        if isinstance(step, Roll):
            step.any_order = not reads & {"order", "last"}
            step.sum_will_do = not (moves_dice or step.secret or reads & {"faces", "order", "size", "picked"})


def _actions(steps: tuple[Step, ...]) -> tuple[Action, ...]:
    by_name: dict[str, Action] = {}
    menus = [step for step in steps if isinstance(step, Menu)]
    for menu in menus:
        for action in (offer.action for offer in menu.offers):
            if by_name.setdefault(action.name, action).numbers != action.numbers:
                raise menu.line.fault(f"Another choice called {action.name} takes something else after it.")
    betting = BETTING if any(isinstance(step, Betting) for step in steps) else ()
    if both := {word for action in betting for word in action.words} & {w for a in by_name.values() for w in a.words}:
        raise menus[0].line.fault(f'"{min(both)}" belongs to the betting round, so a choice needs another name.')
    return (*by_name.values(), *betting)


def _skills(heading: Heading, words: list[str], rules: Rules) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rules[word] if isinstance(heading.rules.get(word), Name) else word for word in words))
