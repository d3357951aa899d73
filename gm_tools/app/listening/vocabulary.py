"""The words that mean something at one table, and a message put into the form that the speech grammar reads."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from msgspec.structs import replace

from gm_tools.app.listening import figures, speech, typos, utterances
from gm_tools.app.listening.phrases import Phrase, phrases_in
from gm_tools.app.listening.speech import NAME, UNKNOWN, UNKNOWN_ING, UNKNOWN_PAST
from gm_tools.app.listening.utterances import Utterance
from gm_tools.commands.wager_names import typed
from gm_tools.engine.game import Game, Wager
from gm_tools.money import Currency
from gm_tools.table.table import Table
from gm_tools.text import folded

_LONGEST_MOVE, _MOST_REMEMBERED = 200, 20_000
_SMILEY = re.compile(
    r">?[:;=]-?[dpo3)(/|\]]+[.!]*|\\?o/|\\o|o7|</?3+|\^\S*\^|[-;>to][_.][-;<to]|[-<>=^;:_*/\\|]{2,}|;w;|:[a-z_]+:"
)
_PIECE = re.compile(
    r"(?P<number>\d*d\d+|(?:\d+(?:[.,]\d+)*|^\.\d+)(?:s(?![^\W\d]))?)|(?P<word>[^\W\d_]+)|(?P<end>[!?\"])"
    r"|(?P<sign>[+/%=<>@#$^\\]|-(?=\d)|(?<=\d):(?=\d)|~~(?=\w))|(?P<space>(?<=\w)[-_](?=\w))|."
)
# A wager's number, right after it or called a number: "sailor 4", "sailor, on the five", "number 4".
_SPOT = re.compile(
    r"(?:(\{\S+\})(?: (?:,|\"|on|with|the|a|no|~))*(?: number)?|(?<![^ ])(?:my )?(?:number(?: is)?))"
    r" (\d+s?|#[a-z]+)(?![^ ])(?! \$| k\b)"
)
# Or in a clause of its own: "10 on sailor, and I name the two".
_SPOT_APART = re.compile(r"(\{\S+\})([^{=]*?) (?:,|and) ([a-z ]+) (\d+s?|#[a-z]+)(?= [,!]| please| pls|$)")
_DICE_IN_A_ROW = re.compile(r"\d(?:[-/+]\d){2,}")
_EMOTE = re.compile(r"\*[^*]+\*")
_WORD = re.compile(r"[^\W\d_]+")
_AMOUNT = re.compile(r".*\d|#\w+|k")
_ALWAYS_MENDED = (
    "bet betting rebet wager same again roll rolling with please thanks gold "
    "three fours fives sixes twenty hundred thousand"
)
_SHORT_FORMS = {"u": "you", "rn": "now", "rq": "quickly", "bby": "baby", "pleas": "please", "n": "and"}
_SHORT_FORMS |= {"dwn": "down", "moar": "more", "lo": "low", "b4": "before", "deuces": "twos", "treys": "threes"}
_STRETCHED = re.compile(r"(.)\1\1|..(.)\2$")


def _bare(text: str) -> str:
    return folded(text).replace("'", "")


@lru_cache(maxsize=_MOST_REMEMBERED)
def _unstretched(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def is_emote(text: str) -> bool:
    return text[:1] in ("*", "_") and text[-1] == text[0] and text[1:2] != text[0] and text.count(text[0]) == 2


class Vocabulary:
    """`choices` and `wagers` are by their marks, such as `<two+words>`. A wager is given as /bet takes it."""

    def __init__(
        self, game: Game, wagers: tuple[Wager, ...], entrants: tuple[str, ...], currency: Currency, dealer: str
    ) -> None:
        phrases = [*phrases_in(game)]
        spots = [(name, typed(wager)) for wager in wagers for name in (wager.name.removeprefix("on "), *wager.also)]
        spots += [(name.replace(" ", "").replace("-", ""), wager) for name, wager in spots]
        self._numbered = {typed(wager): wager.numbers for wager in wagers if wager.numbers}
        spots += [(name, f'on "{name}"') for name in entrants]
        declared = _bare(" ".join(text for text, _ in (*phrases, *spots)))
        self.has_numbered_names = bool(re.search(r"\d\d", declared))
        names = [word for action in game.actions for word in (*action.words, game.called.get(action.name, ""))]
        # A short saying is too near to other words: stick, sick.
        names += (text for action in game.actions for text in action.sayings if text.isalpha() and len(text) > 5)
        self._mendable = _bare(" ".join((*names, *(name for name, _ in spots), _ALWAYS_MENDED)))
        self._game, self.currency, self._known = game, currency, speech.grammar_words().union(_WORD.findall(declared))
        self._dealer = {word for word in _bare(dealer).split() if word.isalpha()} - self._known
        self._plain_word = lru_cache(_MOST_REMEMBERED)(self._spell)
        self._speech_in = lru_cache(_MOST_REMEMBERED)(self._read)
        self.choices: dict[str, list[Phrase]] = {}
        self.wagers: dict[str, str] = {}
        self._marks: dict[str, str] = {}
        for text, phrase in phrases:
            self.choices.setdefault(self._mark(text, "<>"), []).append(phrase)
        for text, wager in spots:
            self.wagers[self._mark(text, "{}")] = wager
        # A runner's name may be a number or a sign, which must not stand for every other.
        self._marks = {
            plain: mark
            for plain, mark in self._marks.items()
            if UNKNOWN not in plain and NAME not in plain and any(map(str.isalpha, plain))
        }
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(words[0], len(words)) for words in map(str.split, self._marks)}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    @cached_property
    def _stretchable(self) -> dict[str, str]:
        return {_unstretched(word): word for word in sorted(self._known, key=lambda word: (-len(word), word))}

    @cached_property
    def _typos(self) -> dict[str, str]:
        return self._loose_typos | self._typos_by(typos.slips)

    @cached_property
    def _loose_typos(self) -> dict[str, str]:
        return self._typos_by(typos.loose_slips)

    def _typos_by(self, kind: Callable[[str], Iterator[str]]) -> dict[str, str]:
        found = typos.typos_of(_WORD.findall(self._mendable), kind).items()
        return {typo: word for typo, word in found if typo not in self._known and figures.value_of(typo) is None}

    def speech_in(self, text: str, *, in_round: bool) -> Utterance | None:
        """Between rounds there is no choice to make, so the words of choices are ordinary ones."""
        if len(text) > _LONGEST_MOVE or text[:1] == ">" or is_emote(text):
            return None
        spoken = _EMOTE.sub(" , ", text.replace("**", "")) if "*" in text else text
        said = self._speech_in(self._plain(spoken), in_round)
        if not said:
            return None
        # A typo in a remark does not put the move in doubt.
        in_moves = speech.unmarked(" ".join(text for move in said.moves for _, text in move.words))
        unknown = (word for word in _WORD.findall(_bare(text)) if word not in self._known)
        words = (word for word in unknown if word in self._typos and not _STRETCHED.search(word))
        if mended := {word for word in words if self._typos[word] in in_moves}:
            return replace(said, has_typo=True, has_loose_typo=not mended.isdisjoint(self._loose_typos))
        return said

    def called(self, word: str) -> str:
        """A re-skin's word for a choice."""
        return self._game.called.get(word, word)

    def words_in(self, text: str, *, in_round: bool) -> str:
        """As the grammar would be given it, emotes and all."""
        return self._marked(self._plain(text[:_LONGEST_MOVE]), in_round)

    def _read(self, plain: str, in_round: bool) -> Utterance | None:
        return utterances.read(self._marked(plain, in_round))

    def _plain(self, text: str) -> str:
        return " ".join(map(self._plain_word, text.split()))

    def _mark(self, text: str, brackets: str) -> str:
        plain = self._plain(text)
        return self._marks.setdefault(plain, brackets[0] + plain.replace(" ", "+") + brackets[1])

    def _marked(self, plain: str, in_round: bool) -> str:
        if not (in_round or self.wagers):
            return plain
        words = plain.split()
        for place, word in enumerate(words):
            # A runner may be called Gold, but not in "5 gold on Blue".
            if word not in self._lengths or (place and word[0] == "$" and _AMOUNT.fullmatch(words[place - 1])):
                continue
            for length in self._lengths[word]:
                mark = self._marks.get(" ".join(words[place : place + length]))
                if mark and (in_round or mark in self.wagers):
                    words[place : place + length] = [mark]
                    break
        marked = " ".join(words)
        if not self._numbered:
            return marked
        return _SPOT.sub(self._with_spot, _SPOT_APART.sub(self._with_spot_beside, marked))

    def _with_spot_beside(self, found: re.Match[str]) -> str:
        value, has_amount = figures.value_of(found[4]), speech.has_number(found.string[: found.start(3)])
        is_named = speech.phrases_of("NAMING").issuperset(found[3].split())
        is_its_number = has_amount and is_named and value in self._numbered.get(self.wagers[found[1]], ())
        return f"{found[1]} ={value}{found[2]}" if is_its_number else found[0]

    def _with_spot(self, found: re.Match[str]) -> str:
        """One that the wager cannot have is the amount, unless that has been given."""
        wager, value = found[1], figures.value_of(found[2])
        if not wager:
            return f"={value}"
        numbers = self._numbered.get(self.wagers[wager])
        is_its_number = numbers and (value in numbers or speech.has_number(found.string[: found.start()]))
        return f"{wager} ={value}" if is_its_number else found[0]

    def _spell(self, typed_word: str) -> str:
        """One word as it was typed, which may come to several, or to a comma that ends a clause."""
        if typed_word.isdecimal():
            return typed_word
        word = _bare(typed_word).replace("×", "x").replace("&", "and")
        if _SMILEY.fullmatch(word):
            return ","
        word = _SHORT_FORMS.get(word, word)
        if word.strip("@,.!:") in self._dealer:
            return "dealer"
        if word[:1] == "@":
            return "dealer" if word.strip("@,.!:") in speech.phrases_of("ADDRESS") else NAME
        if _DICE_IN_A_ROW.fullmatch(word):
            return " ".join(word[::2])
        pieces = []
        # What follows a colon may be a quotation.
        for found in _PIECE.finditer(word[:-1] + '"' if word.endswith(":") else word):
            if found.lastgroup != "space":
                kept = found[0] if found.lastgroup in ("number", "end") else UNKNOWN if found["sign"] else ","
                pieces.append(self._spell_letters(found[0]) if found["word"] else kept)
        if pieces[:1] == [UNKNOWN] and typed_word[:2].istitle():
            pieces[0] = NAME
        return " ".join(pieces) or ","

    def _spell_letters(self, word: str) -> str:
        word = _SHORT_FORMS.get(word, word)
        if figures.value_of(word) is not None:
            return f"#{word}"
        if self.currency.coin(word):
            return f"${word}"
        if word in self._known:
            return word
        if word.endswith("in") and word[4:] and f"{word}g" in self._known:
            return f"{word}g"
        if _STRETCHED.search(word) and (found := self._stretchable.get(_unstretched(word))):
            return found
        if word in self._typos:
            return self._spell_letters(self._typos[word])
        if word.endswith("ing") and word[4:]:
            return UNKNOWN_ING
        return UNKNOWN_PAST if word.endswith("ed") and not word.endswith("eed") and word[4:] else UNKNOWN


_vocabulary = lru_cache(maxsize=16)(Vocabulary)


def vocabulary_at(table: Table) -> Vocabulary | None:
    """That of the current table, if a game is open there."""
    if not table.bets.seating.game:
        return None
    game = table.dealer.run.game if table.dealer.in_round else table.bets.game
    entrants = tuple(entrant.name for entrant in table.bets.seating.entrants if entrant.name and game.entrants)
    return _vocabulary(
        game, table.bets.wagers if game.wagers else (), entrants, table.bank.currency, table.roster.dealer_name
    )
