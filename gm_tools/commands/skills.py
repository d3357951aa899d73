"""The characters' bonuses, and the dice of a check."""

import re

from gm_tools import limits
from gm_tools.commands import resolver, rule_changes
from gm_tools.commands.characters import actor
from gm_tools.commands.grammar import tokenize
from gm_tools.commands.leading_names import leading_name
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table.actors.records import sheet_of
from gm_tools.table.checks import ABILITIES, TABLE_SKILLS, CheckDice, Skills, skill_name

GREATEST_BONUS, MOST_SKILLS, MOST_CHECK_DICE = 999, 100, 100
# A bonus follows `=` or `:`, or has a sign, so that a number in a name is none.
_BONUS = re.compile(r"(?:[=:] ?([-+−]? ?\d+)|(?<= )([-+−]\d+))(?=[ ,;]|$)[ ,;]*")
_SKILL = re.compile(r"[^\W\d_]+(?:[ '’][^\W\d_]+)*")
_FAMILIAR = (*TABLE_SKILLS, *ABILITIES, "animal handling")


@command(Rights.GM, "skill NAME [SKILL=BONUS ...]", "sets a character's bonuses, or lists them", also=("skills",))
def skill(call: Call) -> None:
    table, bonuses = call.table, [*_BONUS.finditer(call.rest)]
    end = bonuses[-1].end() if bonuses else 0
    if bonuses and not call.rest[end:]:
        seat, start = _owner(call, call.rest[: bonuses[0].start()].rstrip())
        starts = [start, *(bonus.end() for bonus in bonuses)]
        _set(call, seat, [*zip(starts, bonuses, strict=False)])
    else:
        seat, rest = (0, call.tokens) if bonuses or "=" in call.rest else actor(call, call.tokens)
        if rest:
            raise call.misused("Give each skill a whole number, as in sleight=+7.", call.at + end)
    listed = ", ".join(f"{name} {bonus:+}" for name, bonus in table.checks.bonuses(seat).items())
    call.note(f"{table.roster.name(seat)}: {listed or 'every skill is +0'}.")


def _owner(call: Call, text: str) -> tuple[Seat, int]:
    """The text is a name, perhaps a new one, and then a skill. This gives the seat, and where the skill begins."""
    starts = [word.start() for word in re.finditer(r'"[^"]*"|[^ ,]+', text)]
    cut = next((start for start in starts if skill_name(text[start:]) in _FAMILIAR), None)
    if cut is None and (found := leading_name(call.table, text, call.at)) and text[found[1] :]:
        return found
    cut = [0, *starts][-1] if cut is None else cut
    if not (name := text[:cut].rstrip(" ,:")):
        raise call.misused("Whose skills?", call.at)
    return resolver.player_or_house(call.table, tokenize(name, call.at)), cut


def _set(call: Call, seat: Seat, pairs: list[tuple[int, re.Match[str]]]) -> None:
    """Each pair is where a skill's name begins, and the bonus after it."""
    given: dict[str, int] = {}
    for start, found in pairs:
        name, at = skill_name(call.rest[start : found.start()]), call.at + start
        if not _SKILL.fullmatch(name) or len(name) > limits.NAME_LENGTH:
            raise call.misused(f"A skill's name is up to {limits.NAME_LENGTH} letters, and each has a bonus.", at)
        if name in given:
            raise Refusal(f"{name} is given twice.", at)
        if name in sheet_of(call.table.campaign, seat).bonuses:
            raise Refusal(f"{call.table.roster.name(seat)}'s {name} is on their character sheet. Change it there.", at)
        given[name] = int((found[1] or found[2]).replace("−", "-").replace(" ", ""))
        if abs(given[name]) > GREATEST_BONUS:
            raise Refusal(f"A bonus is from -{GREATEST_BONUS} to +{GREATEST_BONUS}.", call.at + found.start())
    typed = call.table.campaign.get(Skills, str(seat)).bonuses
    bonuses = {name: bonus for name, bonus in (typed | given).items() if bonus}
    if len(bonuses) > MOST_SKILLS:
        raise Refusal(f"A character has at most {MOST_SKILLS} skills. A bonus of 0 takes one away.")
    call.table.campaign.put(Skills(bonuses), str(seat))


def set_check(call: Call, value: str, at: int) -> None:
    from gm_tools.dice.parsing import parse
    from gm_tools.dice.plain import dice_and_bonus
    from gm_tools.dice.printing import formula

    wanted = "A check is plain dice added up, with any bonus, such as 1d20, 2d6+1 or 4dF."
    if not value:
        raise Refusal(wanted, at)
    text = CheckDice().formula if value.casefold() == rule_changes.DEFAULT else value
    with resolver.pointing_at(at):
        tree, comment = parse(text)
        written = formula(tree)
        # A Fate die is a d3 less 2.
        found = dice_and_bonus(re.sub(r"(\d+)dF", lambda fate: f"({fate[1]}d3-{2 * int(fate[1])})", written))
    if comment or "[" in written or not (found and found[0]):
        raise Refusal(wanted, at)
    if len(found[0]) > MOST_CHECK_DICE:
        raise Refusal(f"A check has at most {MOST_CHECK_DICE} dice.", at)
    call.table.campaign.put(check := CheckDice(*found, written))
    call.note(f"Check: {written}. A passive score is {check.passive} plus the bonus.")
