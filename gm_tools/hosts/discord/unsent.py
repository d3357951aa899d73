"""Private answers that Discord has yet to take. They are in the campaign, so a kill loses none."""

from collections.abc import Sequence

from gm_tools.app.requests import Noted
from gm_tools.campaign.records import Note
from gm_tools.hosts.live.source import SourcesHub

MOST_LINES = 20


class UnsentAnswers(Note, frozen=True):
    """Lines of markdown, kept under their reader's account."""

    lines: tuple[str, ...] = ()


def waiting(hub: SourcesHub, account: str) -> tuple[str, ...]:
    return hub.app.table.campaign.get(UnsentAnswers, account).lines


def keep(hub: SourcesHub, account: str, lines: Sequence[str]) -> None:
    _store(hub, account, (*waiting(hub, account), *lines)[-MOST_LINES:])


def drop(hub: SourcesHub, account: str, sent: Sequence[str]) -> None:
    _store(hub, account, tuple(line for line in waiting(hub, account) if line not in sent))


def _store(hub: SourcesHub, account: str, lines: tuple[str, ...]) -> None:
    if lines != waiting(hub, account):
        hub.answer_safely(Noted(UnsentAnswers, account, UnsentAnswers(lines) if lines else None))
