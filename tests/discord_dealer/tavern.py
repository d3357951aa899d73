"""A campaign in this process whose dealer talks to the fake Discord."""

import threading

from discord_dealer.fake import OWNER, TOKEN
from discord_dealer.people import Person


class Tavern:
    """`notes` are what the prompt has been told, and `owner` is the GM's account."""

    def __init__(self, discord, gm, monkeypatch):
        self.discord, self.gm, self.notes, self.clipboard = discord, gm, [], TOKEN
        self.owner, self.mira, self.bram = (
            Person(discord, "Gwen", OWNER),
            *(Person(discord, n) for n in ("Mira", "Bram")),
        )
        monkeypatch.setattr("gm_tools.hosts.hub.read_clipboard", lambda: self.clipboard)
        self._listen()

    def at_prompt(self, *lines):
        for line in lines:
            reply = self.gm.hub.submit(line)
            assert reply.ok, f"{line}: {reply.refusal}"
        return "\n".join(reply.notes)

    def is_told(self, text):
        """Waits for it, and gives all the notes that have it."""
        return self.discord.until(lambda: [note for note in self.notes if text in note])

    def open(self, game, *settings):
        """Anyone may sit down with 100 gp, and only the GM deals."""
        self.at_prompt("/set admit all", "/set welcome 100", *settings, "/discord")
        self.is_told("is dealing")
        self.owner.types(f"/play {game} wait=0")
        self.owner.sees("Bets are open")

    def deal(self, game, rig=""):
        """Mira bets 5 gp, and so does Bram."""
        self.open(game)
        self.mira.types("/bet 5")
        self.bram.types("/bet 5")
        self.at_prompt(*([f"/rig {rig}"] if rig else []), "/deal")

    def restart(self):
        self.close()
        self.gm.restart()
        self._listen()
        with self.gm.hub.lock:
            self.gm.hub.sources.reopen_hosts()
        self.discord.until(lambda: self.gm.hub.sources.posts_narration)

    def close(self):
        with self.gm.hub.lock:
            self.gm.hub.sources.stop_all()
        for thread in threading.enumerate():
            if thread.name == "discord":
                thread.join(10)
                assert not thread.is_alive()
        assert not [note for note in self.notes if "a fault of" in note]

    def _listen(self):
        self.gm.hub.listeners.append(lambda reply: self.notes.extend(reply.notes))
