"""What the commands for characters share: who acts, the check that was rolled for it, and faces or cards."""

import re

from gm_tools.commands import resolver
from gm_tools.commands.grammar import Token
from gm_tools.commands.registry import Call
from gm_tools.commands.resolver import Tokens, joined
from gm_tools.commands.rights import Rights
from gm_tools.engine import cards
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.errors import Refusal
from gm_tools.table.table import Table

_LONGEST_NAME = 8
_SUITS = str.maketrans({symbol: letter for letter, symbol in cards.SUITS.items()})


def named_first(table: Table, tokens: Tokens) -> tuple[Seat, Tokens] | None:
    """The player or House whose name the tokens begin with, and the rest. The longest name wins."""
    for cut in range(min(len(tokens), _LONGEST_NAME), 0, -1):
        name, rest = joined(tokens[:cut]), [*tokens[cut:]]
        if tokens[cut - 1].kind == "comma":
            continue
        if rest and rest[0].kind == "comma":
            del rest[0]
        if resolver.means_the_house(table, name):
            return HOUSE, rest
        if (seat := table.roster.find(name, tokens[0].at)) is not None:
            return seat, rest
    return None


def actor(call: Call, tokens: Tokens) -> tuple[Seat, Tokens]:
    """Whom the GM names first, or the player who speaks and need not say their own name; and the rest."""
    found = named_first(call.table, tokens)
    if call.speaker is not None:
        if found and found[0] != call.speaker:
            raise Refusal(f"You can only use /{call.command.name} for yourself.", tokens[0].at)
        return found or (call.speaker, tokens)
    if not tokens:
        raise call.misused("Who?")
    return found or (resolver.known_player(call.table, tokens[:1]), tokens[1:])


def given_total(call: Call) -> tuple[int | None, Tokens]:
    """The check's total after `roll=`, if the GM gives one, and the other tokens."""
    pairs, others = resolver.pairs(call.tokens, call.table.bank.currency)
    for key, value in pairs.items():
        if key.text.casefold() != "roll":
            raise call.misused(f"There is no {key.text}= here.", key.at)
        if call.speaker is not None:
            raise Refusal("Only the GM can give a check's total.", key.at)
        if not re.fullmatch(r"[-+]?\d{1,4}", joined(value)):
            raise Refusal("roll= takes the check's total, such as roll=17.", value[0].at)
        return int(joined(value)), others
    return None, others


def face_or_card(text: str) -> int | str | None:
    word = text.upper().translate(_SUITS)
    return int(word) if word.isdecimal() and len(word) < 10 else word if word in cards.DECK else None


def faces_and_cards(call: Call, tokens: Tokens) -> list[tuple[int | str, Token]]:
    found = []
    for token in tokens:
        for text in filter(None, token.text.split(",")):
            if (face := face_or_card(text)) is None:
                raise call.misused(f"{text} is neither a face nor a card such as AS or 10H.", token.at)
            found.append((face, token))
    return found


def refuse_in_public(call: Call, what: str) -> None:
    """For what a player may do only where the others cannot read it."""
    if call.speaker is not None and not call.context.is_private:
        # A platform's user hears the refusal themselves. Of pasted chat, only the GM does.
        if call.context.rights < Rights.KEYBOARD:
            raise Refusal(f"Everyone can read this chat. To {what}, send the dealer a private message.")
        raise Refusal(f"Everyone can read this chat, so a player cannot {what} in it. They can whisper to you instead.")
