"""The worlds and chat channels of Final Fantasy XIV."""

import re

from gm_tools.chat import channels

_WORLDS = """
    Adamantoise Aegis Alexander Alpha Anima Asura Atomos Bahamut Balmung Behemoth Belias Bismarck Brynhildr Cactuar
    Carbuncle Cerberus Chocobo Coeurl Cuchulainn Diabolos Durandal Excalibur Exodus Faerie Famfrit Fenrir Garuda
    Gilgamesh Goblin Golem Gungnir Hades Halicarnassus Hyperion Ifrit Ixion Jenova Kraken Kujata Lamia Leviathan Lich
    Louisoix Maduin Malboro Mandragora Marilith Masamune Mateus Midgardsormr Moogle Odin Omega Pandaemonium Phantom
    Phoenix Rafflesia Ragnarok Raiden Ramuh Ravana Ridill Sagittarius Sargatanas Sephirot Seraph Shinryu Shiva Siren
    Sophia Spriggan Tiamat Titan Tonberry Twintania Typhon Ultima Ultros Unicorn Valefor Yojimbo Zalera Zeromus Zodiark
    Zurvan
"""
_GLUED_WORLD = re.compile(rf"(\S+ \S*[a-z.'](?<! Mc)(?<! Mac))({'|'.join(_WORLDS.split())})")

_BRACKETED_WORLD = re.compile(rf" ?\[({'|'.join(_WORLDS.split())})\]$")
_ACT_CHANNELS = {
    **dict(enumerate(("say", "shout", channels.TELLS_SENT[0], "tell", "party", "alliance"), 0x0A)),
    **dict(enumerate((*channels.LINKSHELLS, "fc"), 0x10)),
    **dict(enumerate(("novice", "emote", "emote", "yell"), 0x1B)),
    **dict(zip((0x25, *range(0x65, 0x6C)), channels.CROSS_WORLD_LINKSHELLS, strict=True)),
    0x20: "party",
    0x24: "pvp",
    0x4A: channels.RANDOM,
}


def act_channel(code: str) -> str:
    """The other bits of an ACT code say whom the line is about."""
    return _ACT_CHANNELS.get(int(code, 16) & 0x7F, channels.SYSTEM)


def with_world_apart(name: str) -> str:
    """The mark between a name and its world is an icon, which most copies lose. A friend's symbol goes too."""
    name = _BRACKETED_WORLD.sub(r"@\1", name).lstrip("★●▲♦♥♠♣ ").replace(" @", "@").replace("@ ", "@")
    return f"{glued[1]}@{glued[2]}" if (glued := _GLUED_WORLD.fullmatch(name)) else name
