"""Rerolls, and the luck that lets a player ask for one."""

import re

from gm_tools.commands.characters import actor, faces_and_cards, refuse_in_public
from gm_tools.commands.dispatch import where_they_play
from gm_tools.commands.registry import Call, command
from gm_tools.commands.resolver import Tokens, joined
from gm_tools.commands.rights import Rights
from gm_tools.engine.cards import shown
from gm_tools.engine.requests import Event, Seat
from gm_tools.errors import Refusal
from gm_tools.table import luck, past
from gm_tools.table.latest_throw import Lying, latest_throw
from gm_tools.text import counted


def meant_dice(call: Call, seat: Seat, tokens: Tokens) -> list[Lying]:
    """Those of the seat's latest throw that the tokens name, or else all, if the speaker may still change them."""
    table, name = call.table, call.table.roster.name(seat)
    run = past.changeable_round(table)
    if not (lying := latest_throw(run, table.dealer.progress.faces, seat)):
        raise Refusal(f"{name} has no throw in this round.")
    if any(each.is_secret for each in lying):
        refuse_in_public(call, "change secret dice")
    meant: list[Lying] = []
    for face, token in faces_and_cards(call, tokens):
        if any(each.is_total for each in lying):
            raise Refusal(f"Only the total of {name}'s throw is known, so it can only be rolled again whole.", token.at)
        if not (found := next((each for each in lying if each.face == face and each not in meant), None)):
            throw, more = (
                " ".join(shown(each.face) for each in lying),
                "other " if face in (m.face for m in meant) else "",
            )
            raise Refusal(f"{name}'s latest throw is {throw}, which has no {more}{shown(face)}.", token.at)
        meant.append(found)
    first = min(meant or lying, key=lambda each: each.place)
    if call.speaker is not None and past.has_another_person_chosen(table, first.place, seat):
        raise Refusal("It is too late for that, as someone else has played since. The GM can still do it.")
    past.check_changeable(table, first)
    return meant or lying


@command(
    Rights.PLAYER,
    "reroll NAME [FACE ...]",
    "rolls those dice of a player's latest throw again, or all of it, even after the payout",
    needs_mark=True,
)
def reroll(call: Call) -> None:
    table, (seat, rest) = call.table, actor(call, call.tokens)
    with where_they_play(table, seat):
        left = luck.rerolls_left(table.campaign, seat)
        if call.speaker is not None and not left:
            raise Refusal(f"{table.roster.name(seat)} has no luck left for a reroll. The GM gives it with /luck.")
        meant = meant_dice(call, seat, rest)
        if left:
            luck.use_one(table.campaign, seat)
            call.note(f"{table.roster.name(seat)} has {counted(left - 1, 'reroll')} left.")
            if call.speaker is not None and call.context.is_private:
                table.report.add(Event("text", {"text": f"You have {counted(left - 1, 'reroll')} left."}, to=seat))
        line, faces = "redraws" if meant[0].die is None else "rerolls", tuple(each.face for each in meant)
        if any(each.is_secret for each in meant):
            table.report.tell(f"{line}-secret", who=seat)
        else:
            table.report.tell(line, who=seat, dice=faces, cards=faces)
        past.change(table, seat, dict.fromkeys(meant))
        luck.note_reroll(table.campaign, meant)


@command(Rights.GM, "luck NAME [N] [a round]", "how often a player may reroll by themselves, in each night or round")
def set_luck(call: Call) -> None:
    campaign, (seat, rest) = call.table.campaign, actor(call, call.tokens)
    if rest:
        found = re.fullmatch(
            r"(\d{1,2}|off|none)(?:(?: (?:a|per|each|every) |/| )(round|night))?", joined(rest).lower()
        )
        if not found:
            raise call.misused("Luck is a number of rerolls, from 0 to 99.", rest[0].at)
        campaign.put(luck.Luck(int(found[1]) if found[1].isdecimal() else 0, found[2] == "round"), str(seat))
    kept, name = campaign.get(luck.Luck, str(seat)), call.table.roster.name(seat)
    if kept.rerolls:
        period = "in each round" if kept.each_round else "in each night, which /settle ends"
        call.note(
            f"{name} has {counted(kept.rerolls, 'reroll')} {period}: {luck.rerolls_left(campaign, seat)} left now."
        )
    else:
        call.note(f"{name} has no rerolls of their own.")
