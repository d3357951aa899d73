"""The part of Foundry's server that keeps actors."""

import math


def _merge(source, changes):
    """A key may be a path with dots in it."""
    for key, value in changes.items():
        first, _, rest = key.partition(".")
        if rest or isinstance(value, dict):
            _merge(source.setdefault(first, {}), {rest: value} if rest else value)
        else:
            source[key] = value


class Actors:
    """An actor's id is its name. Once `actor_writes_left` have been made by pages, the rest are refused."""

    def __init__(self, system):
        self.system, self.actors = system, {}
        self.actor_writes, self.actor_writes_left = 0, math.inf

    def add_player(self, name, actor, source):
        """A user with a character that they own, before any page is loaded."""
        user = f"user{len(self.users):012}"
        character = {"id": actor, "name": actor, "img": ""}
        self.users[user] = {"name": name, "isGM": False, "hotbar": {}, "character": character}
        self.actors[actor] = {"name": actor, "owners": [user], "flags": {}, "system": {}, **source}

    def update_actor(self, actor, changes):
        """As a player does on their sheet."""
        with self._lock:
            self._update_actor(actor, changes, "updateActor")

    def _update_actor(self, actor, changes, hook):
        _merge(self.actors[actor], changes)
        self._send(self._pages, "actor", actor=actor, source=self.actors[actor], hook=hook)
