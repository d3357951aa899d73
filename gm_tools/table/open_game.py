"""The game that is open at a table, and the house rules that are in force there."""

from collections.abc import Mapping

from gm_tools.campaign.records import HouseRules, Seating, Settings
from gm_tools.campaign.store import Campaign
from gm_tools.engine.game import CONDUCT, Game, Wager
from gm_tools.engine.house_rules import Rules
from gm_tools.errors import Refusal
from gm_tools.money import GIL
from gm_tools.table.bank import Bank
from gm_tools.table.own_games import dealt_game, seating_of, shelf_of

_Texts = Mapping[str, str]


class OpenGame:
    """The half of `Bets` that says what is being bet on."""

    def __init__(self, campaign: Campaign, bank: Bank) -> None:
        self._campaign, self._bank = campaign, bank
        # The rules that were asked for last, and all that they came from. Each bet asks several times.
        self._last_rules: tuple[object, Rules] | None = None

    @property
    def seating(self) -> Seating:
        return seating_of(self._campaign)

    @property
    def game(self) -> Game:
        if (game := self._game) is None:
            is_open = self._campaign.get(Settings).admits_all
            why = "No table is open. /play GAME opens one, and /games lists them."
            raise Refusal(why, for_player="" if is_open else "No game is open yet. The GM opens one.")
        return game

    @property
    def _game(self) -> Game | None:
        """A game that has been removed lasts as long as its round."""
        game_id = self.seating.game
        return shelf_of(self._campaign).get(game_id) or dealt_game(self._campaign) if game_id else None

    @property
    def _has_entrants(self) -> bool:
        return bool((game := self._game) and game.entrants)

    def default_texts(self, game: Game) -> dict[str, str]:
        settings, texts = self._campaign.get(Settings), {}
        if settings.currency == GIL and game.gil_limits:
            texts["min"], texts["max"] = map(str, game.gil_limits)
        elif game.main_coin_limits:
            texts["min"], texts["max"] = (str(n * settings.currency.main.value) for n in game.main_coin_limits)
        if settings.admits_all:
            texts["cheating"] = "off"
        return texts | ({"rolls": settings.rolls} if settings.rolls else {})

    def rules(self, game: Game, changes: _Texts | None = None) -> Rules:
        """The defaults, then the campaign's house rules, then the open table's, then `changes`."""
        tables = seating.rules if (seating := self.seating).game == game.id else {}
        kept = self._campaign.get(HouseRules, game.id).texts
        sources = game, self._campaign.get(Settings), kept, tables, {**(changes or {})}
        if not (last := self._last_rules) or last[0] != sources:
            last = self._last_rules = sources, self._rules(game, kept, tables, changes or {})
        return last[1]

    def _rules(self, game: Game, kept: _Texts, tables: _Texts, changes: _Texts) -> Rules:
        # A sheet may have changed since these were set.
        stored = ((name, text, game.rule_kinds.get(name)) for name, text in (*kept.items(), *tables.items()))
        fitting = {name: text for name, text, kind in stored if kind and kind.allows(text)}
        rules = game.rules({**self.default_texts(game), **fitting, **changes})
        if rules["min"] and rules["max"] and rules["min"] > rules["max"]:
            least, most = self._bank.say(rules["min"]), self._bank.say(rules["max"])
            raise Refusal(f"The least bet, {least}, would be above the greatest, {most}. Set both min and max.")
        return rules

    @property
    def wagers(self) -> tuple[Wager, ...]:
        game = self.game
        return game.wagers_under(self.rules(game))

    def conduct(self, rule: str) -> str:
        """A house rule about the characters. A change to one holds at once, even in the middle of a round."""
        game = self._game or dealt_game(self._campaign)
        return str(self.rules(game)[rule]) if game else CONDUCT[rule].default

    @property
    def has_equal_antes(self) -> bool:
        game = self.game
        return game.has_equal_antes(self.rules(game))
