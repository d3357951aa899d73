"""Tries out a rule sheet: what is wrong with it, who has the edge, and how long a round takes."""

from collections.abc import Iterator, Mapping
from statistics import median

from msgspec import Struct, field

from gm_tools.analysis import evaluator
from gm_tools.analysis.any_game import deal_of
from gm_tools.analysis.figures import Figure, Odds, Setup
from gm_tools.analysis.positions import Budget, OutOfReach
from gm_tools.analysis.search import Search
from gm_tools.analysis.sheet_check import flow
from gm_tools.analysis.sheet_check.flow import quoting
from gm_tools.analysis.sheet_check.trials import Trial, Trials, table_sizes
from gm_tools.analysis.summary import edge_line, percent, table_of
from gm_tools.engine.deal import Bet
from gm_tools.engine.game import Game, Kind
from gm_tools.engine.house_rules import Multipliers
from gm_tools.engine.requests import HOUSE, CalledOff, Seat
from gm_tools.engine.run import Run
from gm_tools.sheets.lines import Line, read_lines
from gm_tools.sheets.machine import Program
from gm_tools.sheets.score_steps import PutOut, Settle, Win
from gm_tools.text import counted, listed

# The work of random play, and as much again for a search of every way that the dice can fall.
_WORK, _QUICK_WORK = 50_000, 9_000
# An edge is lopsided from here: the House's, the players', and that of one seat at a pot.
_HOUSE_EDGE, _PLAYERS_EDGE, _SEAT_EDGE = 0.25, 0.02, 0.15
# An ending must fail to come in so many rounds, or so many for each number of a wager, before that is told.
_ENOUGH_ROUNDS = 30
_LONG_ROUND = 300
_MOST_NUMBERS_LISTED = 8


class Findings(Struct):
    """What a check found.

    `faults` should keep a game from the table, and `warnings` need not. Each quotes its line of the sheet.
    """

    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        """All of it, as lines for the GM."""
        found = [*self.faults, *(f"Warning: {warning}" for warning in self.warnings), *self.figures]
        return [line for each in found for line in each.splitlines()]


def report(game: Game, *, quick: bool = False) -> Findings:
    """Checks a game.

    `game` is made from a sheet. A `quick` report plays fewer rounds, and does not look for lines that none met.
    """
    program = game.play
    assert isinstance(program, Program)
    found = Findings([*flow.closed_loops(program), *flow.lines_out_of_reach(program)])
    if found.faults:
        return found
    trials, work = Trials(game, program), _QUICK_WORK if quick else _WORK
    trials.play_at_random(work)
    found.faults += flow.endless_rounds(program, trials.rounds)
    if found.faults:
        return found
    if game.actions and not quick:
        trials.play_sensibly(work // 2)
    ended = [trial for trial in trials.rounds if not trial.cut_short]
    if game.kind is Kind.POT:
        found.faults += _undecided_pot(game, program, ended)
    elif game.has_runners:
        if not any(net < 0 for trial in ended for who, net in trial.nets.items() if who != HOUSE):
            why = 'No runner ever loses. End with a line such as "the highest total wins".'
            found.faults.append(quoting(_deciding_line(game, program), why))
    else:
        _judge_bets(game, program, ended, work, found)
    if not quick:
        found.warnings += flow.lines_never_played(program, trials.trace, len(trials.rounds))
    if not found.faults:
        if not game.is_judged:
            _add_length(game, ended, found)
        _add_odds(game, program, found, quick=quick)
    return found


def _title(game: Game) -> Line:
    return read_lines(game.sheet)[0]


def _deciding_line(game: Game, program: Program) -> Line:
    """The last line that can make a winner, or else the title."""
    lines = [step.line for step in program.steps if isinstance(step, Win | PutOut | Settle)]
    return ([line for line in lines if "win" in line.words] or lines or [_title(game)])[-1]


def _undecided_pot(game: Game, program: Program, ended: list[Trial]) -> Iterator[str]:
    fix = 'End with a line such as "the highest total wins".'
    if game.is_judged:
        return
    if not any(isinstance(step, Win | PutOut) for step in program.steps):
        yield quoting(_title(game), f'Nobody wins the pot, because no line says "wins" or "is out". {fix}')
    elif len(ended) >= _ENOUGH_ROUNDS and not any(trial.is_decided for trial in ended):
        why = f"Nobody wins the pot: everyone shared it in each of {len(ended):,} rounds."
        yield quoting(_deciding_line(game, program), f"{why} The players must differ in what decides it. {fix}")


def _every_net(run: Run, work: int) -> Mapping[Seat, list[float]] | None:
    """All that each seat can end with, if there are few enough ways for the dice to fall."""
    try:
        so_far = run.net()
        return {who: [so_far[who] + net for net in nets] for who, nets in Search(Budget(work)).future(run, ()).items()}
    except (OutOfReach, CalledOff):
        return None


def _judge_bets(game: Game, program: Program, ended: list[Trial], work: int, found: Findings) -> None:
    """Finds the bets that cannot win or cannot lose.

    What no trial met is a fault if a search bears that out, and otherwise it may only be rare.
    """
    deal = deal_of(game, Setup(game.rules(), table_sizes(game)[0]))
    bets = deal.bets if game.wagers else deal.bets[:1]
    nets: dict[Bet, set[float]] = {
        bet: {trial.nets[who] for trial in ended for who in ([bet.who] if bet.wager else range(1, trial.players + 1))}
        for bet in bets
    }
    if all(min(each, default=0) < 0 < max(each, default=0) for each in nets.values()):
        return
    if exact := _every_net(Run(game, deal), work):
        nets = {bet: {*nets[bet], *exact[bet.who]} for bet in bets}
    is_sure = bool(exact) or not (game.wagers or any(isinstance(step, Settle) for step in program.steps))
    for name in dict.fromkeys(bet.wager for bet in bets):
        own = [bet for bet in bets if bet.wager == name]
        for outcome, sign in (("win", 1), ("lose", -1)):
            if never := [bet for bet in own if not any(net * sign > 0 for net in nets[bet])]:
                what = f"cannot {outcome}" if is_sure else f"did not {outcome} once in {len(ended):,} rounds"
                finding = _bad_bet(game, program, never, what, is_all=never == own, cannot_win=sign > 0)
                if is_sure or len(ended) >= _ENOUGH_ROUNDS * len(own):
                    (found.faults if is_sure else found.warnings).append(finding)
                break


def _bad_bet(game: Game, program: Program, bets: list[Bet], what: str, *, is_all: bool, cannot_win: bool) -> str:
    if not (wager := bets[0].wager):
        example = "if the total is 8 or more: they win" if cannot_win else "if the total is under 8: they lose"
        fix = f'A turn needs a line that these dice can meet, such as "{example}".'
        return quoting(_deciding_line(game, program), f"A player {what}. {fix}")
    line, numbers = program.wagers[wager].line, [str(bet.number) for bet in bets]
    if not is_all:
        which = numbers if len(numbers) <= _MOST_NUMBERS_LISTED else [*numbers[:_MOST_NUMBERS_LISTED], "more"]
        return quoting(line, f"On {listed(which)}, this wager {what}. Narrow the numbers in its brackets.")
    fix = "can meet, and a payout above x1" if cannot_win else "sometimes miss"
    return quoting(line, f"This wager {what}. Give it a condition that the House's dice {fix}.")


def _add_length(game: Game, ended: list[Trial], found: Findings) -> None:
    players = table_sizes(game)[0]
    if not (lengths := [trial.length for trial in ended if trial.is_fair and trial.players == players]):
        return
    usual, table = round(median(lengths)), "" if game.wagers else f" with {counted(players, 'player')}"
    span = f", and took from {min(lengths):,} to {max(lengths):,}" if min(lengths) < max(lengths) else ""
    what = "roll" if usual == 1 else "rolls and choices" if game.actions else "rolls"
    found.figures.append(f"A round{table} takes {'about ' if span else ''}{usual:,} {what}{span}.")
    if usual > _LONG_ROUND:
        found.warnings.append(quoting(_title(game), "A round is very long. A lower target would shorten it."))


def _add_odds(game: Game, program: Program, found: Findings, *, quick: bool) -> None:
    sizes = table_sizes(game)
    for players in sizes[: 2 if game.kind is Kind.POT and not quick else 1]:
        odds = evaluator(game).before(game, Setup(game.rules(), players, at_a_glance=quick))
        if game.kind is Kind.POT and not quick:
            found.figures.append(f"With {counted(players, 'player')}:")
        found.figures += [*([] if quick else table_of(game, odds)), edge_line(game, odds, players)]
        if players == sizes[0]:
            found.warnings += _lopsided(game, program, odds)
    if odds.basis and not quick:
        found.figures.append(odds.basis)


def _lopsided(game: Game, program: Program, odds: Odds) -> Iterator[str]:
    for figure in odds.figures[:1] if game.is_even else odds.figures:
        gain, payouts = figure.returns - 1, sum(isinstance(rule, Multipliers) for rule in game.own_rules.values())
        # Of several payouts against the House, no one is to blame.
        line = _title(game) if payouts > 1 else _deciding_line(game, program)
        line = program.wagers[figure.name].line if program.wagers else line
        if game.kind is Kind.POT:
            if gain - 2 * figure.margin > _SEAT_EDGE:
                why = f"The seats are lopsided: {figure.name} gains {percent(gain)} of an ante each round."
                yield quoting(_title(game), f"{why} Let everyone have as many turns, and roll before anyone wins.")
        elif gain - 2 * figure.margin > _PLAYERS_EDGE:
            why = f"The edge is lopsided: the House loses {percent(gain)} of each bet."
            yield quoting(line, f"{why} {_fairer(figure, 'Lower')}")
        elif -gain - 2 * figure.margin > _HOUSE_EDGE and not odds.is_by_habit:
            why = f"The edge is lopsided: the House keeps {percent(-gain)} of each bet."
            yield quoting(line, f"{why} {_fairer(figure, 'Raise')}")


def _fairer(figure: Figure, verb: str) -> str:
    fair = figure.fair.partition("=")[2]
    return f"It would be fair at x{fair.replace('/', ', x')}." if fair else f"{verb} the payout to even it out."
