"""The players and their names."""

import re
from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from gm_tools import limits
from gm_tools.campaign.records import Player, Settings, Totals
from gm_tools.campaign.store import Campaign
from gm_tools.errors import Refusal
from gm_tools.rules.requests import HOUSE, Seat
from gm_tools.text import did_you_mean, folded, listed, one_slip_apart

HOUSE_NAMES = ("house", "the house")
RESERVED = (*HOUSE_NAMES, "you", "all")
# Guard 1 and Guard 2, or Orc A and Orc B, are different people.
_NUMBERING = re.compile(r"\d+| \w$")
_SEPARATORS = re.compile(r"\s*[;/+、，]\s*")
_FILLERS = ("for", "to", "with", "bet", "bets", "each", "vs", "manual", "auto")
_PARTICLES = ("the", "van", "von", "de", "du", "di", "da", "la", "le", "el", "al", "ap", "ibn", "old", "sir")


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._indexed_at = -1
        self._by_name: dict[str, Seat] = {}
        self._by_first_name: dict[str, set[Seat]] = {}

    def __getitem__(self, seat: Seat) -> Player:
        players = self._campaign.all(Player)
        if player := players.get(str(seat)):
            return player
        return next((p for p in players.values() if seat in p.merged), Player(seat, "someone" if seat else "House"))

    def name(self, seat: Seat) -> str:
        return self[seat].name

    def players(self) -> list[Player]:
        return sorted((p for p in self._campaign.all(Player).values() if p.id != HOUSE), key=lambda p: p.id)

    def update(self, seat: Seat, **changes: object) -> None:
        self._campaign.put(replace(self[seat], **changes), str(seat))
        if "name" in changes or "aliases" in changes:
            self._indexed_at = -1

    def names(self) -> dict[str, Seat]:
        """Every name and alias, folded."""
        if self._indexed_at != self._campaign.epoch:
            self._by_name, self._by_first_name = {}, defaultdict(set)
            for player in self.players():
                self._index(player)
            self._indexed_at = self._campaign.epoch
        return self._by_name

    def _index(self, player: Player) -> None:
        self._by_name.update(dict.fromkeys(map(folded, (player.name, *player.aliases)), player.id))
        self._by_first_name[folded(player.name).partition(" ")[0]].add(player.id)

    def exactly(self, name: str) -> Seat | None:
        return self.names().get(folded(name))

    def matches(self, name: str) -> list[Seat]:
        """The player with this name or alias, or else all who have it as a first name."""
        seat = self.exactly(name)
        return sorted(self._by_first_name.get(folded(name), ())) if seat is None else [seat]

    def find(self, name: str, at: int | None = None) -> Seat | None:
        seats = self.matches(name)
        if len(seats) > 1:
            raise Refusal(f"{name} could be {listed(map(self.name, seats), 'or')}. Use the whole name.", at)
        return seats[0] if seats else None

    def known(self, name: str, at: int | None = None) -> Seat:
        if (seat := self.find(name, at)) is None:
            self._refuse_reserved(name, at)
            guess = did_you_mean(name, (player.name for player in self.players()), "/ledger lists everyone.")
            raise Refusal(f"Nobody here is called {name}. {guess}", at)
        return seat

    def add(self, name: str, at: int | None = None) -> Seat:
        self.check_free(name, at)
        seat = self._campaign.get(Totals).last_player + 1
        self._campaign.update(Totals, last_player=seat)
        self._campaign.put(Player(seat, " ".join(name.split())), str(seat))
        self._index(self[seat])
        return seat

    def remove(self, seat: Seat) -> None:
        self._campaign.delete(Player, str(seat))
        self._indexed_at = -1

    def check_free(self, name: str, at: int | None = None) -> None:
        self._refuse_reserved(name, at)
        if not 0 < len(name.strip()) <= limits.NAME_LENGTH:
            raise Refusal(f"A name has 1 to {limits.NAME_LENGTH} characters.", at)
        if folded(name) == folded(self._campaign.get(Settings).dealer):
            raise Refusal(f"{name} is the dealer, and cannot be a player too. /set dealer none frees the name.", at)
        if (seat := self.exactly(name)) is not None:
            raise Refusal(f"{name} already stands for {self.name(seat)}.", at)

    def refuse_slip(self, name: str, at: int | None, apart_from: Collection[Seat] = ()) -> None:
        """Stops a new name that is probably a mistake for one that exists."""
        key, force = folded(name), f'For someone new, put the name in quotes: "{name}".'
        words = name.split()
        pairs = [(words[:cut], words[cut + gap :]) for cut in range(1, len(words)) for gap in (0, 1)]
        known = ([" ".join(first), " ".join(second)] for first, second in pairs)
        parts = next((pair for pair in known if all(map(self.matches, pair))), None) or _SEPARATORS.split(name)
        if parts[1:]:
            raise Refusal(f"{name} looks like two players. Did you mean {', '.join(filter(None, parts))}? {force}", at)
        for word, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            if rest and self._is_stray(word, " ".join(rest)):
                raise Refusal(f"{word} does not look like part of a name. Did you mean {' '.join(rest)}? {force}", at)
        for other in (*self.names(), *self._by_first_name):
            if abs(len(other) - len(key)) > 1 or max(len(other), len(key)) < 3 or not one_slip_apart(key, other):
                continue
            meant = [seat for seat in self.matches(other) if seat not in apart_from]
            if meant and _NUMBERING.sub("", key) != _NUMBERING.sub("", other):
                raise Refusal(f"Nobody here is called {name}. Did you mean {self.name(meant[0])}? {force}", at)

    def _is_stray(self, word: str, rest: str) -> bool:
        """A small word at either end of a name, where the rest has capitals or is a name already."""
        is_small = word.islower() and word not in _PARTICLES and not re.search(r"\W", word)
        return word.casefold() in _FILLERS or (is_small and (rest[0].isupper() or self.exactly(rest) is not None))

    @staticmethod
    def _refuse_reserved(name: str, at: int | None) -> None:
        if folded(name) in RESERVED:
            raise Refusal(f"{name} is a reserved word, and cannot stand for a player here.", at)
