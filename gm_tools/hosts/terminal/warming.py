"""What the first commands would wait for. The prompt imports this in the background, while the GM is still typing."""

import time
from contextlib import suppress
from importlib import import_module

from gm_tools.analysis import evaluator
from gm_tools.app.listening import speech
from gm_tools.app.listening.vocabulary import vocabulary_at
from gm_tools.chat.formats import read_line
from gm_tools.commands.catalogue import commands
from gm_tools.commands.grammar import parse_line, tokenize
from gm_tools.dice.parsing import parse
from gm_tools.errors import Refusal
from gm_tools.narration.themes import built_in
from gm_tools.table.table import Table

_MODULES = ("pyperclip", "gm_tools.app.handler", "gm_tools.app.completion")
# Lark compiles a pattern for each state of a parser when it first gets there.
_DICE = ("1d20", "4d6kh3 + 2 strength")
_SPEECH = ("<choice>", "i will <choice> please", "bet 5 on {wager}")


def warm_up(table: Table) -> None:
    for name in _MODULES:
        import_module(name)
    parse_line("/table")
    tokenize('Mira, "Bram" 5', 0)
    read_line("Mira: table", time.time())
    for text in _DICE:
        parse(text)
    speech.grammar_words()
    for text in _SPEECH:
        speech.read_clause(text)
    speech.is_tidy("raise 1")
    commands(table)
    table.games.by_name.get("")
    for game in table.games.values():
        built_in(game, "card")
        evaluator(game)
    table.roster.index.resembling("x")
    learn_words(table)


def learn_words(table: Table) -> None:
    """Those of the open game, with their likely typos, for which the first line of chat would wait."""
    # What is wrong with a table is told at the next command.
    with suppress(Refusal):
        if vocabulary := vocabulary_at(table):
            vocabulary.speech_in("bet 5 pleaes", in_round=False)
