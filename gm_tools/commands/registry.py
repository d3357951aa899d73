"""What a command is, and what its handler is given."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from gm_tools.chat.messages import Message
from gm_tools.commands.grammar import Token, tokenize
from gm_tools.commands.rights import Rights
from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.table.announcer import Announcer
from gm_tools.table.report import Effect
from gm_tools.table.table import Table


class Computer(Protocol):
    """What the core may read of the computer that it runs on. Each method raises a Refusal that names any fault."""

    def locate(self, typed: str, ending: str = "") -> str:
        """The whole path of a file that the GM has named, with this ending."""

    def read(self, path: str) -> str: ...

    def check_new(self, path: str) -> None:
        """Refuses a file that exists already, or that could not be written."""

    def read_clipboard(self) -> str: ...

    def serves(self, command: str, rights: Rights) -> bool:
        """Whether a command that takes the keyboard's rights works here, for a GM who has these."""


class ChatReader(Protocol):
    """The commands' way to the part of the app that reads chat."""

    def take_typed(self, line: str) -> None:
        """A line of the GM's, which may be a command or chat."""

    def read_text(self, text: str) -> None: ...

    def read_paste(self, messages: Sequence[Message]) -> None: ...

    def count(self, named: Sequence[Seat], at: int) -> None: ...

    def skip(self) -> None: ...


class Context(Struct):
    """One request as the handlers see it. `rights` are those of the GM's lines in it.

    `is_live` says that chat arrives by itself, and `is_private` that nobody else has seen a player's line.
    `depth` counts the macros and files of commands that are running, and `lines_run` their lines so far.
    """

    table: Table
    announcer: Announcer
    computer: Computer
    commands: Mapping[str, "Command"]
    chat: Callable[["Context"], ChatReader]
    now: float
    rights: Rights
    is_live: bool = False
    is_private: bool = False
    depth: int = 0
    lines_run: int = 0


class Call(Struct, frozen=True):
    """One command. `speaker` is None for the GM. With `aloud`, what is asked for is answered in public.

    `message` is the whole of what was said, if the command was read from a chat.
    """

    context: Context
    command: "Command"
    verb: str
    rest: str
    at: int
    speaker: Seat | None = None
    aloud: bool = False
    message: str = ""

    @property
    def table(self) -> Table:
        return self.context.table

    @property
    def announcer(self) -> Announcer:
        return self.context.announcer

    @property
    def chat(self) -> ChatReader:
        return self.context.chat(self.context)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return tokenize(self.rest, self.at) if self.rest else ()

    def note(self, text: str) -> None:
        self.table.report.note(text)

    def tell(self, line: str, /, **facts: object) -> None:
        self.table.report.tell(line, self.table.bets.seating.game, **facts)

    def ask_host(self, effect: Effect) -> None:
        self.table.report.effects.append(effect)

    def answer(self, *lines: str) -> None:
        if self.aloud:
            for line in lines:
                self.tell("text", text=" ".join(line.split()))
        else:
            self.note("\n".join(lines))

    def misused(self, why: str, at: int | None = None) -> Refusal:
        return Refusal(f"{why} Use {self.command.usage}.", self.at + len(self.rest) if at is None else at)


Handler = Callable[[Call], None]


class Command(Struct, frozen=True):
    """`rights` are the least it takes. `alone` cannot be part of a macro.

    Where `needs_mark`, the word is so usual in talk that a player must put a / or ! before it. One that is
    `for_open_tables` is the players' too under `/set admit all`.
    """

    name: str
    arguments: str
    summary: str
    handler: Handler
    also: tuple[str, ...]
    rights: Rights
    alone: bool
    needs_mark: bool
    for_open_tables: bool = False

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.arguments}".rstrip()

    @property
    def for_players(self) -> bool:
        return self.rights is Rights.PLAYER

    def is_open_to_players(self, table: Table) -> bool:
        return self.for_players or (self.for_open_tables and table.settings.admits_all)

    @property
    def module(self) -> str:
        return self.handler.__module__.rpartition(".")[2]


registered: list[Command] = []


def declared_words() -> set[str]:
    return {word for each in registered for word in (each.name, *each.also)}


def command(
    rights: Rights,
    usage: str,
    summary: str,
    *,
    also: tuple[str, ...] = (),
    alone: bool = False,
    needs_mark: bool = False,
    for_open_tables: bool = False,
) -> Callable[[Handler], Handler]:
    """Declares a handler."""

    def register(handler: Handler) -> Handler:
        name, _, arguments = usage.partition(" ")
        # Stacked decorators run from the bottom up.
        declared = Command(name, arguments, summary, handler, also, rights, alone, needs_mark, for_open_tables)
        registered.insert(0, declared)
        return handler

    return register
