"""Where faces and cards come from: the rig first, then the operating system or a seed."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random, SystemRandom

from gm_tools.campaign.records import Loaded, Rig, Shoe
from gm_tools.campaign.store import Campaign
from gm_tools.engine.cards import DECK
from gm_tools.engine.loaded_dice import favoured
from gm_tools.engine.requests import BARE_DICE, CalledOff, Faces, Seat, faces_of
from gm_tools.errors import Refusal

CUT = (34, 51)


def span(die: int) -> str:
    return f"{faces_of(die)[0]}-{faces_of(die)[-1]}"


def _rig_keys(owner: Seat | None) -> tuple[str, ...]:
    return ("",) if owner is None else (str(owner), "")


class Chance:
    def __init__(self, campaign: Campaign, seed: int | None) -> None:
        self._campaign, self._seed = campaign, seed

    def stream(self, name: str) -> Random:
        """Each use under a seed moves a stored counter, so a restart goes on and an undo rolls afresh."""
        if self._seed is None:
            return SystemRandom()
        return Random(f"{self._seed}/{name}/{self._campaign.count(name)}")

    def fresh(self, count: int, sides: int) -> Sequence[int]:
        return self._source(count, sides)

    @cached_property
    def _source(self) -> Callable[[int, int], Sequence[int]]:
        # Imported late, so that the prompt need not wait for the dice notation.
        from gm_tools.dice import seeded_faces, system_faces

        if self._seed is None:
            return system_faces
        return lambda count, sides: seeded_faces(self.stream("dice"))(count, sides)

    def faces(self, dice: Sequence[int], owner: Seat | None = None, *, use_rig: bool = True) -> tuple[Faces, str]:
        """The faces, and where they came from. A game's dice have an `owner`, who may have a rig or loaded dice."""
        faces: list[int] = []
        for key in _rig_keys(owner) if use_rig and self._campaign.all(Rig) else ():
            rig, wanted = self._campaign.get(Rig, key), dice[len(faces) :]
            for face, die in zip(rig.faces, wanted, strict=False):
                if face not in faces_of(die):
                    why = f"The rigged face {face} does not fit the next die, {span(die)}. /rig clear empties the rig."
                    raise Refusal(why, gm_only=True)
                faces.append(face)
            if rig.faces and wanted:
                self.keep_rig(Rig(rig.faces[len(wanted) :], rig.cards), key)
        favours = "" if owner is None else self._campaign.get(Loaded, str(owner)).favours
        origin = "rigged" if faces else "loaded" if favours else "program"
        for die in dice[len(faces) :]:
            tries = self._source(2 if favours else 1, die or len(faces_of(die)))
            if die == BARE_DICE:
                tries = [face - 1 for face in tries]
            faces.append(favoured(tries, favours) if favours else tries[0])
        return tuple(faces), origin

    def keep_rig(self, rig: Rig, key: str) -> None:
        """An empty rig is not kept."""
        if rig == Rig():
            self._campaign.delete(Rig, key)
        else:
            self._campaign.put(rig, key)

    @property
    def rigs(self) -> dict[str, Rig]:
        return {key: rig for key, rig in self._campaign.all(Rig).items() if rig != Rig()}

    def clear_rigs(self) -> None:
        for key in self.rigs:
            self._campaign.delete(Rig, key)

    def shuffle_if_spent(self, decks: int, on_table: Iterable[str]) -> bool:
        shoe = self._campaign.get(Shoe)
        if shoe.left and shoe.decks == decks:
            return False
        out = Counter(on_table)
        unseen = tuple(max(decks - out[card], 0) for card in DECK)
        # The cut never takes the last card: a single deck with a full table would have none to deal.
        self._campaign.put(Shoe(decks, unseen, max(sum(unseen) - self.stream("dice").randint(*CUT), 1)))
        return True

    def card(self, owner: Seat, *, use_rig: bool = True) -> tuple[str, str]:
        """The card, and where it came from. No order is stored, so an undo cannot show the next one."""
        shoe = self._campaign.get(Shoe)
        rigs = self._campaign.all(Rig) if use_rig else {}
        rigged = [key for key in _rig_keys(owner) if key in rigs and rigs[key].cards]
        if rigged:
            rig = rigs[rigged[0]]
            card = rig.cards[0]
            self.keep_rig(Rig(rig.faces, rig.cards[1:]), rigged[0])
        elif any(shoe.unseen):
            ends = [*accumulate(shoe.unseen)]
            card = DECK[bisect(ends, self.stream("dice").randrange(ends[-1]))]
        else:
            raise CalledOff("no-cards")
        unseen, place = [*shoe.unseen], DECK.index(card)
        unseen[place] = max(unseen[place] - 1, 0)
        self._campaign.put(Shoe(shoe.decks, tuple(unseen), shoe.left - 1))
        return card, "rigged" if rigged else "program"
