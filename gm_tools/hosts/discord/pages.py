"""A channel's messages, one for each round, as the campaign keeps them so that a restart goes on editing them."""

import secrets
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tools.campaign.records import Note
from gm_tools.hosts.discord import wording

# While Discord cannot be reached, a channel keeps this many messages for it.
MOST_WAITING = 20


def new_key() -> str:
    return secrets.token_hex(10)


class Page(Struct, frozen=True, omit_defaults=True):
    """The narration of one message. `message` is Discord's id for it, once it is posted.

    The first `cut` lines have scrolled away and are not in `lines`. The first `seen`, those among them, have been on
    the screen. Discord takes `key` as a nonce, and so makes no second message if we were killed while posting.
    """

    key: str = field(default_factory=new_key)
    title: str = ""
    lines: tuple[str, ...] = ()
    message: int = 0
    cut: int = 0
    seen: int = 0

    def text(self, footer: Sequence[str]) -> str:
        return "\n".join((*wording.heading(self.title, is_cut=bool(self.cut)), *self.lines, *footer))


class DiscordChannel(Note, frozen=True):
    """A channel that has a table, kept under its id. The last of `pages` has the buttons, and the others are to be
    finished and forgotten.

    `said` is the number of the last narration taken in, and `ended` that of the last round whose end was.
    `is_over` says that the last page tells of that end, so that whatever comes next starts a new one.
    """

    table: str = ""
    server: int = 0
    pages: tuple[Page, ...] = ()
    said: int = 0
    ended: int | None = None
    is_over: bool = False


def with_lines(channel: DiscordChannel, title: str, lines: Sequence[str], *, goes_on: bool) -> DiscordChannel:
    if not lines:
        return channel
    if channel.is_over and not goes_on:
        channel = replace(channel, pages=(*channel.pages, Page()), is_over=False)
    *earlier, page = channel.pages
    return replace(channel, pages=(*earlier, replace(page, title=title or page.title, lines=(*page.lines, *lines))))


def fitted(channel: DiscordChannel, footer: Sequence[str]) -> DiscordChannel:
    """With each page short enough for a message, the last one with this under it."""
    *earlier, last = channel.pages
    pages = [*(part for page in earlier for part in _fit(page, ())), *_fit(last, footer)]
    # The first may be on the screen, with buttons that have to be taken off.
    del pages[1 : max(len(pages) - MOST_WAITING + 1, 1)]
    return replace(channel, pages=tuple(pages))


def _fit(page: Page, footer: Sequence[str]) -> Iterator[Page]:
    """Old lines scroll away, but none before it has been shown. More than that goes on in a further message."""
    room = wording.MESSAGE_LENGTH - wording.size(*wording.heading(page.title, is_cut=True))
    room_above_footer = room - wording.size(*footer)
    while too_many := len(page.lines) - wording.fitting(page.lines[::-1], room_above_footer):
        if page.cut + too_many <= page.seen:
            page = replace(page, lines=page.lines[too_many:], cut=page.cut + too_many)
        else:
            count = wording.fitting(page.lines, room)
            yield replace(page, lines=page.lines[:count])
            page = Page(title=page.title, lines=page.lines[count:])
    yield page
