"""Joins the hub to the web pages: who may connect, and what becomes of what they send."""

import secrets
import time

from gm_tools import __version__
from gm_tools.app.requests import Knocked, Typed
from gm_tools.engine.requests import Seat
from gm_tools.hosts.live.remote import RESTARTED, Remote
from gm_tools.hosts.live.source import SourcesHub
from gm_tools.hosts.live.suspense import SKIP
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.timers import after
from gm_tools.hosts.web import protocol, tokens
from gm_tools.hosts.web.page import Page
from gm_tools.hosts.web.painter import Painter
from gm_tools.hosts.web.protocol import Asked, Choose, Done, Input, Knock, Notice, Welcome
from gm_tools.hosts.web.server import Server
from gm_tools.narration.spans import lines_of
from gm_tools.table import door
from gm_tools.table.talk_limit import TalkLimit

PAGES_A_USER, MOST_ONLOOKERS = 4, 40


class Link:
    """The pages take the clipboard's place only while nobody plays without one, as someone in a chat may."""

    deals_alone = False
    brief = "web"

    def __init__(self, hub: SourcesHub, port: int) -> None:
        self._hub, self._remote, self.gms_secret = hub, Remote(hub), tokens.gms_secret()
        self._pages: list[Page] = []
        self._doorkeeper, self._knocks = tokens.Doorkeeper(), TalkLimit()
        self._is_stopped = self._is_outdated = False
        self._is_copying = True
        # The notes of the latest reply, which may say why a player's input was refused.
        self._for_the_gm: list[str] = []
        # Kept, because /settle forgets who has played, and its own narration is for them too.
        self._without_a_page: set[Seat] = set()
        self.server = Server(port, self)
        self._painter = Painter(hub, self.paint)
        hub.listeners.insert(0, self._pass_on)

    @property
    def label(self) -> str:
        return "web on the network" if self.server.site.address else "web on this computer"

    @property
    def posts_narration(self) -> bool:
        has_players = any(page.role == "player" and page.is_let_in for page in self._pages)
        return has_players and not door.playing_without_a_page(self._hub.app.table, self._without_a_page)

    def stop(self) -> None:
        self._is_stopped = True
        self._pages.clear()
        self._painter.feed.stop()
        self._hub.stop_listening(self._pass_on)
        self.server.sockets.stop()

    def finish(self) -> None:
        """Each input is carried out as it arrives."""

    def renew_gms_link(self) -> None:
        self.gms_secret = tokens.gms_secret(renew=True)
        for page in [page for page in self._pages if page.role == "gm"]:
            self._drop(page, protocol.WRONG_LINK)

    def joined(self, page: Page, token: str) -> int | None:
        with self._hub.lock:
            if self._is_stopped or not self._doorkeeper.may_try(page.computer, token):
                return protocol.TOO_MANY
            issued = self._doorkeeper.issue() if page.role == "player" and not token else ""
            self._identify(page, token or issued)
            if page.role == "gm" and not page.is_let_in:
                return protocol.WRONG_LINK
            if page.is_let_in:
                own = [other for other in self._pages if other.user == page.user]
                if len(own) >= PAGES_A_USER:
                    self._drop(own[0], protocol.REPLACED)
            elif sum(not other.is_let_in for other in self._pages) >= MOST_ONLOOKERS:
                return protocol.TOO_MANY
            self._pages.append(page)
            page.send(Welcome(__version__, issued))
            self._painter.spare_the_gm([page])
            self._painter.paint([page], self.server.site.address)
            return None

    def left(self, page: Page) -> None:
        with self._hub.lock:
            if page in self._pages:
                self._pages.remove(page)

    def received(self, page: Page, frame: Asked) -> None:
        with self._hub.lock:
            if page not in self._pages:
                return
            if isinstance(frame, Choose):
                page.table, refusal = frame.table, ""
                self._painter.paint([page], self.server.site.address)
            else:
                refusal = self._knock(page, frame) if isinstance(frame, Knock) else self._take(page, frame)
            if refusal:
                page.send(Notice("refusal", lines_of(refusal)))
            if isinstance(frame, Input):
                page.send(Done(frame.id))

    def paint(self) -> None:
        self._is_outdated = False
        self._painter.paint(self._pages, self.server.site.address)

    def _identify(self, page: Page, token: str) -> None:
        if page.role == "gm":
            page.user, page.is_let_in = tokens.THE_GM, secrets.compare_digest(token.encode(), self.gms_secret.encode())
        elif page.role == "player":
            page.user = tokens.player(token)
            page.is_let_in = door.is_let_in(self._hub.app.table, page.user.account)
        else:
            page.user = tokens.THE_SCREEN
        self._doorkeeper.tried(page.computer, token, is_right=page.is_let_in)

    def _drop(self, page: Page, code: int) -> None:
        self._pages.remove(page)
        page.close(code)

    def _knock(self, page: Page, knock: Knock) -> str:
        """Gives the refusal, if there is one."""
        if page.role != "player":
            return "Only a player's page can ask for a seat."
        if not (knock.name or door.label_of(self._hub.app.table, page.user.account)):
            return ""
        if knock.name and not self._knocks.spend(page.computer, time.time()):
            return "That is too many requests for a seat. Wait half a minute."
        return self._hand_over(page, Knocked(knock.name))

    def _take(self, page: Page, given: Input) -> str:
        """Gives the refusal, if there is one."""
        if not (page.role == "gm" or door.is_let_in(self._hub.app.table, page.user.account)):
            return "This page has no seat."
        if given.link != self._painter.link:
            return RESTARTED
        if not self._remote.gate.is_new(page.user, given.id):
            return ""
        is_skip = (given.line, given.request) == (SKIP.line, SKIP.request)
        if is_skip and page.role == "gm" and self._painter.feed.is_holding:
            self._painter.feed.take(hurry=True)
            self.paint()
            return ""
        return self._hand_over(page, Typed(given.line), given.request)

    def _hand_over(self, page: Page, given: Typed | Knocked, request: str = "") -> str:
        user, self._is_outdated = self._painter.named(page.user), True
        self._for_the_gm = []
        outcome = self._remote.take(user, given, {}, page.table or None, request)
        # A change that tells nobody anything is not passed round.
        if self._is_outdated and not outcome.refusal:
            self.paint()
        if outcome.aside:
            page.send(Notice("whisper", outcome.aside))
        # A request for a seat is in the GM's view already, and the notes on opening a game are about what to type.
        if self._for_the_gm and isinstance(given, Typed) and not given.line.startswith("play "):
            for reader in [page] if user.is_gm else [other for other in self._pages if other.role == "gm"]:
                reader.send(Notice("note", lines_of(*self._for_the_gm)))
        return outcome.refusal

    def _pass_on(self, reply: Reply) -> None:
        """Every reply comes here first. The prompt's own is not kept waiting while the views are built."""
        if self._painter.app is not self._hub.app:
            self._painter.feed.stop()
            self._painter, self._without_a_page = Painter(self._hub, self.paint), set()
            for page in self._pages:
                page.whispered = 0
        if not reply.ok:
            return
        self._for_the_gm = reply.notes_beside_buttons
        self._without_a_page = door.playing_without_a_page(self._hub.app.table, self._without_a_page)
        if self._remote.sender:
            self.paint()
        else:
            self._explain_the_clipboard(reply)
            self._is_outdated = True
            after(0, self._catch_up)
        if reply.secrets:
            self._painter.spare_the_gm(self._pages)

    def _explain_the_clipboard(self, reply: Reply) -> None:
        """Says once that copying has stopped, or a GM who does have a chat would paste old narration."""
        if reply.lines:
            was_copying, self._is_copying = self._is_copying, not self.posts_narration
            if was_copying and not self._is_copying:
                reply.notes.append("Everyone has a page, so narration is not copied. /copy round still copies a round.")

    def _catch_up(self) -> None:
        with self._hub.lock:
            if self._is_outdated and not self._is_stopped:
                self.paint()
