"""What one user has at a table: their secrets, their money and their own buttons. Used under the hub's lock."""

from collections.abc import Iterable, Sequence

from gm_tools.app.requests import User
from gm_tools.app.views.shared import SharedButton
from gm_tools.commands.purses import holdings, standing
from gm_tools.errors import Refusal
from gm_tools.hosts.discord import wording
from gm_tools.hosts.discord.channels import Channels
from gm_tools.hosts.discord.screens import Answer, Controls, id_of
from gm_tools.hosts.live.source import SourcesHub

_OUT_OF_DATE = "The table has moved on since that button was shown, so it did nothing. Type /table for fresh ones."


class Seats:
    """It remembers the buttons that each user was last shown, and the requests that the GM has been told of."""

    def __init__(self, hub: SourcesHub, channels: Channels) -> None:
        self._hub, self._channels = hub, channels
        self._last_shown: dict[str, tuple[SharedButton, ...]] = {}
        self._announced: set[str] = set()

    def as_shown(self, user: User, channel: int, pressed: str) -> SharedButton:
        """The button as it was last shown. This alone needs no lock, so that a form opens without a wait."""
        shared = [offer for draft in self._channels.drafts.get(channel, ()) for offer in draft.controls.moves]
        return _chosen(user, (*shared, *self._last_shown.get(user.account, ())), pressed)

    def as_it_stands(self, user: User, table: str, pressed: str) -> SharedButton:
        own = self._controls(user, table)
        return _chosen(user, (*self._channels.view(table).buttons, *own.moves, *own.extras), pressed)

    def show(self, user: User, table: str) -> Answer:
        view, lines = self._hub.app.view(user, {}, table), []
        if view.seat:
            self._hub.copier.mark_sent(view.seat, view.secrets)
            lines = [standing(self._hub.app.table, view.seat), *holdings(self._hub.app.table, view.seat)]
        status = wording.with_the_gms_commands(view.status)
        return Answer([*wording.rendered(view.secrets), *wording.escaped(*lines), *status], self.offer(user, table))

    def offer(self, user: User, table: str) -> Controls:
        """The user's own buttons, which they are about to be shown."""
        controls = self._controls(user, table)
        self._last_shown[user.account] = (*controls.moves, *controls.extras)
        return controls

    def news_for_the_gm(self, gm: User, notes: Sequence[str]) -> Answer:
        """A reply's notes, with buttons for what has come up for a yes or no. A GM who admits all hears only that."""
        part = self._hub.app.view(gm, {}).gm if notes or self._announced else None
        requests = part.requests if part else []
        new = [each for each in requests if each.text not in self._announced]
        self._announced = {each.text for each in requests}
        answers = tuple(SharedButton(button) for each in new for button in each.answers)
        self._last_shown[gm.account] = (*self._last_shown.get(gm.account, ()), *answers)
        told = [each.text for each in new] if self._hub.app.table.settings.admits_all else notes
        return Answer(wording.for_the_gm(told), Controls(answers))

    def _controls(self, user: User, table: str) -> Controls:
        """Where the round's message has the same button, it is that one, which stays in date for longer."""
        view, shared = self._hub.app.view(user, {}, table), self._channels.view(table)
        admitting = (button for each in view.gm.requests for button in each.answers) if view.gm else ()
        public = {offer.button.line: offer for offer in shared.buttons if _may_press(user, offer)}
        moves = {line: offer for line, offer in public.items() if offer.whose}
        for button in (*view.buttons, *admitting):
            moves[button.line] = public.get(button.line, SharedButton(button))
        extras = view.extras if view.seat or user.is_gm else shared.for_onlookers
        return Controls(tuple(moves.values()), extras=tuple(map(SharedButton, extras)))


def _may_press(user: User, offer: SharedButton) -> bool:
    return not offer.whose or user.is_gm or user.account in offer.accounts


def _chosen(user: User, offers: Iterable[SharedButton], pressed: str) -> SharedButton:
    if (offer := next((each for each in offers if id_of(each) == pressed), None)) is None:
        raise Refusal(_OUT_OF_DATE)
    if not _may_press(user, offer):
        raise Refusal(f"Not so fast! That button is for {offer.whose}.")
    return offer
