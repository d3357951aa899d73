"""What the first commands would wait for. The prompt imports this in the background, while the GM is still typing."""

import time
from importlib import import_module

from gm_tools.analysis import evaluator
from gm_tools.app.listening import speech
from gm_tools.chat.formats import read_line
from gm_tools.commands.catalogue import commands
from gm_tools.commands.grammar import parse_line, tokenize
from gm_tools.dice.parsing import parse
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
