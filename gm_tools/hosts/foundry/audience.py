"""A world's users, and what each of them has been shown."""

import time
from collections.abc import Sequence

from gm_tools.app import accounts
from gm_tools.app.requests import User
from gm_tools.app.said import Said
from gm_tools.hosts.foundry import protocol
from gm_tools.hosts.foundry.protocol import Notice, Shown
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.live.suspense import Suspense

HOST = "foundry"


def id_of(user: User) -> str:
    return user.account.removeprefix(f"{HOST}:")


class Audience:
    """`users` has them all by account, but only those who are logged in are shown anything."""

    def __init__(self, hub: SourcesHub) -> None:
        self._hub = hub
        self.users: dict[str, User] = {}
        self._active: list[User] = []
        self._shown: dict[str, Shown] = {}
        self._suspense = Suspense(hub)

    def admit(self, listed: Sequence[protocol.User]) -> None:
        users = [(User(f"{HOST}:{each.id}", each.name, each.character, each.is_gm), each.is_active) for each in listed]
        self.users = {user.account: user for user, _ in users}
        self._active = [user for user, is_active in users if is_active]

    def dismiss(self) -> None:
        """The tab that was showing them the table has gone, and the next has to be sent everything."""
        self.users, self._active, self._shown = {}, [], {}

    def user(self, user_id: str) -> User | None:
        return self.users.get(f"{HOST}:{user_id}")

    def news(self, link: str, told: dict[int, Said], *, is_holding: bool) -> tuple[dict[str, Shown], list[Notice]]:
        """The views that have changed, and the whispers among what was `told`."""
        app, copier, now = self._hub.app, self._hub.copier, time.time()
        self._suspense.follow(told, is_holding=is_holding)
        players = (user for user in self.users.values() if not user.is_gm)
        user_at = {accounts.seat_of(app.table, user, self.users): id_of(user) for user in players}
        before, self._shown, whispers = self._shown, {}, []
        for user in self._active:
            view = self._suspense.shown(user.account, app.view(user, self.users, now=now))
            seated = {sitter.seat: user_at[sitter.seat] for sitter in view.sitters if sitter.seat in user_at}
            self._shown[id_of(user)] = Shown(link, view, seated)
            if view.seat:
                copier.mark_sent(view.seat, view.secrets)
                for said in (said for said in told.values() if said.to == view.seat):
                    copier.outbox.answers.pop(view.seat, None)
                    whispers.append(Notice(id_of(user), "whisper", [*said.lines]))
        return {key: shown for key, shown in self._shown.items() if shown != before.get(key)}, whispers
