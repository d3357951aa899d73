"""Advantage and disadvantage, as a rewrite of the tree."""

from gm_tools.dice.limits import MAX_MODIFIERS
from gm_tools.dice.tree import CLAMPS, REROLLS, Brackets, Call, Chain, Dice, Labelled, Modifier, Node, Signed
from gm_tools.errors import Refusal

# With these, one d20 still gives one result.
_HARMLESS_MODIFIERS = (*REROLLS, *CLAMPS)


def with_advantage(tree: Node, word: str, at: int) -> Node:
    """`tree` with its one d20 rolled twice, keeping the higher or lower as `word` says."""
    keep = Modifier("kl" if "dis" in word.lower() else "kh", 1)
    d20s: list[Dice] = []

    def rewrite(node: Node) -> Node:
        match node:
            case Dice(_, 20, modifiers):
                d20s.append(node)
                return node._replace(number=2, modifiers=(*modifiers, keep))
            case Chain(first, steps):
                return Chain(rewrite(first), tuple((sign, rewrite(operand), at) for sign, operand, at in steps))
            case Call(_, arguments):
                return node._replace(arguments=tuple(map(rewrite, arguments)))
            case Brackets() | Labelled() | Signed():
                return node._replace(inner=rewrite(node.inner))
        return node

    rewritten = rewrite(tree)
    if len(d20s) != 1 or not _is_single_die(d20s[0]):
        raise Refusal(
            f'"{word}" needs exactly one plain d20 before it, as in 1d20+5 adv. '
            f"To keep one of two other rolls, write it like {{2d6, 2d6}}{keep.name}.",
            at,
        )
    return rewritten


def _is_single_die(dice: Dice) -> bool:
    harmless = all(modifier.name in _HARMLESS_MODIFIERS for modifier in dice.modifiers)
    return dice.number == 1 and harmless and len(dice.modifiers) < MAX_MODIFIERS
