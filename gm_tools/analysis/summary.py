"""Odds in words, for the GM."""

from collections.abc import Mapping
from math import hypot

from gm_tools.analysis.figures import Figure, Odds
from gm_tools.engine.game import Game, Kind
from gm_tools.text import columns, counted

_NEGLIGIBLE, _ROUGH, _VAGUE = 0.0005, 0.002, 0.02


def percent(share: float) -> str:
    return f"{abs(share) if abs(share) < _NEGLIGIBLE else share:.1%}"


def _label(figure: Figure) -> str:
    return figure.name.replace("-", " ")


def _edge_cell(gain: float, is_pot: bool) -> str:
    """A gain as a cell of the table. A pot's players play each other, so theirs is the edge that is shown."""
    if is_pot or abs(gain) < _NEGLIGIBLE:
        return f"+{percent(gain)}" if gain >= _NEGLIGIBLE else percent(gain)
    return f"{'player' if gain > 0 else 'House'} {percent(abs(gain))}"


def table_of(game: Game, odds: Odds) -> list[str]:
    is_pot = game.kind is Kind.POT
    rows = [("", "wins", "returns", "edge", "fair at")]
    for figure in odds.figures:
        margin = f" ±{max(figure.margin, 0.0001):.2%}" if figure.margin else ""
        edge = _edge_cell(figure.returns - 1, is_pot)
        cells = percent(figure.chance), percent(figure.returns) + margin, edge, figure.fair
        rows.append((_label(figure), *cells))
    has_fair_rule = any(figure.fair for figure in odds.figures)
    return columns(rows if has_fair_rule else [row[:-1] for row in rows], right_from=1)


def worth_table(loaded: Odds, honest: Odds, names: Mapping[str, str]) -> list[str]:
    """What loaded dice change. `names` replace the labels of some figures."""
    rows = [("", "wins", "returns", "if honest", "worth")]
    for figure, usual in zip(loaded.figures, honest.figures, strict=False):
        margin = hypot(figure.margin, usual.margin)
        worth = _edge_cell(figure.returns - usual.returns, is_pot=True) + (f" ±{margin:.1%}" if margin else "")
        cells = percent(figure.chance), percent(figure.returns), percent(usual.returns), worth
        rows.append((names.get(figure.name) or _label(figure), *cells))
    return columns(rows, right_from=1)


def exactness(margins: list[float]) -> str:
    return "Figures with ± are estimates, within that margin." if any(margins) else "Exact, not sampled."


def edge_line(game: Game, odds: Odds, players: int) -> str:
    """Who has the edge, and how much."""
    if odds.is_by_habit:
        return "The edge depends on how well the game is played."
    best, worst = (pick(odds.figures, key=lambda figure: figure.returns) for pick in (max, min))
    about = "about " if best.margin else ""
    if game.kind is Kind.POT:
        seats = [figure for figure in odds.figures if not figure.is_side_bet]
        best = max(seats, key=lambda figure: figure.returns)
        # The best of several estimates is likely to be a lucky one.
        if best.margin > _VAGUE and best.returns - 1 < 2 * best.margin:
            return "No seat has a clear edge."
        if best.returns - 1 >= _NEGLIGIBLE:
            gain = f"{about}{percent(best.returns - 1)} of an ante"
            return f"With {counted(players, 'player')}, {_label(best)} has the edge: {gain}."
        kept = 1 - sum(figure.returns for figure in seats) / len(seats)
        return f"The House has the edge: {percent(kept)} in rake." if kept >= _NEGLIGIBLE else "No seat has an edge."
    if best.returns - worst.returns < _NEGLIGIBLE:
        return f"{_edge(best, about)} on each bet{'' if game.wagers else ', under best play'}."
    if best.returns < 1:
        span = f"from {percent(1 - best.returns)} on {_label(best)} to {percent(1 - worst.returns)} on {_label(worst)}"
        return f"The House has the edge: {span}."
    return f"{_edge(best, about)} on {_label(best)}. {_edge(worst, about)} on {_label(worst)}."


def _edge(figure: Figure, about: str) -> str:
    gain = figure.returns - 1
    who = "Nobody has" if abs(gain) < _NEGLIGIBLE else "The players have" if gain > 0 else "The House has"
    if abs(gain) < figure.margin:
        return "Nobody has a clear edge" if figure.margin > _VAGUE else "The edge is next to nothing"
    return f"{who} the edge: {about}{abs(gain):.{int(figure.margin < _ROUGH)}%}"
