"""The players and their names."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tools import limits, spelling
from gm_tools.campaign.records import Note, Pass, Player, Record, Settings, Totals
from gm_tools.campaign.store import Campaign
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.table.actors.records import Tie, actor_of, purse_of
from gm_tools.table.name_index import NameIndex
from gm_tools.text import did_you_mean, folded, listed

HOUSE_NAMES = ("house", "the house")
RESERVED = (*HOUSE_NAMES, "you", "all")
_MOST_LISTED, _MOST_GUESSED_FROM = 6, 40


class Nick(Record, frozen=True):
    """What a log has shown of a nick on IRC, kept under the nick.

    It `is_borrowed` if it became an alias by a change of nick. It has `claimants` if it is the first one's name, but
    someone else has changed to it.
    """

    is_borrowed: bool = False
    claimants: tuple[Seat, ...] = ()


class Local(Note, frozen=True):
    """Kept under a player's full name once the chat has shown it without a home world, as it shows no visitor's."""

    is_seen: bool = False


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._index = NameIndex()
        self._indexed: dict[str, Player] = {}
        self._indexed_at = -1
        self._refilings = 0

    def __getitem__(self, seat: Seat) -> Player:
        player = self.stored(seat)
        actor = actor_of(self._campaign, player.id)
        return replace(player, purse=purse_of(self._campaign, actor)) if actor else player

    def stored(self, seat: Seat) -> Player:
        """With the player's own purse, which is set aside while they play from a character sheet."""
        players = self._campaign.all(Player)
        if player := players.get(str(seat)):
            return player
        if seat == HOUSE:
            return Player(seat, "House")
        return next((p for p in players.values() if seat in p.merged), Player(seat, "someone"))

    def name(self, seat: Seat) -> str:
        return self.stored(seat).name

    def either(self, seats: list[Seat]) -> str:
        """`Mira or Bram`, cut short if they are many."""
        others = [f"{len(seats) - _MOST_LISTED:,} more"] if seats[_MOST_LISTED:] else []
        return listed([*map(self.name, seats[:_MOST_LISTED]), *others], "or")

    def players(self) -> list[Player]:
        players = sorted((p for p in self._campaign.all(Player).values() if p.id != HOUSE), key=lambda p: p.id)
        return [self[player.id] for player in players] if self._campaign.all(Tie) else players

    def update(self, seat: Seat, **changes: object) -> None:
        self._campaign.put(replace(self.stored(seat), **changes), str(seat))
        if "name" in changes or "aliases" in changes:
            self._refile(str(seat))

    @property
    def index(self) -> NameIndex:
        self._catch_up()
        return self._index

    def _catch_up(self) -> None:
        """After an undo or a refusal, only the players who differ are filed again."""
        if self._indexed_at != self._campaign.epoch:
            players, indexed = self._campaign.all(Player), self._indexed
            if players != indexed:
                changed = [key for key, player in players.items() if indexed.get(key) is not player]
                for key in (*changed, *(indexed.keys() - players.keys())):
                    self._refile(key)
            self._indexed_at = self._campaign.epoch

    @property
    def edition(self) -> tuple[int, str]:
        """Differs whenever a name or an alias does, which outdates whatever was worked out from them."""
        self._catch_up()
        return self._refilings, self.dealer_name

    def _refile(self, key: str) -> None:
        self._refilings += 1
        self._indexed.pop(key, None)
        if player := self._campaign.all(Player).get(key):
            self._indexed[key] = player
        if int(key) != HOUSE:
            self._index.put(int(key), (player.name, *player.aliases) if player else ())

    def claimants(self, name: str) -> list[Seat]:
        """Those whom a name may stand for since a change of nick put it in doubt. Empty if none has."""
        nicks, players = self._campaign.all(Nick), self._campaign.all(Player)
        nick = nicks.get(spelling.exact(name)) if nicks else None
        return [seat for seat in nick.claimants if seat == HOUSE or str(seat) in players] if nick else []

    def note_locals(self, speakers: Iterable[str]) -> None:
        """The chat has shown these names."""
        for name in set(speakers):
            is_player = " " in name and "@" not in name and self.exactly(name) is not None
            if is_player and not self._campaign.get(Local, spelling.exact(name)).is_seen:
                self._campaign.put(Local(True), spelling.exact(name))

    def visitor(self, speaker: str) -> Seat | None:
        """The player Mira Vale, for `Mira Vale@Shiva`, as long as nothing has shown which world she is from."""
        name = spelling.without_world(speaker)
        if name == speaker or " " not in name or (seat := self.exactly(name)) is None:
            return None
        player = self.stored(seat)
        has_world = any("@" in known for known in (player.name, *player.aliases))
        return None if has_world or self._campaign.get(Local, spelling.exact(name)).is_seen else seat

    def exactly(self, name: str) -> Seat | None:
        return max(self.index.named(name), default=None)

    def matches(self, name: str) -> list[Seat]:
        """Those whom the GM may mean by this name. It is too loose a test for a name in chat: see `recognition`."""
        seats = self.index.meant_by(name)
        return sorted(seats or {seat for half in spelling.halves(name) for seat in self.index.meant_by(half)})

    def find(self, name: str, at: int | None = None) -> Seat | None:
        return self._only(self.matches(name), name, at)

    def known(self, name: str, at: int | None = None) -> Seat:
        """Where the name cannot be a newcomer's, any part of a name will do."""
        if (seat := self.find(name, at)) is not None:
            return seat
        self._refuse_reserved(name, at)
        if (seat := self._only(self._with_part(name), name, at)) is not None:
            return seat
        if alike := sorted(self.index.resembling(name) or self.index.one_slip_from(name)):
            guess = f"Did you mean {self.either(alike)}?"
        else:
            near = sorted(self.index.starting_like(name))[-_MOST_GUESSED_FROM:]
            guess = did_you_mean(name, map(self.name, near), "/ledger lists everyone.")
        raise Refusal(f"Nobody here is called {name}. {guess}", at)

    def _with_part(self, name: str) -> list[Seat]:
        part = f" {spelling.as_typed(name)} "
        return sorted(seat for seat in self.index.with_words(name) if part in f" {spelling.exact(self.name(seat))} ")

    def _only(self, seats: list[Seat], name: str, at: int | None) -> Seat | None:
        if len(seats) > 1:
            raise Refusal(f"{name} could be {self.either(seats)}. Use the whole name.", at)
        return seats[0] if seats else None

    def add(self, name: str, at: int | None = None) -> Seat:
        self.check_free(name, at)
        if not spelling.visible(name).strip():
            raise Refusal("A name needs a character that can be seen.", at)
        # An undo frees a number, but a pass that still names it must not lead to somebody else.
        promised = (held.seat for held in self._campaign.all(Pass).values())
        seat = max((self._campaign.get(Totals).last_player, *promised)) + 1
        self._campaign.update(Totals, last_player=seat)
        self._campaign.put(Player(seat, " ".join(name.split())), str(seat))
        self._refile(str(seat))
        return seat

    def remove(self, seat: Seat) -> None:
        self._campaign.delete(Player, str(seat))
        self._refile(str(seat))

    def check_free(self, name: str, at: int | None = None) -> None:
        self._refuse_reserved(name, at)
        if not 0 < len(name.strip()) <= limits.NAME_LENGTH:
            raise Refusal(f"A name has 1 to {limits.NAME_LENGTH} characters.", at)
        if spelling.exact(name) == spelling.exact(self.dealer_name):
            raise Refusal(f"{name} is the dealer, and cannot be a player too. /set dealer none frees the name.", at)
        if (seat := self.exactly(name)) is not None:
            raise Refusal(f"{name} already stands for {self.name(seat)}.", at)

    @property
    def dealer_name(self) -> str:
        return self._campaign.get(Settings).dealer

    @staticmethod
    def _refuse_reserved(name: str, at: int | None) -> None:
        if is_reserved(name):
            raise Refusal(f"{name} is a reserved word, and cannot stand for a player here.", at)


def is_reserved(name: str) -> bool:
    """Also for a reserved word in disguise."""
    is_disguised = spelling.revealed(name) != name and spelling.look(name) in map(spelling.look, RESERVED)
    return is_disguised or folded(spelling.as_typed(name)) in RESERVED
