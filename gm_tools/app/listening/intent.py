"""Tells a player's command from talk."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from string import ascii_lowercase

from gm_tools import limits
from gm_tools.app.listening import speech
from gm_tools.app.listening.guesses import guess_at
from gm_tools.app.listening.meanings import TALK, Meaning
from gm_tools.app.listening.role_play import in_first_person
from gm_tools.app.listening.situation import ALL, Situation
from gm_tools.app.listening.understanding import meaning_of
from gm_tools.app.listening.utterances import Utterance
from gm_tools.app.listening.vocabulary import Vocabulary, vocabulary_at
from gm_tools.commands.catalogue import commands_of
from gm_tools.commands.choices import action_by_letter, action_called, choice_commands
from gm_tools.commands.grammar import FACES, parse_line
from gm_tools.engine.game import Game
from gm_tools.engine.requests import HOUSE, Seat
from gm_tools.games import all_games
from gm_tools.table import whereabouts
from gm_tools.table.own_games import games_at_tables
from gm_tools.table.table import Table

ROLL_VERBS = ("dice", "random", "roll", "r")
BET_VERBS = ("bet", "rebet", "unbet")
_MARKS = ("/", "!")
_WORD = re.compile(r"[^\W\d_]{3,}")
# Its capital tells nothing, unless a comma shows that someone is addressed.
_FIRST_WORD = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][a-z]+(?=[ .!])")
_LONG_NUMBER = re.compile(r"[0-9](?<![\w.,][0-9])[0-9]{1,5}(?![0-9])")


class Ear:
    """Hears what players say within one request. No line of chat can put another game on a table.

    `channel` is the table that the chat belongs to, if it has one of its own.
    """

    def __init__(self, table: Table, channel: str | None = None) -> None:
        self._table, self._channel = table, channel
        self._may_be_command: dict[str, bool] = {}

    @cached_property
    def _seats_called(self) -> Callable[[str], list[Seat]]:
        return cache(self._table.roster.matches)

    def may_be_command(self, text: str) -> bool:
        """Whether it is one from some player, at some moment. This is quick, whatever the text."""
        if (known := self._may_be_command.get(text)) is None:
            # Which number it has does not matter here, so lines that differ in no more are parsed once.
            shape = text if self._has_numbered_names else _LONG_NUMBER.sub("99", text)
            if (known := self._may_be_command.get(shape)) is None:
                known = bool(self._tidy(text)) or self._may_be_move(text[text[:1] in _MARKS :])
            self._may_be_command[text] = self._may_be_command[shape] = known
        return known

    def as_said_by(self, name: str, text: str) -> str:
        """In the first person, unless it is a command."""
        spoken = in_first_person(text, name)
        return text if spoken == text or self._tidy(text) else spoken

    def meaning(self, text: str, seats: Sequence[Seat]) -> Meaning:
        """What it means now, from one who is or may be one of `seats`. They may have no right to it."""
        text = self.as_said_by(self._table.roster.name(seats[0]), text) if seats else text
        if not self.may_be_command(text):
            return TALK
        is_marked, meaning, line = text[:1] in _MARKS, TALK, self._tidy(text)
        with self._situation(seats, is_marked, text) as at:
            said = self._speech_in(text[is_marked:], at) if at else None
            # After dice, a remark is the roll's comment, which says that it is for something else.
            if at and said and not (said.remarks and verb_of(line) in ROLL_VERBS):
                meaning = meaning_of(said, at)
        # A stranger has no last bet to repeat, and no purse to ask about.
        if not (seats or is_marked) and meaning.is_slight and verb_of(meaning.line) != "bet":
            meaning = TALK
        # Where "bet 10" may be a raise, or "3 4" a bid, the tidy reading is no surer.
        is_in_doubt = meaning.line and not is_marked and (verb_of(line) == FACES or verb_of(meaning.line) != "bet")
        if meaning.is_sure or is_in_doubt or not line:
            return Meaning(meaning.line, meaning.is_sure) if is_marked else meaning
        return Meaning(line, True, is_slight=len(line) == 1 and not is_marked, is_understood=is_marked)

    def guess(self, text: str, seats: Sequence[Seat]) -> str:
        """The command that it may stand for, where `meaning` is not sure of one."""
        if line := self.meaning(text, seats).line:
            return line
        with self._situation(seats, False) as at:
            return guess_at(text, at) if at else ""

    def names_a_wager(self, text: str) -> bool:
        return any("{" in vocabulary.words_in(text, in_round=False) for vocabulary in self._vocabularies.values())

    def choice_in(self, line: str) -> str:
        """The name of the choice that a command makes, if it makes one."""
        verb = verb_of(line)
        if action := action_by_letter(self._games, verb, in_chat=True):
            return action.name
        return next((found.name for game in self._games if (found := choice_commands(game).get(verb))), "")

    def _may_be_move(self, text: str) -> bool:
        vocabularies = self._vocabularies.values()
        return any(each.speech_in(text, in_round=True) or each.speech_in(text, in_round=False) for each in vocabularies)

    def _speech_in(self, text: str, at: Situation) -> Utterance | None:
        """A capital tells the vocabulary that a word may be a name, and not everyone types one."""
        text = _FIRST_WORD.sub(lambda word: word[0].lower(), text)
        named = _WORD.sub(lambda word: word[0].title() if self._seats_called(word[0]) else word[0], text)
        return at.vocabulary.speech_in(named, in_round=at.in_round or at.is_marked)

    @cached_property
    def _games(self) -> tuple[Game, ...]:
        """A choice is talk unless its game is on a table, or it is marked as a command."""
        return tuple(games_at_tables(self._table.campaign))

    @cached_property
    def _has_numbered_names(self) -> bool:
        return any(vocabulary.has_numbered_names for vocabulary in self._vocabularies.values())

    @cached_property
    def _first_words(self) -> frozenset[str]:
        return _first_words(self._games)

    @cached_property
    def _vocabularies(self) -> dict[str, Vocabulary]:
        found = {}
        for name in self._table.campaign.tables():
            with self._table.campaign.at(name):
                if vocabulary := vocabulary_at(self._table):
                    found[name] = vocabulary
        return found

    @contextmanager
    def _situation(self, seats: Sequence[Seat], is_marked: bool, text: str = "") -> Iterator[Situation | None]:
        """There is none for the dealer, whose "50k" is about someone else's bet."""
        table = self._table
        name = whereabouts.table_of(table, seats[0], self._channel) if seats else table.campaign.table
        with table.campaign.at(name):
            if HOUSE in seats or name not in self._vocabularies:
                yield None
            else:
                wait = next((wait for wait in table.dealer.waits() if wait.who in seats), None)
                stakes = _stakes_of_others(table, seats)
                is_playing = any(map(table.is_playing_anywhere, seats))
                in_round = table.dealer.in_round
                named_stake = 0 if in_round or not stakes else self._stake_of_named(text, seats)
                yield Situation(self._vocabularies[name], wait, in_round, is_marked, is_playing, stakes, named_stake)

    def _stake_of_named(self, text: str, seats: Sequence[Seat]) -> int:
        named = {seat for word in _WORD.findall(text) for seat in self._seats_called(word)} - {*seats}
        return self._table.bets.own_stake(*named) if len(named) == 1 else 0

    def _tidy(self, text: str) -> str:
        """The command that the whole message is, as the GM would type it."""
        first = text[text[:1] in _MARKS :].partition(" ")[0].rstrip(".!").casefold()
        if first in self._first_words or first[:1].isdecimal():
            return _tidy_command(self._games, text, first)
        if text[:1] not in _MARKS:
            return ""
        if first == "balance":
            return "purse"
        games = (*self._games, *all_games().values())
        return _tidy_command(games, text, first) if first in _first_words(games) else ""


def _stakes_of_others(table: Table, seats: Sequence[Seat]) -> frozenset[int | str]:
    bets = [bet for bet in table.bets.seating.bets if bet.who not in seats]
    is_one_all_in = any(table.roster[bet.who].purse == 0 for bet in bets)
    return frozenset(bet.amount for bet in bets) | ({ALL} if is_one_all_in else set())


@lru_cache(maxsize=32)
def _first_words(games: tuple[Game, ...]) -> frozenset[str]:
    letters = (letter for letter in ascii_lowercase if action_by_letter(games, letter, in_chat=True))
    return frozenset((*commands_of(games), *letters))


@lru_cache(maxsize=4096)
def _tidy_command(games: tuple[Game, ...], text: str, first: str) -> str:
    is_marked = text[:1] in _MARKS
    line = text[is_marked:].rstrip(".! ")
    if len(line) > limits.LINE_LENGTH or (parsed := parse_line(line)) is None:
        return ""
    if parsed.verb in ROLL_VERBS and parsed.rest:
        # The marks that end `3d6!` and `3d6!!` are notation.
        exploding = re.search(r"(?i)d[\d%]\S*?(!+)[. ]*$", text)
        marks = exploding[1] if exploding else ""
        line = f"{parsed.verb} {parsed.rest}{marks}" if is_marked or first == parsed.verb else line
    if is_marked or parsed.verb == FACES:
        return line
    is_choice = action_by_letter(games, first, in_chat=True) or any(action_called(game, first) for game in games)
    if is_choice and first == parsed.verb and not parsed.rest:
        return line
    found = commands_of(games).get(parsed.verb)
    if not (found and found.for_players) or found.needs_mark or first != parsed.verb or first == "?":
        return ""
    return line if not parsed.rest or speech.is_tidy(f"{found.name} {parsed.rest}") else ""


def verb_of(line: str) -> str:
    parsed = parse_line(line)
    return parsed.verb if parsed else ""
