"""Discord's documented limits on what a bot sends. Each function yields the ones that are broken."""

import re

ACKNOWLEDGE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
REQUESTS_A_SECOND = 50
# Members, presences and the content of messages.
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
EPHEMERAL = 1 << 6
GUILD_INSTALL = 0
BUTTON, MENU, TEXT_INPUT, LABEL = 2, 3, 4, 18


def _lengths(thing, **limits):
    for name, (least, most) in limits.items():
        if not least <= len(thing.get(name) or "") <= most:
            yield f"{name} must have a length of {least} to {most}: {thing.get(name)!r}"


def of_message(body):
    yield from _lengths(body, content=(1, 2000), components=(0, 5), nonce=(0, 25))
    if body.get("allowed_mentions") != {"parse": []}:
        yield f"a message may ping: {body}"
    rows = [row["components"] for row in body.get("components") or ()]
    ids = [item["custom_id"] for row in rows for item in row]
    if len(set(ids)) < len(ids):
        yield f"two components have one id: {ids}"
    for row in rows:
        if not 1 <= len(row) <= (5 if all(item["type"] == BUTTON for item in row) else 1):
            yield f"a row holds five buttons or one menu: {row}"
        for item in row:
            yield from _lengths(item, custom_id=(1, 100))
            if item["type"] == BUTTON:
                yield from _lengths(item, label=(1, 80))
            else:
                yield from _of_menu(item)


def _of_menu(menu):
    yield from _lengths(menu, options=(1, 25), placeholder=(0, 150))
    if len({option["value"] for option in menu["options"]}) < len(menu["options"]):
        yield f"two options have one value: {menu}"
    for option in menu["options"]:
        yield from _lengths(option, label=(1, 100), value=(1, 100), description=(0, 100))


def of_modal(body):
    yield from _lengths(body, custom_id=(1, 100), title=(1, 45), components=(1, 5))
    for label in body["components"]:
        yield from _lengths(label, label=(1, 45), description=(0, 100))
        yield from _lengths(label["component"], custom_id=(1, 100), placeholder=(0, 100))
        if label["component"]["type"] == MENU:
            yield from _of_menu(label["component"])


def of_commands(commands):
    for command in commands:
        options = command.get("options", [])
        required = [option.get("required", False) for option in options]
        if command.get("integration_types") != [GUILD_INSTALL]:
            yield f"a command would be offered on servers that do not have the bot: {command}"
        if required != sorted(required, reverse=True):
            yield f"required options come first: {command}"
        for each in (command, *options):
            yield from _lengths(each, description=(1, 100), options=(0, 25))
            if not re.fullmatch(r"[a-z0-9_-]{1,32}", each["name"]):
                yield f"not a command's name: {each['name']}"


def of_choices(body):
    yield from _lengths(body, choices=(0, 25))
    for choice in body["choices"]:
        yield from _lengths(choice, name=(1, 100), value=(1, 100))
