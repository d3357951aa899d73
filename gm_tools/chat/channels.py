"""The channels of chat: one name for each, however a log or the GM spells it."""

import re
from collections.abc import Collection
from functools import lru_cache

from gm_tools.chat.messages import YOU, Message
from gm_tools.errors import Refusal
from gm_tools.text import one_slip_apart, squeezed

SAY, TELL, RANDOM, EMOTE, SYSTEM = "say", "tell", "random", "emote", "system"
LINKSHELLS = tuple(f"ls{number}" for number in range(1, 9))
CROSS_WORLD_LINKSHELLS = tuple(f"cw{name}" for name in LINKSHELLS)
# Final Fantasy XIV's /dice prints only in these.
GROUPS = frozenset(("party", "alliance", "fc", "pvp", *LINKSHELLS, *CROSS_WORLD_LINKSHELLS))
SPOKEN = GROUPS | {SAY, "shout", "yell", TELL, EMOTE, "novice"}
TELLS_SENT = ("tellsend", "telloutgoing")

_OTHER_NAMES = {
    "party": "p crossparty crossworldparty partyleader partyguide gruppe groupe grupo gruppo группа 小队 隊伍 파티",
    "raid": "raidleader raidwarning schlachtzug banda incursione raide рейд 团队 團隊 공격대",
    # Gobchat calls a free company a guild.
    "fc": "freecompany guild gilde guilde hermandad gilda guilda гильдия 公会 公會 길드",
    "instance": "instancechat instancechatleader instanceleader",
    "pvp": "pvpteam",
    "novice": "nn novicenetwork",
    TELL: f"tells whisper whispers tellincoming tellrecieve tellreceive {' '.join(TELLS_SENT)}",
    RANDOM: "randomnumber",
    EMOTE: "emotes animatedemote customemote customemotes standardemote standardemotes",
}
_NAMES = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
_LINKSHELL = re.compile(r"(cw|cross(?:world)?)?(?:linkshell|ls|l)?([1-8])")
# World of Warcraft's `2. Trade - City`.
_NUMBERED = re.compile(r"\d+\. (.+?)(?: - .*)?")
_BETWEEN = re.compile(r",|\band\b", re.IGNORECASE)


@lru_cache(maxsize=256)
def named(label: str) -> str:
    """A channel that is not known keeps its own letters."""
    key = squeezed(numbered[1] if (numbered := _NUMBERED.fullmatch(label)) else label)
    if shell := _LINKSHELL.fullmatch(key):
        return f"{'cwls' if shell[1] else 'ls'}{shell[2]}"
    return _NAMES.get(key, key)


def listed_in(text: str) -> tuple[str, ...]:
    """The channels that the GM has named. Players can make channels of their own, so only a slip is refused."""
    known, chosen = {*SPOKEN, *_OTHER_NAMES}, list[str]()
    for part in _BETWEEN.split(text):
        words = [*map(named, part.split())]
        chosen += words if known.issuperset(words) else [named(part)]
    for name in chosen:
        if name not in known and (meant := [other for other in sorted(known) if one_slip_apart(name, other)]):
            raise Refusal(f"No channel is called {name}. Did you mean {meant[0]}?")
    if not any(chosen):
        raise Refusal("Which channels? Name them after only, as in /follow FILE only party, say.")
    return tuple(dict.fromkeys(filter(None, chosen)))


def of(message: Message) -> str:
    """Speech for which the log shows no channel is said aloud. Empty for what reaches every channel, like /random."""
    if message.speaker == YOU or message.channel in (RANDOM, SYSTEM):
        return ""
    return message.channel or (SAY if message.speaker and not message.roll else "")


def is_in(message: Message, chosen: Collection[str]) -> bool:
    """With none chosen, every channel is."""
    return not chosen or of(message) in ("", *chosen)
