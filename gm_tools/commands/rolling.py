"""Roll commands and typed faces: for the dice that a game awaits, or free."""

import re
from collections.abc import Sequence

from gm_tools import dice as notation
from gm_tools.campaign.records import Progress, Rolled
from gm_tools.commands import named_rolls, resolver
from gm_tools.commands.free_rolls import free_roll, is_rigged
from gm_tools.commands.grammar import FACES
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import BARE_DICE, HOUSE, faces_of, formula
from gm_tools.errors import Refusal
from gm_tools.table import awaited_dice
from gm_tools.table.chance import span
from gm_tools.table.table import Table
from gm_tools.table.waits import Wait
from gm_tools.table.wording import awaited

_CHANNEL = re.compile(
    r"(party|p|alliance|al|freecompany|fc|pvpteam|pt|(linkshell|l|cwlinkshell|cwl)[1-8])(\s+|$)", re.IGNORECASE
)
_LARGEST_DIE = 999_999_999
# What a real d10 or d100 has on its top face.
_TOP_FACES = {(10, "0"): "10", (100, "0"): "100", (100, "00"): "100", (100, "000"): "100"}
THOUSANDS = r"[1-9]\d{0,2}(,\d{3})+"


@command(Rights.PLAYER, "dice [N]", "rolls 1 to N, or 0 to 999 without N; counts for a game that awaits it")
@command(Rights.PLAYER, "random [N]", "the same as /dice")
def one_die(call: Call) -> None:
    table = call.table
    size = call.rest[channel.end() :] if (channel := _CHANNEL.match(call.rest)) else call.rest
    at = call.at + len(call.rest) - len(size)
    if re.search(r"(?i)(^|[-+#\[\d( ])d[\d%f(]", size):
        _roll(call, size, at)
        return
    if size and not (re.fullmatch(rf"\d+|{THOUSANDS}", size) and 1 <= int(size.replace(",", "")) <= _LARGEST_DIE):
        raise call.misused(f"A die has a whole number of sides, from 1 to {_LARGEST_DIE:,}, and {size} is not one.", at)
    die = int(size.replace(",", "")) if size else BARE_DICE
    if wait := awaited_dice.claim(table, call.speaker, (die,)):
        _roll_for(call, wait, (die,))
    elif any(wait.dice for wait in table.dealer.waits()):
        raise Refusal(f"That roll does not count: {awaited(table)}. /roll 1d{die or 999} is a free roll.", at)
    else:
        (face,), origin = table.chance.faces((die,), use_rig=is_rigged(call))
        who, shown = call.speaker or HOUSE, ((die, face, True),) if die else ()
        table.report.rolls.append(Rolled(table.roster.name(who), formula((die,)), (face,), face, origin, dice=shown))
        call.tell("free-die", who=who, die=face, range=span(die))


@command(
    Rights.PLAYER,
    "roll [NAME] [EXPR or SKILL [dc N]]",
    "rolls dice such as 4d6kh3+2, with any comment after them, or a skill check; alone, it rolls the awaited throw",
    also=("r",),
)
def roll(call: Call) -> None:
    if call.rest:
        if not named_rolls.try_roll(call):
            _roll(call, call.rest, call.at)
        return
    waits = [wait for wait in call.table.dealer.waits() if wait.dice]
    if not waits:
        raise Refusal("No throw is awaited. For a free roll, name the dice: /roll 1d20+5.")
    if not (wait := next((wait for wait in waits if call.speaker in (None, wait.who)), None)):
        raise Refusal(f"Not now: {awaited(call.table)}.")
    _roll_for(call, wait, wait.dice)


@command(Rights.GM, "gmroll EXPR", "a roll for the GM's eyes only", also=("gmr",))
def gm_roll(call: Call) -> None:
    if not call.rest:
        raise call.misused("Which dice?")
    with resolver.pointing_at(call.at):
        free_roll(call, notation.read_order(call.rest, call.announcer.target_name)._replace(is_private=True))


def _roll(call: Call, text: str, at: int) -> None:
    table = call.table
    if call.verb == "r" and text.replace(",", "").isdecimal() and table.dealer.offers("raise"):
        raise Refusal(f"That could be a raise or a roll. Use /raise {text} or /roll {text}.", at)
    with resolver.pointing_at(at):
        order = notation.read_order(text, call.announcer.target_name)
        dice = order.as_a_move() if table.dealer.in_round else None
        if dice and (wait := awaited_dice.claim(table, call.speaker, dice)):
            _roll_for(call, wait, dice)
            return
        free_roll(call, order)
    if any(wait.dice for wait in table.dealer.waits()):
        call.note(f"That was a free roll: {awaited(table)}.")


def _roll_for(call: Call, wait: Wait, dice: Sequence[int]) -> None:
    table = call.table
    # A platform whose users speak to us themselves has no dice but ours.
    if call.message and call.context.rights is Rights.KEYBOARD:
        is_marked = call.message[0] in "/!"
        awaited_dice.check_asking_in_chat(call.announcer.target_name, is_marked=is_marked)
    asked = len(table.dealer.run.answers)
    faces = awaited_dice.supply(table, wait, dice, None)
    ranges = ", ".join(dict.fromkeys(map(span, dice)))
    if table.dealer.in_round and len(table.dealer.run.answers) == asked:
        call.tell("part-throw", who=wait.who, dice=faces, range=ranges)
    elif faces:
        call.note(f"{table.roster.name(wait.who)} rolled {' '.join(map(str, faces))} ({ranges}).")


@command(
    Rights.GM, f"{FACES} 4 5 6", "gives the awaited dice faces that were rolled elsewhere; the numbers alone will do"
)
def typed_faces(call: Call) -> None:
    table = call.table
    words = [*re.finditer(r"[^ ,]+(,\d+)*", call.rest)]
    if not words:
        raise call.misused("Which faces?")
    for word in words:
        waits = table.dealer.waits()
        # On a die that goes into the thousands, 734,512 is one number.
        is_one = waits and waits[0].dice and waits[0].dice[0] >= 1_000 and re.fullmatch(THOUSANDS, word[0])
        for face in re.finditer(".+" if is_one else "[^,]+", word[0]):
            at = word.start() + face.start()
            _give_face(table, face[0], call.at + at, is_first=at == words[0].start())
    if not table.report.wait_changed:
        call.note(f"Counted. Now {awaited(table)}.")


def _give_face(table: Table, text: str, at: int, *, is_first: bool) -> None:
    waits = table.dealer.waits()
    if not waits or not waits[0].dice:
        why = awaited(table) if waits else "no round is in play" if is_first else "the round is over"
        raise Refusal(f"No die is awaited for {text}: {why}. Nothing on this line was counted.", at)
    die, digits = waits[0].dice[0], text.replace(",", "")
    digits = _TOP_FACES.get((die, digits), digits)
    if not digits.isdecimal() or int(digits) not in faces_of(die):
        fix = " Put a space between two faces." if "," in text else ""
        raise Refusal(f"{text} is not a face of the next die, {span(die)}: {awaited(table)}.{fix}", at)
    awaited_dice.supply(table, waits[0], (die,), (int(digits),), "typed")


@command(Rights.GM, "auto", "the program rolls for the rest of the round")
@command(Rights.GM, "manual", "people roll for the rest of the round")
def switch_rolls(call: Call) -> None:
    table, manual = call.table, call.command.name == "manual"
    if not table.dealer.in_round:
        raise Refusal(f"No round is in play. /set rolls {call.command.name} sets this for every game.")
    table.campaign.update(Progress, manual=manual)
    call.note(f"{'People roll' if manual else 'The program rolls'} for the rest of this round.")
