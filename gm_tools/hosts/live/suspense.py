"""The table as it is shown while the ending of its round is held back."""

from msgspec.structs import replace

from gm_tools.app.said import RECENT_LINES, Said
from gm_tools.app.views import Button, View
from gm_tools.app.views.earlier import places_at_pause
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.narration.board import Place

# The host acts on this itself, since for the engine the round is over.
SKIP = Button("Skip to the end", "step all", group="round")


class Suspense:
    """Remembers the last view of each user from before the ending, because the engine knows only how things ended."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub = hub
        self._before: dict[tuple[str, str], View] = {}
        self._told: list[Said] = []
        self._is_holding = False

    def follow(self, taken: dict[int, Said], *, is_holding: bool) -> None:
        """Takes note of what a `Feed` has given out. What it holds back is the rest of the last of that."""
        self._is_holding = is_holding
        for said in taken.values():
            if said.to is None:
                self._told = [*self._told, said] if said.goes_on else [said]

    def shown(self, account: str, view: View) -> View:
        key = account, view.table
        if not self._is_held(view):
            self._before[key] = view
            return view
        before = self._before.get(key)
        in_play = before if before and (before.round, before.phase) == (view.round, "play") else None
        money = {sitter.seat: sitter.money for sitter in before.sitters} if before else {}
        told = (line for said in self._told for line in said.lines)
        return replace(
            view,
            phase="play",
            status="Wait for it...",
            pot=before.pot if before else "",
            middle=in_play.middle if in_play else "",
            seconds_left=None,
            sitters=[
                replace(each, money=money.get(each.seat, ""), next_bets=(), result="", has_won=False)
                for each in view.sitters
            ],
            places=self._places(view) or (in_play.places if in_play else []),
            narration=[*(in_play.narration if in_play else ()), *told][-RECENT_LINES:],
            secrets=in_play.secrets if in_play else [],
            buttons=[SKIP] if view.gm else [],
            extras=view.extras if view.gm else [],
        )

    def _places(self, view: View) -> list[Place]:
        """As they were at the end of the latest scene that has been told."""
        app = self._hub.app
        ahead = next(said.pauses_ahead for said in reversed(self._told) if said.table == view.table)
        with app.table.campaign.at(view.table):
            return places_at_pause(app.table, app.announcer, view.seat, ahead)

    def _is_held(self, view: View) -> bool:
        """Not at another table, or once the ending has been undone."""
        is_this_round = any((said.table, said.round) == (view.table, view.round) for said in self._told)
        return self._is_holding and is_this_round and view.phase != "play"
