"""What the present request has set off so far."""

from itertools import groupby
from typing import Any

from msgspec import Struct

from gm_tools.analysis.figures import Figure
from gm_tools.campaign.records import Rolled
from gm_tools.campaign.store import Campaign
from gm_tools.engine.game import Game
from gm_tools.engine.requests import Event, Move, Seat, tell
from gm_tools.narration.rota import Occasion
from gm_tools.narration.spans import Line


class Telling(Struct, frozen=True):
    """An event that is to be told, the game whose words tell it, and what picks among their wordings.

    `variant` is an occasion, or the place of one wording, or None until the announcer has counted the line.
    `table` is set where it happened at another table than the request's own.
    """

    game: Game | str
    event: Event
    variant: Occasion | int | None = None
    table: str = ""


class Effect(Struct, frozen=True):
    """Something that a host is asked to do, once the request is safely stored."""


class Report:
    """Its lists only grow, and its other fields are replaced whole, so that any part of a request can be rolled back.

    `card` is a rules card. `heard` has the marks of the chat that was read, and `counted` says what came of it.
    `rewound` names an undo or redo. `chat_bets` lists the tables at which a player has bet for themselves.
    `seated_at` is the campaign's mark once an invited user has their seat, before their line is carried out.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.begin()

    def begin(self) -> None:
        self.tellings: list[Telling] = []
        self.notes: list[str] = []
        self.reworded: list[tuple[str, str]] = []
        self.rolls: list[Rolled] = []
        self.moves: list[Move] = []
        self.newcomers: list[Seat] = []
        self.effects: list[Effect] = []
        self.card: list[Line] = []
        self.odds: list[Figure] = []
        self.heard: list[tuple[int, bool]] = []
        self.chat_bets: list[str] = []
        self.tables_moved: frozenset[str] = frozenset()
        self.counted = self.rewound = ""
        self.is_from_chat = False
        self.answers = self.seated_at = 0

    @property
    def wait_changed(self) -> bool:
        """Whether the current table now waits for something else than it did."""
        return self._campaign.table in self.tables_moved

    @wait_changed.setter
    def wait_changed(self, _: bool) -> None:
        if self._campaign.table not in self.tables_moved:
            self.tables_moved |= {self._campaign.table}

    def tell(self, line: str, game: Game | str = "", /, **facts: object) -> None:
        self.add(tell(line, **facts), game)

    def add(self, event: Event, game: Game | str = "") -> None:
        self.tellings.append(Telling(game, event))

    def join_bets(self) -> None:
        """Bets in a row are told in one line, each as it ended up."""
        joined: list[Telling] = []
        for (line, table), run in groupby(self.tellings, key=lambda telling: (telling.event.line, telling.table)):
            tellings = [*run]
            if line in ("bets", "next-bets"):
                bets = {bet.spot: bet for telling in tellings for bet in telling.event.facts["bets"]}
                tellings = [Telling(tellings[0].game, tell(line, bets=(*bets.values(),)), tellings[0].variant, table)]
            joined += tellings
        self.tellings = joined

    def note(self, text: str, *, beside_buttons: str | None = None) -> None:
        """For the GM alone. One who has the table's buttons may get other words, or with "" none."""
        self.notes.append(text)
        if beside_buttons is not None:
            self.reworded.append((text, beside_buttons))

    def mark(self) -> dict[str, Any]:
        return {name: len(value) if type(value) is list else value for name, value in vars(self).items()}

    def roll_back(self, mark: dict[str, Any]) -> None:
        for name, value in vars(self).items():
            if type(value) is list:
                del value[mark[name] :]
            else:
                setattr(self, name, mark[name])
