"""Parses the shape of a roll, which is its text with every digit alike, through grammars/dice.lark.

`1d20+5` and `2d10+7` have one shape, so Lark reads it once. What comes out is a binder, which builds the tree of any
text of that shape from the numbers that it finds at the same offsets. All checks of meaning happen in the binding.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any

from gm_tools.dice import nodes, slips
from gm_tools.dice.advantage import with_advantage
from gm_tools.dice.limits import read_digits
from gm_tools.dice.tree import Brackets, Chain, Dice, Node, Signed
from gm_tools.parsers import load_parser

if TYPE_CHECKING:
    from lark import Lark, UnexpectedToken

Binder = Callable[[str, str], Node]
"""Given a text, and the chat whose dice its writer knows, gives a part of the tree."""

# Lark hands each rule its tokens and binders in one list.
Children = list[Any]

_DIGITS_ALIKE = bytes.maketrans(b"0123456789", b"0" * 10)


def binder_of(text: str) -> tuple[Binder, int | None]:
    """What builds the tree of `text`, and the offset at which its notation ends if anything follows."""
    try:
        parsed: tuple[Binder, int | None] = _parse(text.encode().translate(_DIGITS_ALIKE))
    except _parser()[1] as error:
        at = len(text) if error.token.type == "$END" else error.token.start_pos
        raise slips.explain(text, at, term_expected="NUMBER" in error.expected) from None
    return parsed


@lru_cache(maxsize=512)
def _parse(shape: bytes) -> Any:
    return _parser()[0].parse(shape.decode())


@cache
def _parser() -> tuple[Lark, type[UnexpectedToken]]:
    from lark import UnexpectedToken

    return load_parser("dice", _Binders()), UnexpectedToken


def _start_of(token: Any) -> int:
    """A token's offset, past the spaces it took."""
    return int(token.end_pos - len(token.lstrip()))


def _piece(token: Any, text: str) -> nodes.Piece:
    """What `text` has in the place of a token that may be missing."""
    return nodes.Piece(text[token.start_pos : token.end_pos], token.start_pos) if token else nodes.Piece("", 0)


def _chain(first: Binder, later: tuple[tuple[str, Binder, int], ...], text: str, target: str) -> Node:
    left, steps = first(text, target), []
    for operator, operand, at in later:
        steps.append((operator, operand(text, target), at))
    return Chain(left.first, (*left.steps, *steps)) if type(left) is Chain else Chain(left, tuple(steps))


class _Binders:
    """The inline transformer: a method for each rule, and for the two tokens that are whole terms."""

    def start(self, children: Children) -> tuple[Binder, int | None]:
        return children[0], children[1].start_pos if len(children) > 1 else None

    def chain(self, children: Children) -> Any:
        if len(children) == 1:
            return children[0]
        first, operator, operand = children
        # A long sum stays flat, so that binding it is not a deep recursion.
        first, earlier = first.args if type(first) is partial else (first, ())
        return partial(_chain, first, (*earlier, (operator.strip(), operand, _start_of(operator))))

    def with_advantage(self, children: Children) -> Binder:
        roll, word = children
        return lambda text, target: with_advantage(roll(text, target), word.strip(), _start_of(word))

    def advantage_alone(self, children: Children) -> Binder:
        d20 = Dice(1, 20, (), _start_of(children[0]))
        return self.with_advantage([lambda *_: d20, *children])

    def labelled(self, children: Children) -> Binder:
        term, label = children
        return lambda text, target: nodes.labelled(term(text, target), _piece(label, text).text)

    def signed(self, children: Children) -> Binder:
        sign, *term = children
        inner = self.labelled(term) if len(term) > 1 else term[0]
        return lambda text, target: Signed(sign.strip(), inner(text, target))

    def NUMBER(self, token: Any) -> Binder:
        start, end, read = token.start_pos, token.end_pos, nodes.decimal if "." in token else read_digits
        return lambda text, _: read(text[start:end], start)

    def DICE(self, token: Any) -> Callable[[str, str], Dice]:
        start, end = token.start_pos, token.end_pos
        return lambda text, target: nodes.dice(text[start:end], start, target)

    def dice_with_computed_count(self, children: Children) -> Binder:
        count, dice = children[0], self.DICE(children[1])

        def bind(text: str, target: str) -> Node:
            number = count(text, target)
            return dice(text, target)._replace(number=number)

        return bind

    def dice_with_computed_sides(self, children: Children) -> Binder:
        start, end = children[0].start_pos, children[0].end_pos - 1
        return self.dice_with_both_computed([lambda text, _: nodes.count(text[start:end], start), *children])

    def dice_with_both_computed(self, children: Children) -> Binder:
        count, token, sides, modifiers = children
        return lambda text, target: nodes.computed_dice(
            count(text, target), sides(text, target), _piece(modifiers, text), token.start_pos, target
        )

    def pool(self, children: Children) -> Binder:
        opening, *entries, modifiers = children
        return lambda text, target: nodes.pool(
            [entry(text, target) for entry in entries], _piece(modifiers, text), opening.start_pos, target
        )

    def brackets(self, children: Children) -> Binder:
        (inner,) = children
        return lambda text, target: Brackets(inner(text, target))

    def call(self, children: Children) -> Binder:
        token, *arguments = children
        name = token.partition("(")[0].strip().lower()
        return lambda text, target: nodes.call(name, [each(text, target) for each in arguments], token.start_pos)
