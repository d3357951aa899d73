"""Drives a campaign as the GM does."""

import json
import subprocess
import sys

from gm_tools.app.requests import Copied, Heard, Pasted, Typed
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.live.source import Sender
from gm_tools.hosts.terminal.json_replies import as_json

COMMAND = [sys.executable, "-m", "gm_tools"]


class Gm:
    """`run` and the `hear_` methods give a Reply, and the others give it as `--json` does."""

    def __init__(self, path, seed=1, target="plain"):
        self.path, self.seed, self.target = path, seed, target
        self.hub = None
        self.restart()

    def restart(self):
        if self.hub:
            self.hub.close()
        self.hub = Hub(self.path, self.seed, self.target)
        # Tests of durability use a process of their own.
        self.table.campaign.storage.db.execute("PRAGMA synchronous = OFF")

    def close(self):
        self.hub.close()

    @property
    def table(self):
        return self.hub.app.table

    def run(self, line, user=None, present=None, by_itself=False):
        return self.hub.answer(Typed(line), Sender(user, present or {}), by_itself=by_itself)

    def hear_paste(self, text):
        return self.hub.answer(Pasted(text))

    def hear_copy(self, text):
        return self.hub.answer(Copied(text))

    def hear_live(self, messages):
        return self.hub.answer(Heard(messages), by_itself=True)

    def send(self, line):
        """With `copy` for what goes to the clipboard."""
        return self._as_json(self.run(line))

    def paste(self, text):
        """The reply to chat that is pasted at the prompt."""
        return self._as_json(self.hear_paste(text))

    def _as_json(self, reply):
        return {**json.loads(json.dumps(as_json(reply, self.hub.app))), "copy": reply.copy}

    def __call__(self, *lines):
        """Plays lines that must be accepted, and gives the last reply."""
        for line in lines:
            reply = self.send(line)
            assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def refused(self, line):
        reply = self.send(line)
        assert not reply["ok"], f"{line} was accepted"
        return reply["error"]

    def told(self, *lines):
        return "\n".join(self(*lines)["public"])

    def purse(self, name):
        roster = self.table.roster
        return roster[roster.known(name)].purse


def run_program(*arguments, stdin="", **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8", **options
    )
