"""Puts the table's events into words, in the campaign's theme and for its target."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from gm_tools.campaign.records import Note, Round
from gm_tools.engine.requests import PAUSE, Event, Seat
from gm_tools.errors import Refusal
from gm_tools.games.shelf import Shelf
from gm_tools.narration import theme_files
from gm_tools.narration.narrator import Narrator
from gm_tools.narration.rota import Occasion
from gm_tools.narration.spans import Line
from gm_tools.narration.targets import TARGETS, Target
from gm_tools.narration.themes import Theme
from gm_tools.table import asking, insight, tells
from gm_tools.table.report import Telling
from gm_tools.table.retelling import Retelling
from gm_tools.table.table import Table


class LinesUsed(Note, frozen=True):
    """How often each line that is no game's event has been said since a round was dealt, under the table's name."""

    round: int = 0
    uses: Mapping[str, int] = {}


class Announcer:
    """`target_for_now` is the present request's own target, if any. `tells_alone` is from that request too."""

    def __init__(self, table: Table, read_file: Callable[[str], str]) -> None:
        self._table, self._read_file = table, read_file
        self.target_for_now: str | None = None
        self.tells_alone = False
        self.retelling = Retelling()
        # With each theme, the games that it was checked against.
        self._themes: dict[str, tuple[Theme, Shelf]] = {}

    @property
    def target_name(self) -> str:
        return self.target_for_now or self._table.settings.target

    @property
    def target(self) -> Target:
        return TARGETS[self.target_name]

    def load_theme(self, name: str, *, is_new: bool = True) -> None:
        games = self._table.games
        self._themes[name] = theme_files.load(name, self._read_file, games, is_new=is_new), games

    def theme(self) -> Theme:
        """A theme file that has gone missing or bad must not stop the game."""
        name = self._table.settings.theme
        if name not in self._themes or self._themes[name][1] is not self._table.games:
            try:
                self.load_theme(name, is_new=False)
            except Refusal as refusal:
                self._themes[name] = Theme(), self._table.games
                self._table.report.note(f"{refusal} The tavern theme is used until you /set theme again.")
        return self._themes[name][0]

    def narrator(self, theme: Theme | None = None) -> Narrator:
        table = self._table
        theme = theme or self.theme()
        return Narrator(theme, table.bank.currency, table.roster.name, table.bets.entrant, self.target, table.games)

    def plain(self, wording: str, /, **facts: object) -> str:
        return self.narrator().plain(self._table.bets.seating.game, wording, **facts)

    def count_lines(self) -> None:
        """Gives an occasion to each telling of the report that has none. What is whispered is counted apart."""
        campaign, tellings = self._table.campaign, self._table.report.tellings
        if not (uncounted := [(place, each) for place, each in enumerate(tellings) if each.variant is None]):
            return
        narrator = self.narrator()
        for place, telling in uncounted:
            event, table = telling.event, telling.table or campaign.table
            if narrator.wordings(telling.game, event.line)[1:]:
                with campaign.at(table):
                    number = campaign.get(Round).number
                used, key = campaign.get(LinesUsed, table), f"{event.line} {event.to or ''}".strip()
                uses = used.uses if used.round == number else {}
                campaign.put(LinesUsed(number, {**uses, key: uses.get(key, 0) + 1}), table)
                tellings[place] = replace(telling, variant=Occasion(number, uses.get(key, 0)))

    def public(self, tellings: Iterable[Telling]) -> list[Line | None]:
        """None stands for a pause."""
        narrator = self.narrator()
        lines = [None if each.event is PAUSE else _line(narrator, each) for each in tellings if each.event.to is None]
        return [line for line in lines if line != ()]

    def secrets(self, tellings: Iterable[Telling]) -> dict[Seat, list[Line]]:
        lines: dict[Seat, list[Line]] = {}
        for telling in tellings:
            if telling.event.to is not None and not self._table.roster[telling.event.to].style:
                lines.setdefault(telling.event.to, []).append(_line(self.narrator(), telling))
        return lines

    def open_secrets(self) -> dict[Seat, list[Line]]:
        """The secret dice of those still in the current table's round, and what characters have found out."""
        tellings = []
        if self._table.dealer.waits():
            run = self._table.dealer.run
            tellings = [each for each in run.tellings(run.checkpoint.events) if each.event.to in run.round.still_in]
        return self.secrets((*tellings, *(Telling("", event, 0) for event in self._found_out())))

    def _found_out(self) -> list[Event]:
        """It is kept for as long as someone could be accused over it, or until its holder plays at another table."""
        table, progress = self._table, self._table.dealer.progress
        is_current = progress.open or progress.may_reopen
        cheats = (*(table.cheats.of_round() if is_current else ()), *table.cheats.of_round(is_next=True))
        seen = dict.fromkeys((seat, cheat.who) for cheat in cheats for seat in cheat.noticed)
        events = [Event("you-notice", {"who": who}, to=seat) for seat, who in seen]
        events += (*insight.whispers(table), *tells.whispers(table)) if is_current else ()
        return [each for each in events if each.to and table.where_staked(each.to) in (None, table.campaign.table)]

    def advice(self, seat: Seat) -> list[Line]:
        """For the view of the player whose turn it is. It is no whisper, and is gone when the turn is."""
        return [_line(self.narrator(), telling) for telling in asking.advice(self._table, seat)]

    def addressee(self, seat: Seat) -> str:
        """The name to which this player's whispers go."""
        player = self._table.roster[seat]
        return self.target.address((player.name, *player.aliases))


def _line(narrator: Narrator, telling: Telling) -> Line:
    return narrator.line(telling.game, telling.event.line, telling.event.facts, telling.variant or 0)
