"""Carries out what a user has typed or pressed, and works out their private answer."""

from gm_tools.app.requests import Spoken, Typed, User
from gm_tools.commands.bet_clauses import UNMARKED
from gm_tools.commands.catalogue import Commands
from gm_tools.errors import Refusal
from gm_tools.hosts.discord import wording
from gm_tools.hosts.discord.channels import Channels
from gm_tools.hosts.discord.screens import MY_SEAT, PICK_GAME, Answer, Command, Controls, Press, Visitor
from gm_tools.hosts.discord.seats import Seats
from gm_tools.hosts.live.remote import Remote, asks_for_help
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.reply import Reply

_TALK = "The dealer nods, and takes that for talk. `/help` says what you can say and press."


class Visits:
    """Used under the hub's lock."""

    def __init__(self, hub: SourcesHub, channels: Channels) -> None:
        self._hub, self._channels, self._remote = hub, channels, Remote(hub)
        self.seats = Seats(hub, channels)

    @property
    def sender(self) -> User | None:
        """The user who has caused the reply that is being passed round, if one of ours has."""
        return self._remote.sender

    def answer(self, user: User, visitor: Visitor, asked: Command | Press) -> Answer:
        if isinstance(asked, Command) and asks_for_help(asked.line) and not user.is_gm:
            return Answer([wording.HELP])
        try:
            table = self._channels.table_in(visitor.channel) or self._open_table(user, visitor)
            if asked == Press(MY_SEAT):
                return self.seats.show(user, table)
            if asked == Press(PICK_GAME):
                return Answer(["What shall it be?"], Controls(games=self._channels.games))
            command = asked if isinstance(asked, Command) else self._command_for(user, table, asked)
            if not command.is_question:
                self._check_is_not_playing_elsewhere(user, table)
            return self._carry_out(user, table, command, echoes=isinstance(asked, Command))
        except Refusal as refusal:
            return Answer(wording.escaped(refusal.message))

    def _open_table(self, user: User, visitor: Visitor) -> str:
        """Anyone may be able to add the bot to a server of their own, so the GM opens the first table in each."""
        is_open_house = self._hub.app.table.settings.admits_all and self._channels.has_table_in_server(visitor.server)
        if not (user.is_gm or is_open_house):
            raise Refusal("There is no table in this channel. The GM can set one up by typing /play here.")
        name = self._channels.open(visitor)
        self._hub.connection_changed()
        self._hub.tell(f"The channel #{visitor.channel_name} on Discord has the table {name}.")
        return name

    def _check_is_not_playing_elsewhere(self, user: User, table: str) -> None:
        """A player's lines go to the table where their stakes are, which is not what they would mean here."""
        seat = self._hub.app.view(user, {}, table).seat
        staked = self._hub.app.table.where_staked(seat) if seat else None
        if staked and staked != table and self._channels.has_channel(staked):
            raise Refusal(f"You have a stake at the table {staked}, in another channel. Finish there first.")

    def _command_for(self, user: User, table: str, press: Press) -> Command:
        first, *rest = self.seats.as_it_stands(user, table, press.id).button.line.split("{}")
        line = first + "".join(field.strip() + after for field, after in zip(press.fields, rest, strict=True))
        return Command(line, is_spoken=bool(press.fields), is_command=True)

    def _carry_out(self, user: User, table: str, command: Command, *, echoes: bool) -> Answer:
        """One who types may be far below the round's message, so `echoes` tells them how the line was taken."""
        refusal, longest = "", 0 if command.is_question else None
        for given in self._readings(user, command):
            outcome = self._remote.take(user, given, table=table, longest_aloud=longest)
            if outcome.refusal == UNMARKED:
                # Nobody says it in jest to a slash command or a form.
                outcome = self._remote.take(user, Spoken(f"/{command.line}"), table=table, longest_aloud=longest)
            refusal = outcome.refusal or refusal
            if reply := outcome.reply:
                echo = self._channels.story(table, reply.lines)[:1] if echoes else []
                aside = map(wording.with_our_commands, self._channels.story(table, outcome.aside))
                return Answer([*echo, *aside, *self._for_them_alone(user, table, reply)])
            if isinstance(given, Typed) and not refusal:
                return Answer()
        if not refusal:
            return Answer([_TALK], self.seats.offer(user, table))
        lines = wording.escaped(refusal)
        return Answer(lines if user.is_gm else [*map(wording.with_our_commands, lines)])

    def _readings(self, user: User, command: Command) -> list[Typed | Spoken]:
        """The ways to take it, of which the first that does something counts."""
        typed, spoken = Typed(command.line), Spoken(command.line)
        if user.is_gm or not command.is_spoken:
            return [typed]
        if command.is_command:
            return [typed, spoken]
        return [spoken, typed] if self._lacks_only_a_mark(command.line) else [spoken]

    def _for_them_alone(self, user: User, table: str, reply: Reply) -> list[str]:
        if user.is_gm:
            return wording.for_the_gm(reply.notes)
        seat = self._hub.app.view(user, {}, table).seat
        return wording.rendered(reply.secrets.get(seat, ())) if seat else []

    def _lacks_only_a_mark(self, line: str) -> bool:
        """In a chat, some commands count only after a slash. Here the whole line has come after one."""
        found = Commands(self._hub.app.table).get(line.casefold().partition(" ")[0])
        return bool(found and found.needs_mark) and "?" not in line
