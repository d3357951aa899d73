"""People on the fake Discord, who type slash commands, press buttons and fill in forms."""

import re
from zlib import crc32

from discord_dealer import limits
from discord_dealer.fake import BOT, SERVER, user_json

TAVERN, CELLAR = 200000000000000001, 200000000000000002
CHANNEL_NAMES = {TAVERN: "tavern", CELLAR: "🍺the-cellar"}
VIEW_AND_SEND = 1 << 10 | 1 << 11


def as_read(markdown):
    """The text that a reader sees, with dice in brackets as in plain narration."""
    text = re.sub(r"(?<![\\`])`(\d+)`", r"[\1]", markdown)
    return re.sub(r"\\(.)|[*`]", lambda found: found[1] or "", text)


def controls(message):
    """Each button, and each option of a menu, by its label, as the data of a click on it."""
    found = {}
    for item in (item for row in message["components"] for item in row["components"]):
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        if item["type"] == limits.BUTTON:
            found[item["label"]] = data
        else:
            found |= {option["label"]: {**data, "values": [option["value"]]} for option in item["options"]}
    return found


def _filled(field, text):
    """In a menu, each word of the text picks one option."""
    filled = {"type": field["type"], "custom_id": field["custom_id"]}
    if field["type"] == limits.TEXT_INPUT:
        return {**filled, "value": text}
    left, values = [*field["options"]], []
    for word in text.split():
        left.remove(option := next(each for each in left if each["label"] == word))
        values.append(option["value"])
    assert len(values) <= field["max_values"]
    return {**filled, "values": values}


class Person:
    """`interactions` are theirs, oldest first."""

    def __init__(self, discord, name, number=None, channel=TAVERN, server=SERVER):
        self.discord, self.name, self.channel, self.server = discord, name, channel, server
        self.number, self.username = number or 300000000000000000 + crc32(name.encode()), name.lower()
        self.interactions = []

    @property
    def message(self):
        """The latest in their channel."""
        return self.discord.until(lambda: self.discord.in_channel(self.channel))[-1]

    @property
    def private(self):
        """All that they alone have been shown."""
        return as_read("\n".join(filter(None, (each.text for each in self.interactions))))

    def sees(self, text):
        """Waits until the latest message has this text or this button."""
        return self.discord.until(
            lambda: (text in as_read((shown := self.message)["content"]) or text in controls(shown)) and shown
        )

    def shown_in_private(self, label):
        """Waits for a message of their own that has this button, and gives the latest."""
        return self.discord.until(
            lambda: [shown for each in self.interactions for shown in each.private if label in controls(shown)]
        )[-1]

    def hears(self, text):
        self.discord.until(lambda: text in self.private)

    def types(self, line):
        """A slash command with its one option. Gives the private answer."""
        interaction = self.starts_typing(line)
        self.discord.until(lambda: interaction.response and not interaction.is_thinking)
        return as_read(interaction.text)

    def starts_typing(self, line, kind=2):
        name, _, text = line.removeprefix("/").partition(" ")
        command = self.discord.until(lambda: self.discord.commands)[name]
        focus = {"focused": True} if kind == 4 else {}
        options = [{"name": command["options"][0]["name"], "type": 3, "value": text, **focus}] if text else []
        return self._send(kind, {"id": "1", "name": name, "type": 1, "options": options})

    def clicks(self, label, *fields, on=None):
        """Presses a button, and fills in its form if one opens. Gives the last interaction, once acknowledged."""
        message = on or self.discord.until(lambda: label in controls(shown := self.message) and shown)
        interaction = self._send(3, controls(message)[label], message)
        if interaction.response != 9:
            return interaction
        inputs = (label["component"] for label in interaction.data["components"])
        filled = [{"type": limits.LABEL, "component": _filled(*pair)} for pair in zip(inputs, fields, strict=False)]
        return self._send(5, {"custom_id": interaction.data["custom_id"], "components": filled}, message)

    def clicks_in_seat(self, label, *fields):
        """Presses one of their own buttons."""
        self.types("/table")
        return self.clicks(label, *fields, on=self.interactions[-1].private[-1])

    def _send(self, kind, data, message=None):
        number = str(self.discord.new_id())
        member = {"user": user_json(self.number, self.username), "nick": self.name, "roles": [], "flags": 0}
        channel = {"id": str(self.channel), "type": 0, "name": CHANNEL_NAMES.get(self.channel, "tavern"), "position": 0}
        payload = {
            "id": number,
            "token": f"token-{number}",
            "type": kind,
            "data": data,
            "version": 1,
            "application_id": str(BOT),
            "guild_id": str(self.server),
            "channel": channel,
            "member": member,
            "app_permissions": str(0 if self.channel in self.discord.forbidden else VIEW_AND_SEND),
            "attachment_size_limit": 0,
            **({"message": message} if message else {}),
        }
        interaction = self.discord.send(payload)
        self.interactions.append(interaction)
        self.discord.until(lambda: interaction.response)
        return interaction
