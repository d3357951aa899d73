"""Fills a theme's wording with the facts of an event. A fact's name or type says how it is shown."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct

from gm_tools.engine import cards
from gm_tools.engine.actions import Option
from gm_tools.engine.deal import BACKING, Bet, Entrant
from gm_tools.engine.game import Game
from gm_tools.engine.requests import HOUSE, Event, HandOf, Seat, Term
from gm_tools.games.shelf import Shelf
from gm_tools.money import Currency
from gm_tools.narration.rota import Occasion, Wordings
from gm_tools.narration.spans import Line, Span, plain
from gm_tools.narration.targets import Target
from gm_tools.narration.themes import PLACEHOLDER, SHARED, Section, Theme

MONEY = {"stake", "returned", "pot", "amount", "rake", "owed"}
_SENTENCE_END = re.compile(r"[.!?]\W*\s$")
_HOUSE, _SPACE = Span("the House", "name"), Span(" ")


def multiplier(times: Fraction | int) -> str:
    return f"x{float(times):.4f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=2048)
def _pieces(wording: str) -> tuple[tuple[Span, bool], ...]:
    """Each piece, and whether its text is a placeholder's name."""
    stretches = re.split(r"\*([^*]+)\*", wording)
    return tuple(
        (Span(text, "strong" if bold % 2 else "text"), bool(place % 2))
        for bold, stretch in enumerate(stretches)
        for place, text in enumerate(PLACEHOLDER.split(stretch))
        if text
    )


@lru_cache(maxsize=1024)
def _die(theme: Theme, section: Section, face: int) -> Span:
    return Span(theme.lines(section).get(f"face-{face}", (str(face),))[0], "die")


@lru_cache(maxsize=1024)
def _dice(theme: Theme, section: Section, faces: tuple[int, ...]) -> Line:
    return tuple([span for face in faces for span in (_SPACE, _die(theme, section, face))][1:])


@lru_cache(maxsize=1024)
def _named(theme: Theme, section: Section, term: Term) -> Line:
    """A term's only placeholder is its number."""
    pieces = _pieces(theme.wordings(section, term.key)[0])
    return tuple(Span(str(term.number), piece.role) if is_placeholder else piece for piece, is_placeholder in pieces)


def _joined(items: Iterable[Iterable[Span]], between: str = ", ", last: str | None = None) -> list[Span]:
    items, spans = [*items], list[Span]()
    for place, item in enumerate(items):
        if place:
            spans.append(Span(last if last and place == len(items) - 1 else between))
        spans += item
    return spans


class Narrator(Struct, frozen=True):
    """Puts events into words, with one campaign's theme, coins, names and games."""

    theme: Theme
    currency: Currency
    name_of: Callable[[Seat], str]
    entrant_of: Callable[[int], Entrant]
    target: Target
    games: Shelf

    def _section(self, game: Section) -> Section:
        """The game whose words are meant. An id means that game as the campaign has it now."""
        return game if isinstance(game, Game) else self.games.get(game) or SHARED

    def wordings(self, game: Section, line: str) -> Wordings:
        return self.theme.wordings(self._section(game), line)

    def line(self, game: Section, line: str, facts: Mapping[str, Any], variant: Occasion | int = 0) -> Line:
        if isinstance(variant, Occasion):
            return self.fill(game, self.theme.wording(self._section(game), line, variant), facts)
        wordings = self.wordings(game, line)
        return self.fill(game, wordings[variant % len(wordings)], facts)

    def fill(self, game: Section, wording: str, facts: Mapping[str, Any]) -> Line:
        spans = self._spans(self._section(game), wording, facts)
        if _HOUSE not in spans:
            return tuple(spans)
        for place, span in enumerate(spans):
            if span is _HOUSE and (not place or _SENTENCE_END.search("".join(s.text for s in spans[:place]))):
                spans[place] = Span("The House", "name")
        return tuple(spans)

    def plain(self, game: Section, wording: str, /, **facts: object) -> str:
        return plain(self.fill(game, wording, facts))

    def face(self, game: Section, face: int) -> str:
        """What a die shows, which is a name in a game that has names for its faces."""
        return _die(self.theme, self._section(game), face).text

    # From here on, `game` is what `_section` has made of it.

    def _spans(self, game: Section, wording: str, facts: Mapping[str, Any]) -> list[Span]:
        spans: list[Span] = []
        for piece, is_placeholder in _pieces(wording):
            if not is_placeholder:
                spans.append(piece)
            elif piece.role == "text":
                spans += self._fact(game, piece.text, facts[piece.text])
            else:
                filled = self._fact(game, piece.text, facts[piece.text])
                spans += [Span(span.text, piece.role) if span.role == "text" else span for span in filled]
        return spans

    def _term(self, game: Section, key: str, **facts: object) -> list[Span]:
        return self._spans(game, self.theme.lines(game)[key][0], facts)

    def _fact(self, game: Section, name: str, value: Any) -> list[Span]:
        if isinstance(value, Span):
            return [value]
        if isinstance(value, Term):
            return [*_named(self.theme, game, value)]
        if isinstance(value, Event):
            return self._spans(game, self.theme.lines(game)[value.line][0], value.facts)
        if isinstance(value, Entrant) or name == "who":
            return self._who(game, value)
        if name in MONEY:
            return [Span(self.currency.say(value), "money")]
        match name:
            case "text" if isinstance(value, tuple):
                return [*value]
            case "profit":
                return [Span(self.currency.signed(value), "money")]
            case "gain":
                term = "gain" if value > 0 else "shortfall" if value else "no-gain"
                return self._term(game, term, amount=abs(value))
            case "how":
                named = " on ".join(plain(tuple(self._fact(game, "score", part))) for part in value)
                return [Span(" with "), Span(named, "strong")] if value else []
            case "times":
                return [Span(multiplier(value))]
            case "each":
                return _joined(self._fact(game, name, part) for part in value)
            case "players" | "leaders":
                return _joined((self._who(game, seat) for seat in value), last=" and ")
            case "die" | "dice" | "secret" | "rolled" | "picked" | "aside":
                return [*_dice(self.theme, game, (value,) if name == "die" else tuple(value))]
            case "card" | "cards":
                hand = [value] if name == "card" else value
                return _joined(([_card(card)] for card in hand), " ")
            case "rolls" | "scores":
                kind = "die" if name == "rolls" else "score"
                pairs = ([*self._who(game, who), _SPACE, *self._fact(game, kind, n)] for who, n in value.items())
                return _joined(pairs)
            case "profits":
                return _joined(
                    [*self._who(game, who), _SPACE, *self._fact(game, "profit", n)] for who, n in value.items()
                )
            case "bets":
                return self._bets(game, value)
            case "losses":
                return self._bets(game, [Bet(who, lost) for who, lost in value.items()])
            case "choice" if isinstance(game, Game):
                return [Span(game.called.get(value, str(value)))]
            case "options":
                return _joined(map(self._option, value), last=" or ")
        return [Span(str(value))]

    def _who(self, game: Section, who: Seat | HandOf | Entrant) -> list[Span]:
        if isinstance(who, HandOf):
            return self._term(game, "split-hand", who=who.who, number=who.number)
        if isinstance(who, Entrant):
            kind = game.entrants if isinstance(game, Game) else None
            if who.name or not kind:
                return [Span(who.name or self.name_of(who.owner), "name")]
            return self._term(game, f"unnamed-{kind.noun}", who=who.owner)
        return [_HOUSE if who == HOUSE else Span(self.name_of(who), "name")]

    def _bets(self, game: Section, bets: Sequence[Bet]) -> list[Span]:
        if len(bets) > 2 and all(bet.amount == bets[0].amount and not bet.wager for bet in bets):
            return self._term(game, "equal-bets", stake=bets[0].amount, players=[bet.who for bet in bets])
        return _joined(self._bet(game, bet) for bet in bets)

    def _bet(self, game: Section, bet: Bet) -> list[Span]:
        if not bet.wager:
            return self._term(game, "plain-bet", who=bet.who, stake=bet.amount)
        if bet.runner:
            wager: Span | Entrant | Term = Span(bet.runner, "name")
        else:
            wager = self.entrant_of(bet.number or 0) if bet.wager == BACKING else Term(bet.wager, bet.number)
        return self._term(game, "wager-bet", who=bet.who, stake=bet.amount, wager=wager)

    def _option(self, option: Option) -> list[Span]:
        label = Span(option.label, "strong")
        if option.action.takes_faces:
            return [label, Span(" (name the dice)")]
        if len(option.action.numbers) == 1:
            return [label, Span(f" (a number from {option.numbers[0][0]} to {option.numbers[-1][0]})")]
        if option.action.when_free and option.cost:
            return [label, _SPACE, Span(self.currency.say(option.cost), "money")]
        return [label]


def _card(card: str) -> Span:
    return Span(cards.shown(card), "red-card" if cards.colour(card) == "red" else "card")
