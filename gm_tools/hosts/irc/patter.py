"""The dealer's own words, and the tidying of what is said to it."""

import re
import time

from gm_tools.app.app import App
from gm_tools.app.requests import User
from gm_tools.games import FIRST_GAME
from gm_tools.narration.spans import Line, Span
from gm_tools.table import asking, fresh_starts
from gm_tools.text import listed

# Colours, bold and the like.
_FORMATTING = re.compile(
    r"\x03(\d\d?(,\d\d?)?)?|\x04([0-9a-fA-F]{6}(,[0-9a-fA-F]{6})?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]"
)
_ONLOOKER = User("", "", is_invited=False)
_AGAIN = ("Another? Say {}.", "Who's in for the next? Say {}.", "The night is young. Say {} to go again.")


def addressed(text: str, nick: str) -> str:
    """What was said, without formatting or the dealer's nick before it. A /me or another CTCP message says nothing."""
    if text.startswith("\x01"):
        return ""
    return re.sub(rf"(?i)^\s*@?{re.escape(nick)}[:, ]", "", _FORMATTING.sub("", text)).strip()


def is_hail(text: str, nick: str) -> bool:
    """Whether a line speaks to the dealer, rather than of it."""
    return bool(re.match(rf"(?i)\s*(@|(hi|hello|hey|yo|evening)\W+)?{re.escape(nick)}([:,]|\W*$)", text))


def as_lines(*texts: str) -> list[Line]:
    return [(Span(" ".join(line.split())),) for text in texts for line in text.splitlines()]


def without_slashes(line: Line) -> Line:
    """An IRC client keeps a command with a slash for itself, so ours are given with a ! instead."""
    return tuple(Span(re.sub(r"(?<!\S)/(?!msg )(?=[a-z])", "!", span.text), span.role) for span in line)


def entrance(app: App, *, is_return: bool) -> list[Line]:
    """Whoever is awaited at any table is asked again, since the dealer may have missed their answer."""
    table, rounds = app.table, []
    for name in table.campaign.tables():
        with table.campaign.at(name):
            if table.dealer.in_round:
                rounds.append(app.announcer.public(asking.questions(table, True)))
    if rounds:
        asked = (line for lines in rounds for line in lines if line)
        return [*_said("The dealer is back, and nobody has touched the table."), *asked]
    hello = "The dealer is back." if is_return else "The dealer pulls up a stool."
    return [*_said(hello), *_invitation(app, _ONLOOKER)]


def welcome(app: App, user: User) -> list[Line]:
    view, hello = app.view(user, {}), (Span(f"Welcome, {user.name}!"),)
    if view.seat and app.table.where_staked(view.seat):
        return [hello, *as_lines(view.status), *_said("*!help* says how to play.")]
    return [hello, *_invitation(app, user)]


def blocked(name: str, nick: str) -> list[Line]:
    return as_lines(f"{name}, your settings block the dealer's private messages. Allow them, then say /msg {nick} hi")


def next_round(app: App, number: int) -> list[Line]:
    """Whoever has just lost everything would leave, unless they were told that they need not."""
    table, lines = app.table, _said(_AGAIN[number % len(_AGAIN)].format(f"*{_example_bet(app, _ONLOOKER)}*"))
    broke = [seat for seat in table.bets.regulars if fresh_starts.is_needed(table, seat)]
    if due := [table.roster.name(seat) for seat in broke if not fresh_starts.minutes_to_wait(table, seat, time.time())]:
        lines += as_lines(f"{listed(due)}, bet anyway, and the House will stake you.")
    return lines


def same_player(name: str) -> list[Line]:
    return as_lines(f"You keep your seat and your purse. The dealer still calls you {name}.")


def no_second_welcome(old_nick: str) -> list[Line]:
    return as_lines(
        "Someone from your address has had the welcome purse, so the House gives you only a small stake.",
        f"If that was you, take the nick {old_nick} again to get your purse back. If not, ask the GM for more.",
    )


def help_lines(app: App, nick: str) -> list[Line]:
    """Short enough for one line of IRC, since a newcomer's help holds up everyone else's answers."""
    pick = ", and *!play GAME* picks one" if app.table.settings.admits_all else ""
    return [
        *_said(
            f"Say *{_example_bet(app, _ONLOOKER)}* to be dealt in. On your turn, say a choice in bold, or *roll*.",
            f"*!games* lists the games{pick}.",
            "There are also *!rules*, *!table*, *!purse*, *!leave*, *!mystats* and *!toprich*.",
        ),
        (Span(f"Secret dice come by private message. To say something unseen, put /msg {nick} before it."),),
    ]


def _invitation(app: App, user: User) -> list[Line]:
    table = app.table
    if not table.bets.seating.game:
        if table.settings.admits_all:
            return _said(f"Pick a game, as in *!play {FIRST_GAME}*. *!games* lists them, and *!help* says more.")
        return _said("The GM has not opened a game yet. *!help* says how to play.")
    now = f"A round of {table.bets.game.title} is on." if table.dealer.in_round else app.view(user, {}).status
    aim = "to join the next" if table.dealer.in_round else "to be dealt in"
    how = f"Say *{_example_bet(app, user)}* {aim}. *!rules* explains the game, and *!help* the rest."
    return [*as_lines(now), *_said(how)]


def _example_bet(app: App, user: User) -> str:
    """The form of the first way to bet that the table offers, with a stake and any number filled in."""
    form = next((button.line for button in app.view(user, {}).buttons if button.line.startswith("bet ")), "bet {}")
    return form.replace("{}", _stake(app), 1).replace("{}", "1")


def _stake(app: App) -> str:
    """One that the table would take."""
    bets, bank = app.table.bets, app.table.bank
    if bets.seating.bets:
        return bank.say(bets.seating.bets[0].amount)
    stake = 5 * bank.currency.main.value
    if bets.seating.game:
        rules = bets.rules(bets.game)
        stake = max(min(stake, rules["max"] or stake), rules["min"] or 0)
    return bank.say(stake)


def _said(*texts: str) -> list[Line]:
    """What stands between stars is bold."""
    return [
        tuple(Span(piece, "strong" if place % 2 else "text") for place, piece in enumerate(text.split("*")) if piece)
        for text in texts
    ]
