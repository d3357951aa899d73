"""Times /read on a long log in each format, with a round of Deathroll waiting for a die, and on 2,000 bets.

python benchmarks/chat_logs.py [LINES] [FORMAT...]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import count, islice, product
from pathlib import Path

from gm_tools.hosts.hub import Hub

LINES = 50_000
BETS, LEDGERS = 2_000, (40, 1_200)
ATTEMPTS = 3
NAMES = ("Mira", "Bram", "Odo", "Tavi", "Brenna", "Korrava", "Ysolde")
_START = datetime(2026, 1, 1)

# For each format: talk and a roll. One message in five is a roll, and no two are the same.
FORMATS = {
    "foundry-export": (
        "[{t:%m/%d/%Y, %I:%M:%S %p}] {name}\n{talk}\n" + "-" * 27,
        "[{t:%m/%d/%Y, %I:%M:%S %p}] {name}\n{face}\n1d{sides} = {face} = {face}\n" + "-" * 27,
    ),
    "foundry-sidebar": ("{name}\n{t.day}d {t.hour}h ago\n{talk}", "{name}\n{t.day}d ago\n1d{sides}\n{face}"),
    "roll20": ("{name}:{talk}", "{name}:rolling 1d{sides}\n(\n{face}\n)\n={face}"),
    "ffxiv": (
        "[{t:%H:%M}](\ue091{name} ValeShiva) {talk}",
        "[{t:%H:%M}]Random! {name} Vale rolls a \ue03e{face} (out of {sides}).",
    ),
    "act": (
        "00|{t:%Y-%m-%dT%H:%M:%S}.0000000-05:00|000E|{name} Vale|{talk}|{n:016x}",
        "00|{t:%Y-%m-%dT%H:%M:%S}.0000000-05:00|204A||Random! {name} Vale rolls a {face} (out of {sides}).|{n:016x}",
    ),
    "wow": (
        "{t:%m/%d %H:%M:%S}.123  [Party] {name}: {talk}",
        "{t:%m/%d %H:%M:%S}.123  {name} rolls {face} (1-{sides})",
    ),
    "discord": (
        "{name} — {t:%m/%d/%Y %I:%M %p}\n{talk}",
        "Avrae\nAPP\n — {t:%m/%d/%Y %I:%M %p}\n@{name}  🎲\nResult: 1d{sides} ({face})\nTotal: {face}",
    ),
    "irssi": ("{t:%H:%M} <@{name}> {talk}", "{t:%H:%M} <@{name}> !dice {sides}"),
    "weechat": ("{t:%Y-%m-%d %H:%M:%S}\t@{name}\t{talk}", "{t:%Y-%m-%d %H:%M:%S}\t@{name}\t!dice {sides}"),
    "hexchat": ("{t:%b %d %H:%M:%S} <{name}>\t{talk}", "{t:%b %d %H:%M:%S} <{name}>\t!dice {sides}"),
    "mirc": ("[{t:%H:%M}] <@{name}> {talk}", "[{t:%H:%M}] <@{name}> !dice {sides}"),
    "znc": ("[{t:%H:%M:%S}] <{name}> {talk}", "[{t:%H:%M:%S}] *** Quits: {name} (a@b) (Ping timeout: {n} seconds)"),
    "act-parsed": (
        "[{t:%H:%M:%S}.000] ChatLog 00:000E:{name} Vale:{talk}",
        "[{t:%H:%M:%S}.000] ChatLog 00:000E:{name} Vale:Random! (1-{sides}) {face}",
    ),
    "gobchat": (
        "Party [{t:%Y-%m-%d %H:%M:%S}+01:00] {name} Vale [Shiva]: {talk}",
        "Random [{t:%Y-%m-%d %H:%M:%S}+01:00] : Random! {name} Vale [Shiva] rolls a {face} (out of {sides}).",
    ),
    "chat-2": (
        "[{t:%a, %d %b %Y %H:%M:%S}][Party] ({name} Vale)  {talk}",
        "[{t:%a, %d %b %Y %H:%M:%S}][Random Number]   Random! {name} Vale rolls a {face} (out of {sides}).",
    ),
    "xivlogger": ("[Party]{name} Vale: {talk}", "[Party]{name} Vale: Random! (1-{sides}) {face}"),
    "wow-russian": (
        "{t:%m/%d %H:%M:%S}.123  {name} говорит: {talk}",
        "{t:%m/%d %H:%M:%S}.123  {name} выбрасывает {face} (1-{sides})",
    ),
    "discord-export": (
        "[{t:%m/%d/%Y %I:%M %p}] {name}\n{talk}",
        "[{t:%m/%d/%Y %I:%M %p}] Dice Maiden#9678\n🎲 **{name}** Request: `1d{sides}` Roll: `[{face}]` = **{face}**",
    ),
    "discord-csv": (
        '"1","{name}","{t:%Y-%m-%dT%H:%M:%S}.0000000+00:00","{talk}"',
        '"2","Dice Maiden","{t:%Y-%m-%dT%H:%M:%S}+00:00","🎲 {name} Request: 1d{sides} Roll: [{face}] = {face}"',
    ),
    "rollem": (
        "{name} — {t:%m/%d/%Y %I:%M %p}\n{talk}",
        "{name} — {t:%m/%d/%Y %I:%M %p}\n1d{sides}\nrollem\nAPP\n — {t:%m/%d/%Y %I:%M %p}\n{face} ⟵ [{face}] 1d{sides}",
    ),
    "roll20-archive": (
        '<div class="message general" data-messageid="-M{n}">\n<span class="by">{name}:</span>\n{talk}\n</div>',
        '<div class="message rollresult" data-messageid="-M{n}">\n<span class="by">{name}:</span>\n'
        '<div class="formula">rolling 1d{sides}</div>\n<div class="formula formattedformula">\n'
        '(<div class="didroll">{face}</div>)\n</div>\n<div class="rolled">{face}</div>\n</div>',
    ),
    "plain": ("{name}: {talk}", "{name}: Random! (1-{sides}) {face}"),
}


def log(form: str, lines: int) -> str:
    def message(n: int) -> list[str]:
        sides = 2 + n // 5 % 997
        values = {"n": n, "t": _START + timedelta(seconds=3 * n), "name": NAMES[n % len(NAMES)], "sides": sides}
        talk = f"I once saw {n} goblins lose their boots at this table"
        return FORMATS[form][n % 5 == 0].format(**values, talk=talk, face=1 + n * 7919 % 1009 % sides).split("\n")

    top = "AuthorID,Author,Date,Content\n" if form == "discord-csv" else ""
    return top + "\n".join(islice((line for n in count() for line in message(n)), lines))


def _seconds_to_read(text: str, set_up: Sequence[str], clock: Callable[[], float]) -> float:
    """The best of several attempts, each in a new campaign."""

    def attempt() -> float:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "log.txt")
            path.write_text(text, encoding="utf-8")
            hub = Hub(Path(folder, "campaign.db"), 1, "plain")
            for line in set_up:
                hub.submit(line)
            start = clock()
            reply = hub.submit(f"/read {path}")
            seconds = clock() - start
            hub.close()
        if reply.refusal:
            raise SystemExit(reply.refusal.message)
        return seconds

    return min(attempt() for _ in range(ATTEMPTS))


def measure(
    lines: int = LINES, forms: Sequence[str] = (), clock: Callable[[], float] = time.perf_counter
) -> list[tuple[str, float]]:
    """(format, seconds)"""
    set_up = ("/play deathroll", "/bet Mira 5, Bram 5", "Mira: good evening", "/deal")
    return [(form, _seconds_to_read(log(form, lines), set_up, clock)) for form in forms or FORMATS]


def measure_ledger(players: int, clock: Callable[[], float] = time.perf_counter) -> float:
    """Seconds for the bets of all the players in turn. Those who find the table full are refused."""
    syllables = ("ba", "de", "fi", "go", "hu", "ka", "le", "mi", "no", "pu", "ra")
    names = ["".join(part * 2 for part in parts).title() for parts in islice(product(syllables, repeat=3), players)]
    text = "\n".join(f"{names[n % players]}: bet {1 + n % 9}" for n in range(BETS))
    return _seconds_to_read(text, [*(f'/purse "{name}" 1000' for name in names), "/play dicejack"], clock)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times /read on a long log in each format.")
    parser.add_argument("lines", nargs="?", type=int, default=LINES)
    parser.add_argument("formats", nargs="*", help=", ".join(FORMATS))
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a machine that is busy")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    for form, seconds in measure(options.lines, options.formats, clock):
        print(f"{form:18}{options.lines:10,} lines{seconds:8.2f} s", flush=True)
    for players in () if options.formats else LEDGERS:
        print(f"{f'{players:,} players':18}{BETS:10,} bets {measure_ledger(players, clock):8.2f} s")


if __name__ == "__main__":
    main()
