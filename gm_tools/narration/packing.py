"""Fits lines into messages, and messages into as few pastes as the target allows."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gm_tools.narration.spans import Line, Span
from gm_tools.narration.targets import Target

# The messages that go to the clipboard together.
Part = tuple[str, ...]

MACRO_LINES, MACRO_LINE_BYTES, MACRO_WAIT = 15, 180, " <wait.2>"
_COMMAND = re.compile(r'^/(ooc|tell \S+ \S+|msg \S+|w \[.*?\]|w ".*?") ')
_GUARD_BYTES = 3
_LONGEST_WORD = 16
MOST_PAUSES = 2


def pauses(lines: Sequence[Line | None]) -> list[int]:
    """How many lines come before each pause (None)."""
    places = [place for place, line in enumerate(lines) if line is None]
    return [place - before for before, place in enumerate(places)]


def scenes(lines: Sequence[Line | None]) -> list[list[Line]]:
    """Cuts lines into scenes at up to two of the pauses (None): one near the middle, and the last."""
    told = [line for line in lines if line is not None]
    cuts = sorted({cut for cut in pauses(lines) if 2 <= cut < len(told)})
    if len(cuts) > MOST_PAUSES:
        cuts = [min(cuts[:-1], key=lambda cut: abs(cut - cuts[-1] / 2)), cuts[-1]]
    return [told[start:end] for start, end in zip([0, *cuts], [*cuts, len(told)], strict=True) if told]


def parts(lines: Sequence[Line], target: Target) -> list[Part]:
    messages = [target.guard(text) for text in _packed(lines, target, target.limit, target.between_lines)]
    return _in_groups(messages, target.messages_a_paste)


def whisper(lines: Sequence[Line], name: str, target: Target) -> Part:
    prefix = target.whisper_prefix(name)
    return tuple(prefix + text for text in _packed(lines, target, target.limit and target.limit - _size(prefix), " "))


def macros(lines: Sequence[Line], target: Target) -> list[Part]:
    """Packs lines as macros. Each part is one in-game macro, which says its lines in the dealer's current channel."""
    texts = _packed(lines, target, MACRO_LINE_BYTES - len(MACRO_WAIT), " ")
    return _in_groups([target.guard(text) + MACRO_WAIT for text in texts], MACRO_LINES)


def joined(several: Sequence[Part], target: Target) -> Part:
    """Joins parts into one paste. It is empty if the target cannot take that much at once."""
    first, *rest = (message for part in several for message in part)
    messages = [first]
    for message in rest:
        longer = messages[-1] + target.between_lines + message.removeprefix(target.opening)
        if target.limit is None or _size(longer) <= target.limit:
            messages[-1] = longer
        else:
            messages.append(message)
    return tuple(messages) if len(messages) <= target.messages_a_paste else ()


def spoken(messages: Iterable[str]) -> list[str]:
    """The lines that the chat will show, without the commands that send them."""
    lines = [line for message in messages for line in message.splitlines()]
    return [(_COMMAND.sub("", line) if line[:1] == "/" else line).removesuffix(MACRO_WAIT) for line in lines]


def _in_groups(messages: list[str], size: int) -> list[Part]:
    return [tuple(messages[start : start + size]) for start in range(0, len(messages), size)]


def _size(text: str) -> int:
    return len(text.encode())


def _packed(lines: Iterable[Line], target: Target, limit: int | None, between: str) -> list[str]:
    if limit is None:
        return [text] if (text := between.join(map(target.render, lines))) else []
    messages: list[str] = []
    for line in lines:
        for text in filter(None, _within(line, target, limit - _GUARD_BYTES)):
            if messages and _size(target.guard(messages[-1] + between + text)) <= limit:
                messages[-1] += between + text
            else:
                messages.append(text)
    return messages


def _within(line: Line, target: Target, limit: int) -> Iterator[str]:
    """The line as texts that fit the limit. It is cut after a clause if possible, or else between words."""
    if _size(text := target.render(line)) <= limit:
        yield text
        return
    pieces: list[Span] = []
    sizes: list[int] = []
    for piece in _words(line, target, limit):
        size = _size(target.render((piece,)))
        while pieces and sum(sizes) + size > limit:
            cut = _best_cut(pieces, sizes)
            yield target.render(tuple(pieces[:cut])).strip()
            del pieces[:cut], sizes[:cut]
        pieces.append(piece)
        sizes.append(size)
    yield target.render(tuple(pieces)).strip()


def _best_cut(pieces: Sequence[Span], sizes: Sequence[int]) -> int:
    gaps = [place for place, piece in enumerate(pieces, 1) if piece.text.endswith(" ")]
    clauses = [place for place in gaps if re.search(r"[.!?,;:] $", pieces[place - 1].text)]
    if clauses and sum(sizes[: clauses[-1]]) * 3 > sum(sizes):
        return clauses[-1]
    return gaps[-1] if gaps else len(pieces)


def _words(line: Line, target: Target, limit: int) -> Iterator[Span]:
    """The words of a line. A name, a sum or a command is one word, unless no message could hold it."""
    for span in line:
        whole = span.role != "text" and _size(target.render((span,))) <= limit
        for text in [span.text] if whole else re.findall(rf"\S{{1,{_LONGEST_WORD}}} ?| ", span.text):
            yield Span(text, span.role)
