"""The parts of a sheet that are no steps: its title, its other names, its house rules, its hands and its words."""

import re

from msgspec import Struct, field

from gm_tools.engine.deal import PAYS
from gm_tools.engine.game import CONDUCT, Kind
from gm_tools.engine.house_rules import Count, Multipliers, Name, Rule
from gm_tools.engine.runners import BY_FIELD, RUNNERS, Runners, RunnersPrice
from gm_tools.limits import NAME_LENGTH, SEATS
from gm_tools.sheets import limits
from gm_tools.sheets.lines import Line, read_lines
from gm_tools.sheets.parsing import can_be_a_name
from gm_tools.text import listed, number_in

_KINDS = {
    Kind.POT: r"(?:played )?for (?:a |the )?pot|a pot game",
    Kind.HOUSE: r"(?:played )?against the (?:house|dealer|bank)",
    Kind.WAGERS: r"(?:for )?wagers(?: on [\w ]+?)?",
}
_PLAYERS = r"(?:[ ,]+(?:for|with) (?P<least>\w+)(?: (?:to|or) (?P<most>\w+))? players)?"
_SECTIONS = {"narration": "tavern", "terse narration": "terse", "names": "terms"}
_ONE_LINERS = {"pitch": "pitch", "example": "example", "note": "aside"}
_RULE = re.compile(r"([\w-]+) ?(?:=| is ) ?([\w./×]+)(?:,? and |,? |,|$)")
OTHER_NAMES = re.compile(r"(also called|also known as|other names)\b:? ?")
HOUSE_RULES = re.compile(r"house rules?\b:? ?")
PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_BUILT_IN_RULES = ("min", "max", "rake", "rolls", "players", "title", *CONDUCT)
_LARGEST_RULE = 1_000_000


class Heading(Struct):
    """All that a sheet says besides its lines of play.

    `words` has the sheet's own wordings by theme and name, and `sources` the line that each name is first on.
    """

    title: str
    kind: Kind
    seats: tuple[int, int]
    also: list[str] = field(default_factory=list)
    rules: dict[str, Rule] = field(default_factory=dict)
    # Each hand's name, and the part of a line that has its condition.
    hands: list[tuple[str, Line, int, int | None]] = field(default_factory=list)
    words: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    sources: dict[str, Line] = field(default_factory=dict)
    faces: list[str] = field(default_factory=list)
    card: list[Line] = field(default_factory=list)
    blurbs: dict[str, str] = field(default_factory=dict)

    @property
    def runners(self) -> tuple[str, ...]:
        rule = self.rules.get(RUNNERS)
        return rule.read(rule.default) if isinstance(rule, Runners) else ()

    @property
    def played_as(self) -> Kind:
        """The kind of game that the lines are written for. Runners win and go out as the players for a pot do."""
        return Kind.POT if self.runners else self.kind


def plain_text(text: str) -> str:
    """The text without the signs that mean something in a wording."""
    return " ".join(re.sub(r'[{}*"]', " ", text).split())


def slug(name: str) -> str:
    """A name as an id: `The Lone Sailor` gives `lone-sailor`."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "").removeprefix("the ")))


def read_heading(lines: list[Line]) -> tuple[Heading, list[Line]]:
    """The heading, and the lines of play. Those may be indented under the title."""
    heading, play = _titled(lines[0]), []
    for line in (*lines[0].block, *lines[1:]):
        if not take_line(heading, line):
            play.append(line)
    if heading.runners and not isinstance(heading.rules.setdefault(PAYS, RunnersPrice(BY_FIELD)), Multipliers):
        raise lines[0].fault(f"The house rule {PAYS} is what a winning runner pays, such as {PAYS}=x3.")
    if not heading.runners and re.search(r"wagers on (the )?runners", lines[0].words):
        raise lines[0].fault('Name the runners in a line of their own, such as "runners: Red, Green, Blue".')
    if sum(1 for line in play for _ in line.walk()) > limits.RULE_LINES:
        raise play[-1].fault(f"A sheet has at most {limits.RULE_LINES} lines of rules.")
    return heading, play


def skim(text: str) -> Heading:
    """Only the title, the other names and the one-liners, which are read without the grammar.

    It is for the built-in sheets, which have the title in the first row and these lines at the left edge.
    """
    title, *rows = text.splitlines()
    first, *others = read_lines("\n".join([title, *(row for row in rows if not row.startswith(" "))]))
    heading = _titled(first)
    for line in others:
        if OTHER_NAMES.match(line.words) or line.words.partition(":")[0] in _ONE_LINERS:
            take_line(heading, line)
    return heading


def title_in(line: Line, end: int) -> str:
    """The title with which the first line of a sheet begins."""
    title = plain_text(line.text[:end])
    if not slug(title) or len(title) > NAME_LENGTH:
        raise line.fault(f"A title has a letter or a digit in it, and at most {NAME_LENGTH} characters.")
    return title


def _titled(line: Line) -> Heading:
    for kind, pattern in _KINDS.items():
        if found := re.fullmatch(rf"(?P<title>.+?)[ ,:(-]+(?:{pattern}){_PLAYERS}[):]*", line.words):
            title = title_in(line, found.end("title"))
            least = number_in(found["least"] or "1") or 0
            most = number_in(found["most"] or found["least"] or str(SEATS)) or 0
            if not (1 <= least <= most <= SEATS and (most > 1 or kind is not Kind.POT)):
                raise line.fault(f"A game seats 1 to {SEATS} players, and a pot takes two.", found.start("least"))
            return Heading(title, kind, (least, most))
    title = line.text.rstrip(",.: ")[:NAME_LENGTH]
    ways = f'"{title}, for a pot", "{title}, against the House" or "{title}, wagers"'
    raise line.fault(f"The first line has the title, and then how the money goes: {ways}.", len(line.text))


def take_line(heading: Heading, line: Line) -> bool:
    """Adds a line to the heading. Returns False for a line of play, which does not belong there."""
    words = line.words
    if found := OTHER_NAMES.match(words):
        heading.also += filter(slug, map(plain_text, re.split(r",| or ", words[found.end() :])))
    elif found := re.match(r"(?:the )?runners(?: ?[:=]| are) ?", words):
        _read_runners(heading, line, found.end())
    elif found := re.match(r"(?:the )?faces(?: are\b:?|:) ?", words):
        _read_faces(heading, line, found.end())
    elif found := HOUSE_RULES.match(words):
        _read_rules(heading, line, found.end())
        for below in line.block:
            _read_rules(heading, below, 0)
        return True
    elif found := re.match(r"(?:the )?hands(?:[ ,]+best first)?: ?", words):
        _read_hands(heading, line, found.end())
        return True
    elif words.rstrip(":") in _SECTIONS:
        _read_words(heading, _SECTIONS[words.rstrip(":")], line)
        return True
    elif words.rstrip(":") in ("card", "rules card"):
        heading.card += [each for below in line.block for each in below.walk()]
        return True
    elif (label := words.partition(":")[0]) in _ONE_LINERS:
        heading.blurbs[_ONE_LINERS[label]] = re.sub(r'^"(.*)"$', r"\1", line.text.partition(":")[2].strip())
    else:
        return False
    line.check_nothing_under()
    return True


def _read_runners(heading: Heading, line: Line, at: int) -> None:
    if heading.kind is not Kind.WAGERS:
        raise line.fault(f'Runners are for betting on. Make the first line "{heading.title}, wagers on runners".')
    rule = Runners(re.sub(r" ?, ?(?:and )?| and (?=[^,]*$)", ",", line.text[at:].replace('"', "").rstrip(". ")))
    try:
        rule.read(rule.default)
    except ValueError:
        raise line.fault(f"This takes {rule.choices}.", at) from None
    add_rule(heading.rules, RUNNERS, rule, line, at)


def _read_rules(heading: Heading, line: Line, at: int) -> None:
    while at < len(line.words):
        if not (found := _RULE.match(line.words, at)):
            raise line.fault("A house rule has a name and its usual value, as in: target=21 win=x2 skill=strength", at)
        name, text = found.groups()
        if not can_be_a_name(name):
            raise line.fault(f'"{name}" is a word of the language, so it cannot name a house rule.', at)
        add_rule(heading.rules, name, _rule_of(text, line, found.start(2)), line, at)
        at = found.end()


def _rule_of(text: str, line: Line, at: int) -> Rule:
    if text.isdecimal():
        if len(text) > len(str(_LARGEST_RULE)) or int(text) > _LARGEST_RULE:
            raise line.fault(f"A house rule is at most {_LARGEST_RULE:,}.", at)
        return Count(str(int(text)), min(int(text), 1), max(10 * int(text), 100))
    return Name(text) if text.isalpha() else multipliers(text, line, at)


def multipliers(text: str, line: Line, at: int) -> Multipliers:
    rule = Multipliers("/".join(["2"] * len(text.split("/"))))
    try:
        return Multipliers(rule.spelled(text.replace(" ", "")))
    except ValueError:
        raise line.fault(f"A payout is {rule.choices.replace('such as 2', 'such as x2')}.", at) from None


def add_rule(rules: dict[str, Rule], name: str, rule: Rule, line: Line, at: int) -> None:
    if name in rules or name in _BUILT_IN_RULES:
        raise line.fault(f"There is a house rule called {name} already.", at)
    if len(rules) >= limits.HOUSE_RULES + limits.WAGERS:
        raise line.fault(f"A sheet has at most {limits.HOUSE_RULES + limits.WAGERS} house rules and payouts.", at)
    rules[name] = rule


def _read_faces(heading: Heading, line: Line, at: int) -> None:
    for found in re.compile(r"[^, ]+").finditer(line.words, at):
        if found[0] != "and":
            if not can_be_a_name(found[0]) or found[0] in heading.faces:
                raise line.fault("Each face needs one word of its own, which the language does not use.", found.start())
            heading.faces.append(found[0])


def _read_hands(heading: Heading, line: Line, at: int) -> None:
    """Reads the list of hands.

    A hand is named by its condition, unless it has a line of its own with a name and a colon.
    """
    for found in re.compile(r"[^, ][^,]*").finditer(line.words, at):
        heading.hands.append((plain_text(line.text[found.start() : found.end()]), line, *found.span()))
    for below in line.block:
        name, colon, _ = below.text.partition(":")
        heading.hands.append((plain_text(name), below, len(name) + 1 if colon else 0, None))
    if not 0 < len(heading.hands) <= limits.WAGERS:
        raise line.fault(f"List 1 to {limits.WAGERS} hands, the best first: three of a kind, a pair, nothing", at)


def _read_words(heading: Heading, theme: str, section: Line) -> None:
    for line in (each for below in section.block for each in below.walk()):
        if not (found := re.fullmatch(r"([\w-]+) ?: ?(.+)", line.text)):
            raise line.fault("A line of narration has a name, a colon and the words: rolls: {who} throws {dice}.")
        name, text = found[1].lower(), found[2]
        is_quoted = text.count('"') == 2 and text[0] == text[-1] == '"'
        heading.words.setdefault(theme, {}).setdefault(name, []).append(
            wording_of(text[1:-1] if is_quoted else text, line)
        )
        heading.sources.setdefault(name, line)


def wording_of(text: str, line: Line) -> str:
    """Checks a wording, and returns it with each placeholder in its usual spelling."""
    text = re.sub(r"\{ ?([\w-]+) ?\}", lambda found: f"{{{found[1].lower()}}}", text.strip())
    if not text or re.search("[{}]", PLACEHOLDER.sub("", text)):
        raise line.fault("Narration needs words, and each brace its partner, as in {who}.", max(line.text.find("{"), 0))
    return text


def card_wording(line: Line, known: set[str]) -> str:
    """A line of a sheet's own rules card, which may have the `known` placeholders."""
    text = wording_of(line.text, line)
    for name in PLACEHOLDER.findall(text):
        if name not in known:
            raise line.fault(f"The card has no {{{name}}}. It has {listed(f'{{{each}}}' for each in sorted(known))}.")
    return text
