"""Carries out one request, within its transaction. It brings in every command and the reading of chat."""

from collections import Counter
from functools import partial

from gm_tools import limits
from gm_tools.app import accounts, actor_sheets, concluding, players_lines, said, spoken, timed_deal, turn_timer
from gm_tools.app import requests as inputs
from gm_tools.app.listening import actions
from gm_tools.app.listening.listener import ChatMemory
from gm_tools.app.listening.reader import Reader
from gm_tools.app.requests import Request, Result
from gm_tools.chat.messages import HeardRoll
from gm_tools.commands.catalogue import Commands
from gm_tools.commands.registry import Computer, Context
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import HOUSE, Event, formula
from gm_tools.errors import Refusal
from gm_tools.table import absence, awaited_dice, whereabouts, wording
from gm_tools.table.announcer import Announcer
from gm_tools.table.table import Table
from gm_tools.text import harmless

# The end of a copy that is too long to read shows whether it is chat at all.
_GLANCED_AT = 4_000


class RequestHandler:
    def __init__(self, table: Table, announcer: Announcer, computer: Computer) -> None:
        self.table, self.announcer, self._computer = table, announcer, computer
        self.chat_memory = ChatMemory(table.campaign)

    def carry_out(self, request: Request, line: str) -> Result:
        table, campaign = self.table, self.table.campaign
        campaign.table = whereabouts.table_of(table, None, request.table)
        table.report.begin()
        self.announcer.target_for_now, self.announcer.tells_alone = request.target, request.tells_alone
        rights = Rights.GM if request.user else Rights.KEYBOARD
        chat = partial(Reader, remembered=self.chat_memory)
        context = Context(table, self.announcer, self._computer, Commands(table), chat, request.now, rights)
        context.is_live, context.is_private = request.is_live, bool(request.user) and request.is_private
        said.keep_places(campaign, request.hosts)
        actor_sheets.catch_up(table)
        if table.dealer.is_broken:
            table.dealer.call_off("outdated")
        before, reader = concluding.rounds_at(table), chat(context)
        self._act(context, reader, request)
        actor_sheets.join_step(table)
        is_said = isinstance(request.input, inputs.Typed) or bool(table.report.chat_bets)
        is_command = bool(table.report.counted) if table.report.is_from_chat else is_said
        timed_deal.update(table, request, is_command=is_command and bool(line))
        result = concluding.conclude(context, reader, line, before, request.longest_aloud)
        turn_timer.update(table, request)
        return result

    def _act(self, context: Context, reader: Reader, request: Request) -> None:
        table, user = self.table, request.user
        match request.input:
            case inputs.Typed(line) if user and not user.is_gm:
                players_lines.perform(context, request, user, harmless(line).strip() or "table")
            case inputs.Spoken(text) if user:
                spoken.take(context, request, user, text)
            case inputs.Renamed(old_account) if user:
                accounts.follow_rename(table, user, old_account)
            case inputs.Away(is_away) if user and (seat := accounts.seat_of(table, user, request.present)):
                absence.set_away(table, seat, is_away)
            case inputs.Knocked(name) if user:
                accounts.knock(table, user, name)
            case inputs.Typed(line):
                reader.take_typed(line if line.strip() or not user else "table")
            case inputs.Pasted(text):
                reader.read_text(text)
            case inputs.Copied(text):
                _read_copy(reader, text, request.now)
            case inputs.Heard(messages):
                reader.read_new(messages)
            case inputs.Thrown(roll):
                self._count_throw(request, roll)
            case inputs.Woken():
                if not timed_deal.act_if_due(context, request):
                    turn_timer.act_if_due(table, request)
            case inputs.Unattended():
                timed_deal.drop_all(table.campaign)
            case inputs.Reached(host, number):
                said.reach(table.campaign, host, number)
            case inputs.Noted(kind, key, note):
                table.campaign.set((kind, "", key), note)
            case inputs.TableWanted(name):
                whereabouts.open_table(table.campaign, name)
            case inputs.ActorSheetsRead() as read:
                actor_sheets.take(table, read, request.now)
            case inputs.SetUp(settings):
                table.campaign.put(settings)

    def _count_throw(self, request: Request, roll: HeardRoll) -> None:
        """A GM's dice are the House's. Those who are not in the round, and a GM, roll for other reasons too."""
        table, user = self.table, request.user
        seat = accounts.seat_of(table, user, request.present) if user and not user.is_gm else HOUSE
        table.campaign.table = whereabouts.table_of(table, seat, request.table)
        awaited = (wait for wait in table.dealer.waits() if wait.dice or any(option.die for option in wait.options))
        if seat is None or seat not in (wait.who for wait in awaited):
            if roll.dice and seat and table.dealer.in_round and seat in table.dealer.run.deal.seats:
                raise Refusal(f"That roll did not count, as {wording.awaited(table)}.")
            return
        wait = awaited_dice.claim(table, seat, roll.dice)
        actions.count_roll(table, seat, roll)
        if wait and wait.throw and len(roll.dice) < len(wait.dice):
            left, whole = tuple((Counter(wait.dice) - Counter(roll.dice)).elements()), len(wait.throw.dice)
            text = f"{whole - len(left)} of {whole} dice counted. Roll {formula(left)} next."
            if seat == HOUSE:
                table.report.note(text)
            else:
                table.report.add(Event("text", {"text": text}, to=seat))


def _read_copy(reader: Reader, text: str, now: float) -> None:
    from gm_tools.chat.formats import read_chat

    is_too_long = len(text) > limits.WATCHED_CHARACTERS
    messages = read_chat(text[-_GLANCED_AT:] if is_too_long else text, now)
    if not any(map(reader.concerns_us, messages)):
        return
    if is_too_long:
        most = f"{limits.WATCHED_CHARACTERS:,} characters"
        raise Refusal(f"That copy was not read, as it has over {most}. Copy only the latest chat, or use /paste.")
    reader.read_paste(messages)
