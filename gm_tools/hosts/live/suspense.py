"""The table as it is shown while the ending of its round is held back."""

from msgspec.structs import replace

from gm_tools.app.said import RECENT_LINES, Said
from gm_tools.app.views import View


class Suspense:
    """Remembers the last view of each user from before the ending, because the engine knows only how things ended."""

    def __init__(self) -> None:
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
        if not (self._is_holding and self._told and self._told[-1].table == view.table):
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
            places=in_play.places if in_play else [],
            narration=[*(in_play.narration if in_play else ()), *told][-RECENT_LINES:],
            secrets=in_play.secrets if in_play else [],
            buttons=[],
            extras=view.extras if view.gm else [],
        )
