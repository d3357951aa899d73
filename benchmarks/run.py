"""Times every feature through every way in, with its peers in the same run, and prints a Markdown table.

d20 needs a Python of its own, since the lark-parser that it pins overwrites lark:

    python -m venv d20env && d20env/bin/pip install d20
    python benchmarks/run.py d20env/bin/python [PART ...]
"""

import argparse
import os
import tempfile
import time
from statistics import geometric_mean, median

import browser_engine
import chat_logs
import command_latency
import dice_rolls
import discord_clicks
import distributions
import foundry_link
import front_ends
import irc_channel
import long_campaign
import start_up
import thinking
import web_pages
from front_ends import percentile

from gm_tools.games import built_in_ids

# The players at each table, and their rounds of each game. A percentile can be compared only over the same night.
TABLES = ((2, 4), (7, 2), (40, 1))
TABLES_OF_FIRST_RELEASE = ((2, 8), (7, 3), (40, 1))


def ms(seconds):
    return f"{seconds * 1000:.3g} ms"


def dice(d20_python):
    rows = dice_rolls.measure(d20_python)
    for kind, target in zip(dice_rolls.KINDS, ("8x", "5x", "1x"), strict=True):
        speedup = geometric_mean(theirs / ours for label, ours, theirs in rows if label.startswith(kind))
        yield f"parse, roll and print against `d20`, {kind}", target, f"{speedup:.1f}x"


def start(d20_python):
    one_roll, prompt, script = start_up.against_d20(d20_python)
    yield "`gm-tools roll 1d20` against a `d20` script", "0.68", f"{one_roll / script:.2f} ({ms(one_roll)})"
    yield "start to the prompt against that script", "1.32", f"{prompt / script:.2f} ({ms(prompt)})"
    first, later = start_up.openings()
    for which, times in (("", later), (", the very first time after installing", first)):
        slowest = max(times, key=times.get)
        figures = f"{ms(times[slowest])} ({slowest}; the median game takes {ms(median(times.values()))})"
        yield f"the slowest game's first opening through a pipe{which}", "30 ms", figures


def _nights(game_ids, tables, which):
    for players, rounds in tables:
        lines = command_latency.night(players, rounds, game_ids)
        for front_end in (front_ends.python, front_ends.pipe, front_ends.prompt):
            samples = [seconds for _, seconds in command_latency.measure(front_end, lines)]
            figures = (
                f"{ms(percentile(samples, 0.99))} (median {ms(percentile(samples, 0.5))}, worst {ms(max(samples))})"
            )
            yield f"p99 of a command{which}, {players} players, {front_end.__name__}", "10 ms", figures


def commands(_):
    yield from _nights(built_in_ids(), TABLES, "")


def twelve(_):
    yield "a commit by itself", "", ms(command_latency.commit_seconds())
    yield from _nights(command_latency.FIRST_TWELVE, TABLES_OF_FIRST_RELEASE, " at the first twelve games")


def campaign(_):
    pairs, memory, size = long_campaign.measure()
    for what, (new, long) in pairs.items():
        yield f"100,000 rounds against a new campaign: {what}", "1.5", f"{long / new:.2f} ({ms(long)})"
    yield "100,000 rounds: memory", "100 MB", f"{memory:.0f} MB (the file has {size:.0f} MB)"


def odds(_):
    asked, seconds = max(start_up.odds().items(), key=lambda item: item[1])
    yield "`gm-tools odds`, the slowest whole process", "1 s", f"{ms(seconds)} ({asked})"
    seconds, game = max((thinking.measure(game), game) for game in thinking.GAMES)
    yield "the slowest hint at a table of seven", "50 ms", f"{ms(seconds)} ({game})"
    speedups = {text: theirs / ours for text, ours, theirs in distributions.measure()}
    for text in distributions.TARGETS:
        yield f"the distribution of `{text}` against icepool", "15x", f"{speedups.pop(text):.0f}x"
    known = [theirs / ours for text, ours, theirs in distributions.measure(keep_shapes=True) if text in speedups]
    for which, others in (("", speedups.values()), (", with each one's shape parsed before", known)):
        figures = f"{geometric_mean(others):.1f}x (at worst {min(others):.1f}x)"
        yield f"{len(others)} other distributions against icepool{which}", "15x (at worst 5x)", figures


def chat(_):
    form, seconds = max(chat_logs.measure(clock=time.process_time), key=lambda row: row[1])
    yield "`/read` of 50,000 lines, the slowest format", "1 s", f"{seconds:.2f} s ({form})"
    ((_, longer),) = chat_logs.measure(10 * chat_logs.LINES, [form], time.process_time)
    yield "ten times as many lines", "about 10", f"{longer / seconds:.1f} times as long"
    few, many = (chat_logs.measure_ledger(players, time.process_time) for players in chat_logs.LEDGERS)
    yield "`/read` of 2,000 bets, with 40 players and with 1,200", "the same", f"{few:.2f} s and {many:.2f} s"


def foundry(_):
    for way, (usual, slow) in foundry_link.measure().items():
        yield f"p99 of a command over the Foundry link: {way}", "50 ms", f"{slow:.1f} ms (median {usual:.1f} ms)"


def web(_):
    for way, (usual, slow) in web_pages.measure().items():
        yield f"p99 from a click to the new view everywhere: {way}", "50 ms", f"{slow:.1f} ms (median {usual:.1f} ms)"


def irc(_):
    for players, (usual, slow) in irc_channel.measure().items():
        what = f"p99 from a line on IRC to its answer in the channel, {players} players"
        yield what, "50 ms", f"{slow:.1f} ms (median {usual:.1f} ms)"


def browser(_):
    (cold, *natives), campaigns, size = browser_engine.measure()
    for which, native in zip(("very first run", "later runs"), natives, strict=True):
        figures = f"{cold / native:.1f} ({cold:.2f} s and {native:.2f} s)"
        yield f"the first reply in a browser from cold, against a pipe's in its {which}", "5", figures
    for campaign, samples in campaigns.items():
        figures = f"{ms(percentile(samples, 0.99))} (median {ms(percentile(samples, 0.5))})"
        yield f"p99 of a stored command in a browser: {campaign}", "20 ms", figures
    yield "the module's zip", "12 MB", f"{size:.1f} MB"


def discord(_):
    for players, times in discord_clicks.measure().items():
        for what, (usual, slow) in times.items():
            yield (
                f"p99 from a click on Discord to {what}, {players} players",
                "50 ms",
                f"{slow:.1f} ms (median {usual:.1f} ms)",
            )


PARTS = {
    part.__name__: part
    for part in (dice, start, commands, twelve, campaign, odds, chat, foundry, browser, web, irc, discord)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("d20_python", help="a Python that has d20 installed")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Every process runs from compiled bytecode, as an installed package does.
        os.environ.update(GM_TOOLS_HOME=scratch, PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=scratch)
        print("| what | target | measured |\n|---|---|---|")
        for name in options.parts or PARTS:
            for row in PARTS[name](options.d20_python):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
