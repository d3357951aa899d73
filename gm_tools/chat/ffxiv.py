"""The worlds and chat channels of Final Fantasy XIV."""

import re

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

RANDOM_CHANNEL, TELL_SENT = 0x4A, 0x0C
DICE_CHANNELS = frozenset([*range(0x0E, 0x19), 0x20, 0x24, 0x25, *range(0x65, 0x6C)])
# With say, shout, tells, the novice network and yell.
SPEECH_CHANNELS = DICE_CHANNELS | {0x0A, 0x0B, TELL_SENT, 0x0D, 0x1B, 0x1E}


def channel(code: str) -> int:
    """The other bits of an ACT code say whom the line is about."""
    return int(code, 16) & 0x7F


def with_world_apart(name: str) -> str:
    """The mark between a name and its world is an icon, which most copies lose. A friend's symbol goes too."""
    name = name.lstrip("★●▲♦♥♠♣ ").replace(" @", "@").replace("@ ", "@")
    return f"{glued[1]}@{glued[2]}" if (glued := _GLUED_WORLD.fullmatch(name)) else name
