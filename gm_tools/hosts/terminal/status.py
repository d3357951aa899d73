"""The status line: what the GM needs at a glance, cut down to the width of the window."""

from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from gm_tools.app.standing import Standing
from gm_tools.engine.judging import WINNER
from gm_tools.hosts.hub import Hub
from gm_tools.table.wording import owed
from gm_tools.text import counted, harmless

_GAP = " │ "
_NAME_WIDTH = 18


class Field(NamedTuple):
    """In a squeeze, the fields of least `worth` are the first to turn `brief`, and then to go."""

    worth: int
    full: str
    brief: str = ""


def fields(hub: Hub) -> list[Field]:
    standing = hub.app.standing()
    if standing.game:
        found = [Field(1, standing.title, min(standing.title, standing.game, key=len)), _turn(standing)]
    else:
        found = [Field(1, hub.file.path.stem), Field(6, "/play GAME opens a table, /games lists them", "/play")]
    if standing.has_other_tables:
        found.insert(0, Field(5, f"at {standing.table}"))
    if standing.pot:
        found.append(Field(2, f"pot {standing.pot}" if standing.is_for_a_pot else f"{standing.pot} staked"))
    if parts := len(hub.copier.outbox.waiting):
        found.append(Field(5, f"{counted(parts, 'part')} left: Enter copies the next", f"Enter: {parts} more"))
    if seats := hub.copier.unsent_whispers():
        names = ", ".join(map(hub.app.table.roster.name, seats))
        found.append(Field(4, f"/w whispers to {names}", f"/w: {len(seats)} unsent"))
    if standing.is_rigged:
        found.append(Field(3, "RIGGED"))
    if applicants := standing.applicants:
        found.append(Field(5, f"/admit lets in {', '.join(applicants)}", f"/admit: {len(applicants)}"))
    if standing.doubted is not None:
        answers = f"/count{' NAME' if standing.doubted > 1 else ''} or /skip"
        found.append(Field(7, f"chat is held: {answers}", answers))
    found += (Field(3, source.label, source.brief) for source in hub.sources.values())
    if hub.sources and not standing.awaited and hub.app.next_wake():
        found.append(Field(4, "the deal comes by itself", "timed deal"))
    return found


def _turn(standing: Standing) -> Field:
    if standing.is_paused:
        return Field(6, "paused: Enter goes on, /step all runs to the end", "paused: Enter")
    if not standing.awaited:
        if standing.bets:
            return Field(6, f"{counted(standing.bets, 'bet')} in: /deal starts the round", "/deal")
        if standing.may_repeat:
            return Field(6, "/again repeats the bets, /bet takes new ones", "/again or /bet")
        return Field(6, "/bet NAME AMOUNT takes a bet", "/bet")
    first = standing.awaited[0]
    if first.options == [WINNER.name]:
        return Field(6, "/winner NAME hands over the pot", "/winner")
    labels = first.labels or [f"roll {owed(first.dice)}"]
    full, brief = f"{first.who}: {' / '.join(labels)}", f"{_cropped(first.who, _NAME_WIDTH)}: {'/'.join(labels)}"
    if others := len({other.who for other in standing.awaited}) - 1:
        return Field(6, f"{full}, and {others} more to roll", f"{brief} (+{others})")
    return Field(6, full, brief)


def fitted(found: list[Field], width: int) -> str:
    texts = {field: field.full for field in found}

    def line() -> str:
        return harmless(f" {_GAP.join(filter(None, texts.values()))}")

    by_worth = sorted(found)
    cuts = [(field, field.brief) for field in by_worth if field.brief] + [(field, "") for field in by_worth[:-1]]
    for field, shorter in cuts:
        if get_cwidth(line()) > width:
            texts[field] = shorter
    return _cropped(line(), width)


def _cropped(text: str, width: int) -> str:
    if get_cwidth(text) <= width:
        return text
    while text and get_cwidth(text) >= width:
        text = text[:-1]
    return f"{text}…"
