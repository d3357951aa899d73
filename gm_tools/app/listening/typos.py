"""The slips of the finger by which a word is still known."""

from collections.abc import Iterable, Iterator

_SHORTEST, _SHORTEST_WITH_A_GAP = 3, 5


def _slips(word: str) -> Iterator[str]:
    """A changed or a stray letter is none, since that so often makes another word: cold, troll, shit."""
    for place, letter in enumerate(word):
        before, after = word[:place], word[place + 1 :]
        yield before + letter * 2 + after
        if after:
            yield before + after[0] + letter + after[1:]
        if place and (len(word) >= _SHORTEST_WITH_A_GAP or letter == before[-1]):
            yield before + after


def typos_of(words: Iterable[str]) -> dict[str, str]:
    """The word for each typo. One that two words share is left out."""
    meant: dict[str, set[str]] = {}
    for word in words:
        for typo in _slips(word) if len(word) >= _SHORTEST else ():
            meant.setdefault(typo, set()).add(word)
    return {typo: found.pop() for typo, found in meant.items() if len(found) == 1}
