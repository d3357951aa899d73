"""The settings that a campaign keeps."""

import re

from gm_tools import money
from gm_tools.campaign.records import HouseRules, Settings, Totals
from gm_tools.commands import live_settings, resolver, rule_changes, skills
from gm_tools.commands.effects import UseCampaignsTarget, WriteFile
from gm_tools.commands.grammar import tokenize
from gm_tools.commands.registry import Call, command
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.narration import theme_files, themes
from gm_tools.narration.targets import TARGETS
from gm_tools.table.bank import NO_CEILING
from gm_tools.text import columns, did_you_mean, listed

CHOICES = {
    "currency": (*money.CURRENCIES,),
    "target": (*TARGETS,),
    "theme": themes.BUILT_IN,
    "dealer": (),
    "rolls": ("auto", "manual", rule_changes.DEFAULT),
    "tab": (NO_CEILING, rule_changes.DEFAULT),
    "check": ("1d20", "2d6", "3d6", "4dF", rule_changes.DEFAULT),
    "board": ("on", "off"),
    **live_settings.CHOICES,
}
_OWN_COINS = "your own coins with their worth, the main one first: crown/crowns=240 penny/pence=1."
_OTHER_WAYS = {
    "currency": f" Or give {_OWN_COINS}",
    "theme": " Or name a file of your own that ends in .toml.",
}


@command(
    Rights.GM,
    "set SETTING VALUE",
    "changes a setting, such as the currency, the target or the theme; alone, it lists them",
)
def set_(call: Call) -> None:
    if not call.rest:
        _list_settings(call)
        return
    name, value = re.fullmatch(r"([^ =]*)[ =]*(.*)", call.rest).groups()  # type: ignore[union-attr]
    name, at = name.casefold(), call.at + len(call.rest) - len(value)
    if name not in CHOICES:
        raise Refusal(f"There is no setting {name}. {did_you_mean(name, CHOICES)} They are {listed(CHOICES)}.", call.at)
    if name == "currency":
        _set_currency(call, value, at)
        return
    if name == "tab":
        _set_tab(call, value.casefold(), at)
        return
    if name in live_settings.CHOICES:
        live_settings.change(call, name, value.casefold(), at)
        return
    if name == "check":
        skills.set_check(call, value, at)
        return
    if name == "dealer":
        value = _dealer(call, value.strip('" '), at)
    elif name == "theme" and value.strip("\"'").lower().endswith(".toml"):
        if call.context.rights < Rights.KEYBOARD:
            raise Refusal("A theme file is read from the disk, so it can be set at the gm-tools prompt only.", at)
        value = call.context.computer.locate(value)
    else:
        value = _one_of(name, value, at)
    if name == "theme":
        call.announcer.load_theme(value)
    if name == "target":
        call.announcer.target_for_now = None
        call.ask_host(UseCampaignsTarget())
    call.table.campaign.update(Settings, **{name: "" if (name, value) == ("rolls", rule_changes.DEFAULT) else value})
    call.note(f"{name.capitalize()}: {value or 'none'}.")


def _set_tab(call: Call, value: str, at: int) -> None:
    if not value:
        raise Refusal("Give the amount that players and NPCs may run up by their own bets, or off: /set tab 200.", at)
    if value not in CHOICES["tab"]:
        with resolver.pointing_at(at):
            value = str(call.table.bank.currency.read(value))
    call.table.campaign.update(Settings, tab="" if value == rule_changes.DEFAULT else value)
    call.note(f"Tab: {_tab(call)}.")


def _tab(call: Call) -> str:
    ceiling = call.table.bank.tab_ceiling
    return "no ceiling" if ceiling is None else f"players and NPCs can run up {call.table.bank.say(ceiling)}"


def _one_of(name: str, value: str, at: int) -> str:
    if value.casefold() not in CHOICES[name]:
        choices = f"The {name} can be {listed(CHOICES[name], 'or')}.{_OTHER_WAYS.get(name, '')}"
        raise Refusal(f"{choices} {did_you_mean(value, CHOICES[name])}".rstrip(), at)
    return value.casefold()


def _dealer(call: Call, name: str, at: int) -> str:
    if not name:
        raise Refusal("Give the name that your own rolls have in chat, or none: /set dealer NAME.", at)
    if call.table.roster.exactly(name) is not None:
        raise Refusal(f"{name} is a player, and cannot be the dealer too.", at)
    return "" if name.casefold() == "none" else name


def _list_settings(call: Call) -> None:
    settings = call.table.settings
    rows = [
        ("currency", _coins(settings.currency)),
        ("target", call.announcer.target_name),
        ("theme", settings.theme),
        ("dealer", settings.dealer or "none"),
        ("rolls", settings.rolls or "each game's default"),
        ("tab", _tab(call)),
        ("check", call.table.checks.formula),
        ("board", settings.board or "on"),
        *live_settings.rows(call.table),
    ]
    call.answer(*columns(rows))


def _coins(currency: money.Currency) -> str:
    return ", ".join(f"{coin.name}={coin.value}" for coin in currency.coins)


def _set_currency(call: Call, value: str, at: int) -> None:
    campaign = call.table.campaign
    if "=" in value:
        pairs, others = resolver.pairs(tokenize(value, at), money.Currency(()))
        worths = {key.text: resolver.joined(worth).replace(",", "") for key, worth in pairs.items()}
        if resolver.split(others) or not all(worth.isdecimal() and len(worth) < 10 for worth in worths.values()):
            raise Refusal(f"Each coin is a name and a whole number. Give {_OWN_COINS}", at)
        currency = money.own_currency([(name, int(worth)) for name, worth in worths.items()])
    else:
        currency = money.CURRENCIES[_one_of("currency", value, at)]
    if currency != call.table.settings.currency:
        if campaign.get(Totals).has_money:
            raise Refusal(f"The currency is fixed once there is money. {money.OTHER_COINS}")
        limited = [game for game, kept in campaign.all(HouseRules).items() if kept.texts.keys() & {"min", "max"}]
        if limited or call.table.bets.seating.rules.keys() & {"min", "max"}:
            game = (*limited, call.table.bets.seating.game)[0]
            raise Refusal(
                f"{game} has limits in the old coins. Drop them first: /house {game} min=default max=default."
            )
        if call.table.settings.tab.isdecimal():
            raise Refusal("The tab's ceiling is in the old coins. Drop it first: /set tab default.")
        if call.table.settings.welcome:
            raise Refusal("The welcome purse is in the old coins. Drop it first: /set welcome default.")
        campaign.update(Settings, currency=currency)
    call.note(f"Currency: {_coins(currency)}. A bare number counts {currency.main.plural}.")


@command(Rights.KEYBOARD, "theme FILE.toml", "writes a theme file with every line in it, to reword")
def write_theme(call: Call) -> None:
    path = call.context.computer.locate(call.rest)
    if not path.lower().endswith(".toml"):
        raise Refusal("The file's name must end in .toml. To change the voice, use /set theme NAME.", call.at)
    theme = call.table.settings.theme
    call.context.computer.check_new(path)
    text = theme_files.starter(theme if theme in themes.BUILT_IN else themes.BUILT_IN[0], call.table.games)
    call.ask_host(WriteFile(path, text, advice=f"Reword what you like, then use /set theme {path}"))
