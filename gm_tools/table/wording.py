"""What the table is waiting for, in words."""

from gm_tools.engine.requests import BARE_DICE, HOUSE, formula
from gm_tools.table.table import Table
from gm_tools.table.waits import Wait
from gm_tools.text import listed


def owed(dice: tuple[int, ...]) -> str:
    return "a die of 0 to 999" if dice == (BARE_DICE,) else formula(dice)


def open_to(wait: Wait) -> str:
    return listed((option.phrase for option in wait.options), "or")


def awaited(table: Table) -> str:
    """Who is awaited and for what, as the end of a sentence."""
    if table.dealer.is_paused:
        return "the round is paused until the GM goes on with /step"
    if table.dealer.awaits_verdict:
        return "the round waits for the GM to name who won with /winner"
    waits = table.dealer.waits()
    seats = dict.fromkeys(wait.who for wait in waits if wait.dice == waits[0].dice)
    names = [table.roster.name(seat) if seat else "the House" for seat in seats]
    if waits[0].options:
        return f"it is {names[0]}'s turn to {open_to(waits[0])}"
    if (throw := waits[0].throw) and table.dealer.run.game.has_runners and throw.who != HOUSE:
        (runner,) = (each for each in table.dealer.run.deal.entrants if each.key == throw.who)
        return f"the House has {owed(waits[0].dice)} to roll for {runner.name}"
    return f"{listed(names)} {'each have' if names[1:] else 'has'} {owed(waits[0].dice)} to roll"


def state_of_play(table: Table) -> str:
    return f"With {table.bank.say(table.dealer.pot)} on the table, {awaited(table)}."


def wish_to_cheat(name: str, words: str) -> str:
    """`words` are what the player typed after /cheat: one face to palm, or one to turn into another."""
    return f"{name} asks to cheat, and would {'turn' if words.split()[1:] else 'palm'} {words}."
