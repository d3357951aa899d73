"""Hands the table what people say, and that they have come, gone or changed their names."""

import time

from msgspec.structs import replace

from gm_tools.app.requests import Away, Input, Renamed, Spoken, User
from gm_tools.campaign.records import Account
from gm_tools.hosts.irc import guests, patter
from gm_tools.hosts.irc.people import People, mask_of, nick_of
from gm_tools.hosts.irc.voice import Voice
from gm_tools.hosts.live.remote import Remote, asks_for_help
from gm_tools.hosts.live.source import Sender, SourcesHub

GREETING_SECONDS = 20
# About one line of IRC.
LONGEST_ANSWER_ALOUD = 350


class Ears:
    """Used under the hub's lock."""

    def __init__(self, hub: SourcesHub, people: People, voice: Voice) -> None:
        self._hub, self._people, self._voice = hub, people, voice
        self._remote = Remote(hub)
        self._greeted: dict[str, float] = {}
        # A guest's old key by their new one, while the change cannot be saved, as on a full disk.
        self._unsaved: dict[str, str] = {}

    def hear(self, user: User, said: str, *, is_private: bool) -> None:
        if not (text := patter.addressed(said, self._voice.nick)):
            return
        if old := self._unsaved.pop(user.account, ""):
            self._move_player(old, user)
        if is_private:
            self._voice.lift_block(user)
        if asks_for_help(text) and not user.is_gm:
            self._voice.tell(user, patter.help_lines(self._hub.app, self._voice.nick), is_reply=is_private)
            return
        if is_private and (user.is_gm or text.split()[0].lower() in self._hub.app.view(user, {}).verbs):
            text = "!" + text.lstrip("!/")
        if not self._take(user, text, is_private) and (is_private or patter.is_hail(said, self._voice.nick)):
            self.greet(user, is_reply=is_private)

    def greet(self, user: User, *, is_reply: bool = False) -> None:
        """Not twice in a short while, which also keeps the dealer from chatting with another bot for ever."""
        now = time.monotonic()
        self._greeted = {key: then for key, then in self._greeted.items() if then > now - GREETING_SECONDS}
        if user.account not in self._greeted:
            self._greeted[user.account] = now
            self._voice.tell(user, patter.welcome(self._hub.app, user), is_reply=is_reply)

    def notice(self, before: User | None, now: User | None) -> None:
        """A guest's player follows them to a new nick, or to their account. An account's never leaves it."""
        if before and now and mask_of(before.account) and before.account != now.account:
            self._move_player(self._unsaved.pop(before.account, before.account), now)
            self._voice.redirect(before, now)
        if before and now and before.name != now.name:
            self._say_who_they_play(now)
        if before and before.account not in self._people.present and self._has_player(before):
            self._send(before, Away(True))
        if now and not self._has_player(now) and (old := self._left_under_another_nick(now)):
            self._move_player(old, now)
        if now and self._has_player(now) and (not before or before.account != now.account):
            self._send(now, Away(False))
        if now and not before:
            self._voice.whisper_again(now)

    def call_the_roll(self) -> None:
        """Some may have left while the dealer was not there to see it."""
        ties = self._hub.app.table.campaign.all(Account)
        here = {ties[key].seat for key in self._people.present if key in ties}
        for key, tie in [*ties.items()]:
            if (
                self._people.is_of_this_network(key)
                and tie.seat not in here
                and self._hub.app.table.where_staked(tie.seat)
            ):
                self._send(User(key, "", is_invited=False), Away(True))

    def _take(self, user: User, text: str, is_private: bool) -> bool:
        """False if it was only talk."""
        present, longest = self._people.present, None if user.is_gm else LONGEST_ANSWER_ALOUD
        table, is_new = self._hub.app.table, not self._has_player(user)
        selves = guests.other_selves(table, self._people, user) if table.settings.admits_all else ()
        speaker = replace(user, other_selves=selves)
        outcome = self._remote.take(speaker, Spoken(text), present, is_private=is_private, longest_aloud=longest)
        if outcome.is_of_a_flood:
            return True
        if selves and is_new and (outcome.refusal or self._has_player(user)):
            self._voice.tell(user, patter.no_second_welcome(nick_of(selves[0])), is_reply=is_private)
        if outcome.refusal:
            self._voice.tell(user, patter.as_lines(outcome.refusal), is_reply=is_private)
            return True
        for gm in present.values():
            if gm.is_gm and outcome.notes and (gm is user or is_private):
                self._voice.tell(gm, patter.as_lines(*outcome.notes), is_reply=True)
        if outcome.aside:
            self._voice.tell(user, outcome.aside, is_reply=is_private)
        return outcome.reply is not None

    def _move_player(self, old_key: str, user: User) -> None:
        if old_key in self._hub.app.table.campaign.all(Account) and not self._send(user, Renamed(old_key)):
            self._unsaved[user.account] = old_key

    def _say_who_they_play(self, user: User) -> None:
        """Their client no longer alerts them when their turn is called."""
        table = self._hub.app.table
        if tie := table.campaign.all(Account).get(user.account):
            name = table.roster.name(tie.seat)
            if name.lower() != user.name.lower():
                self._voice.tell(user, patter.same_player(name))

    def _left_under_another_nick(self, guest: User) -> str:
        """The key of one who went as Mira_afk, and is back as Mira or Mira_ from the same user name and host."""
        table, mask = self._hub.app.table, mask_of(guest.account)
        seat = table.roster.exactly(guest.name) or table.roster.exactly(guest.name.rstrip("_"))
        if not mask or seat is None:
            return ""
        theirs = (key for key, tie in table.campaign.all(Account).items() if tie.seat == seat and mask_of(key) == mask)
        return next(
            (key for key in theirs if self._people.is_of_this_network(key) and key not in self._people.present), ""
        )

    def _has_player(self, user: User) -> bool:
        return user.account in self._hub.app.table.campaign.all(Account)

    def _send(self, user: User, given: Input) -> bool:
        """False if it was refused."""
        reply = self._hub.answer_safely(given, Sender(user, self._people.present), by_itself=True)
        self._hub.deliver_news(reply)
        return not reply.refusal
