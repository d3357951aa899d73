"""Turns what has been said into Foundry's chat cards."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_tools.app.said import Said
from gm_tools.hosts.foundry.protocol import Post
from gm_tools.narration.targets import TARGETS

HOST = "foundry"


def posts_for(entries: Mapping[int, Said], *, as_one: bool) -> list[Post]:
    """A tab posts no second card once the link has closed, so then the cards come `as_one`."""
    posts = [_post(number, said) for number, said in entries.items() if said.to is None]
    if as_one and posts:
        ids, lines = "+".join(post.id for post in posts), [line for post in posts for line in post.lines]
        return [replace(posts[0], id=ids, lines=lines)]
    return posts


def number_of(post_id: str) -> int:
    number = post_id.rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def _post(number: int, said: Said) -> Post:
    """An id has the time in it, since a campaign that is restored gives its numbers out again."""
    return Post(f"{int(said.at * 1000)}-{number}", said.title, TARGETS[HOST].localised(said.lines), [*said.rolls])
