"""Checks what pages were sent against what the engine holds to be secret."""

import time
from collections import Counter
from contextlib import AbstractContextManager

from msgspec import json
from web.wires import PATIENCE_SECONDS

from gm_tools.app.standing import all_secrets
from gm_tools.engine.requests import HandOf, owner_of
from gm_tools.hosts.web.tokens import THE_SCREEN


class Secrets(AbstractContextManager):
    """`lines` has all that was for one seat alone, and `face_down` counts the hidden dice and cards that were met."""

    def __init__(self, hub, pages):
        self._hub, self._pages, self._public = hub, pages, set()
        self.lines, self.face_down = {}, 0
        hub.listeners.append(self._note)
        for page in pages:
            del page.frames[:]

    def catch_up(self):
        """Waits until every page has all that it will be sent, and checks the table that each then shows."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while behind := [page for page in self._pages if not self._is_current(page.view)]:
            assert time.monotonic() < deadline, behind[0].name
            behind[0].page.wait_for_timeout(1)
        with self._hub.lock:
            if self._hub.app.table.dealer.in_round:
                for page in self._pages:
                    self._check_board(page)

    def __exit__(self, *_):
        self._hub.listeners.remove(self._note)
        for page in self._pages:
            own = self.lines.get(page.view["seat"], set())
            others = {line for lines in self.lines.values() for line in lines} - own - self._public
            assert not others & {*_lines_in(page.frames)}, page.name
            assert page.name == "GM" or not any(frame["view"]["gm"] for frame in page.frames if "view" in frame)

    def _is_current(self, view):
        with self._hub.lock:
            now = self._hub.app.view(THE_SCREEN, {})
        expected = json.decode(json.encode(now))
        return view and all(view[field] == expected[field] for field in ("phase", "status", "narration"))

    def _note(self, reply):
        app = self._hub.app
        self._public.update(reply.lines)
        for found in (reply.secrets, all_secrets(app.table, app.announcer)):
            for seat, lines in found.items():
                self.lines.setdefault(seat, set()).update(lines)

    def _check_board(self, page):
        faces, cards = Counter(), Counter()
        for holder, held in self._hub.app.table.dealer.run.round.board.items():
            seat = owner_of(holder.who if isinstance(holder, HandOf) else holder)
            hidden = 0 if held.faces and seat == page.view["seat"] else held.hidden
            self.face_down += hidden
            faces.update((seat, face) for face in held.faces[: len(held.faces) - hidden])
            cards[seat] += max(len(held.cards) - hidden, 0)
        places = page.view["places"]
        sent = Counter((each["seat"], die["face"]) for each in places for die in each["dice"] if die["label"] != "?")
        assert sent <= faces and all(die["face"] is None for p in places for die in p["dice"] if die["label"] == "?")
        assert Counter(each["seat"] for each in places for card in each["cards"] if card) <= cards


def _lines_in(part):
    """Every list of lists of texts, at any depth."""
    if isinstance(part, dict):
        part = [*part.values()]
    if isinstance(part, list):
        if all(isinstance(span, list) and all(isinstance(text, str) for text in span) for span in part):
            yield tuple(map(tuple, part))
        for each in part:
            yield from _lines_in(each)
