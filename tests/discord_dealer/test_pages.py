"""Fitting a round's narration into messages."""

from random import Random

import pytest
from msgspec.structs import replace

from gm_tools.hosts.discord import pages
from gm_tools.hosts.discord.pages import DiscordChannel, Page


def show(channel, footer):
    """The texts that Discord gets, and the channel once it has them."""
    *finished, last = pages.fitted(channel, footer).pages
    texts = [*(page.text(()) for page in finished), last.text(footer)]
    return texts, replace(channel, pages=(replace(last, seen=last.cut + len(last.lines)),))


@pytest.mark.parametrize("seed", range(5))
def test_every_line_is_shown_and_no_message_is_too_long(seed):
    random, channel, shown, told = Random(seed), DiscordChannel(pages=(Page(),)), set(), set()
    for move in range(40):
        lines = [f"{move}.{line} {'🎲' * random.randrange(200)}" for line in range(random.choice((1, 1, 2, 15)))]
        texts, channel = show(pages.with_lines(channel, "Game", lines, goes_on=False), ["-" * random.randrange(1_700)])
        assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= 2_000
        told.update(lines)
        shown.update(line for text in texts for line in text.split("\n"))
    assert told <= shown


def test_a_long_round_that_is_seen_as_it_goes_stays_in_one_message():
    channel = DiscordChannel(pages=(Page(),))
    for move in range(200):
        (text,), channel = show(pages.with_lines(channel, "Game", [f"Move number {move}."], goes_on=False), ["foot"])
    assert text.endswith("Move number 198.\nMove number 199.\nfoot")
    assert "Move number 0." not in text


def test_only_so_many_messages_wait_for_a_discord_that_is_away():
    channel = DiscordChannel(pages=tuple(Page(lines=(str(number),)) for number in range(30)))
    assert [int(page.lines[0]) for page in pages.fitted(channel, ()).pages] == [0, *range(11, 30)]
