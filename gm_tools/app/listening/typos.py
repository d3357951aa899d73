"""The slips of the finger by which a word is still known."""

from collections.abc import Callable, Iterable, Iterator

_SHORTEST, _SHORTEST_WITH_A_GAP = 3, 5
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def slips(word: str) -> Iterator[str]:
    """A letter that is doubled, swapped or missing. A stray one so often makes another word: troll, shit."""
    for place, letter in enumerate(word):
        before, after = word[:place], word[place + 1 :]
        yield before + letter * 2 + after
        if after:
            yield before + after[0] + letter + after[1:]
        if place and (len(word) >= _SHORTEST_WITH_A_GAP or letter == before[-1]):
            yield before + after


def loose_slips(word: str) -> Iterator[str]:
    """The key beside the right one, or no key at all. That may well make another word, as "hot" is of "hit"."""
    for place, letter in enumerate(word[1:], 1):
        if len(word) < _SHORTEST_WITH_A_GAP and letter not in (word[place - 1], word[place + 1 : place + 2]):
            yield word[:place] + word[place + 1 :]
        if (key := _KEYBOARD.find(letter)) >= 0:
            beside = f" {_KEYBOARD} "[key : key + 3 : 2].replace(" ", "")
            yield from (word[:place] + other + word[place + 1 :] for other in beside)


def typos_of(words: Iterable[str], kind: Callable[[str], Iterator[str]]) -> dict[str, str]:
    """The word for each typo. One that two words share is left out."""
    meant: dict[str, set[str]] = {}
    for word in words:
        for typo in kind(word) if len(word) >= _SHORTEST else ():
            meant.setdefault(typo, set()).add(word)
    return {typo: found.pop() for typo, found in meant.items() if len(found) == 1}
