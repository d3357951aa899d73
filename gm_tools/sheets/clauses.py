"""Lays out a line that says who does what, with its `if` or `unless`."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tools.engine.game import Kind
from gm_tools.sheets.conditions import Conditions, opposite
from gm_tools.sheets.deeds import Deeds
from gm_tools.sheets.dice_steps import Show
from gm_tools.sheets.heading import Heading, wording_of
from gm_tools.sheets.names import Names
from gm_tools.sheets.outline import Item
from gm_tools.sheets.parsing import Node
from gm_tools.sheets.position import OWN_DICE, Reading
from gm_tools.sheets.score_steps import Betting, Count, Judge, PutOut, Settle, Stake, Win
from gm_tools.sheets.steps import Jump, Pause, Say, StartTurns, Step, Wording
from gm_tools.sheets.subjects import ACTOR, EVERYONE, NEIGHBOURS, SAME, THE_HOUSE, Subject, subject_from
from gm_tools.sheets.values import Values

_JUMPS = ("stop", "move_on", "carry_on")
_SEEN_FROM_THE_ACTOR = ("EVERYONE_ELSE", *NEIGHBOURS)
_NEEDS_A_STAKE = (Win, PutOut, Settle, Stake)


class Scope(Struct, frozen=True):
    """The turn, loop and choice that a line stands within.

    The exits are the jumps out of the turn or the innermost loop, and are None outside one.
    """

    turn_exits: list[Jump] | None = None
    loop_exits: list[Jump] | None = None
    is_house: bool = True
    choice_starts_at: int | None = None


class Clauses:
    """Adds the steps of each line to `steps`. `ranked_by` is the first measure by which somebody wins a pot."""

    def __init__(self, heading: Heading, names: Names) -> None:
        self._heading, self.names, self.values = heading, names, Values(names)
        self.conditions, self.deeds = Conditions(self.values), Deeds(heading.played_as, names, self.values)
        self.steps: list[Step] = []
        self.scope = Scope()
        self.ranked_by: Node = None

    def add(self, step: Step) -> None:
        step.is_house = self._is_house(step.subject) or (step.subject.group == ACTOR and self.scope.is_house)
        self.steps.append(step)

    def _is_house(self, subject: Subject) -> bool:
        """Whether the subject names the House, or carries it over from the step before."""
        return subject.group == THE_HOUSE or (subject.group == SAME and self.steps[-1].is_house)

    def condition(self, node: Node) -> Reading:
        return self.conditions.of(node)

    def subject(self, node: Node) -> Subject:
        subject = subject_from(node, self.values, self.conditions)
        if self._heading.played_as is Kind.WAGERS and subject.group != THE_HOUSE:
            raise self.names.fault('In a game of wagers, only the House plays. A wager has a line with "pays".', node)
        if subject.group in _SEEN_FROM_THE_ACTOR and self.scope.turn_exits is None:
            raise self.names.fault('That needs a turn to count from, so it goes under "each player in turn:".', node)
        # Within a turn, `over 21 is out` is about the player whose turn it is.
        return replace(subject, group=ACTOR) if node.data == "bare" and self.scope.turn_exits is not None else subject

    def lay_out(self, node: Node) -> None:
        clauses = [part for part in node.children if part.data == "clause"]
        provisos = [part for part in node.children if part.data != "clause"]
        flags = {part.children[0].type for part in provisos if part.data == "flag"}
        subject = self.subject(clauses[0].children[0]) if clauses[0].children[0] else Subject()
        subject = replace(subject, unless_tied="UNLESS_TIED" in flags, unless_everyone="UNLESS_EVERYONE" in flags)
        passing: list[Jump] = []
        for proviso in (part for part in provisos if part.data != "flag"):
            holds = self.condition(proviso.children[0])
            holds = opposite(holds) if proviso.data == "unless" else holds
            if subject.group in (ACTOR, *_SEEN_FROM_THE_ACTOR):
                passing.append(Jump(line=self.names.line, unless=holds))
                self.add(passing[-1])
            elif any(clause.children[0] for clause in clauses[1:]):
                raise self.names.fault(
                    "This could be about either part of the line. Give each a line of its own.", proviso
                )
            else:
                subject = subject.where(holds)
        start = len(self.steps)
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
            who, deed = clause.children
            if clause is not clauses[0]:
                unnamed = Subject(SAME) if subject.is_remembered else Subject()
                subject = self.subject(who) if who else unnamed
            goes_on = following is not None and following.children[0] is None
            subject = replace(subject, is_remembered=goes_on and subject != Subject())
            self._lay_out_deed(deed, subject, who)
        if "QUIETLY" in flags:
            for step in self.steps[start:]:
                step.wordings = []
        for jump in passing:
            jump.to = len(self.steps)

    def _lay_out_deed(self, deed: Node, subject: Subject, who: Node) -> None:
        if deed.data in _JUMPS:
            self._lay_out_jump(deed.data, subject)
            return
        step = self.deeds.step(deed)
        step.subject = subject
        if isinstance(step, Betting) and self.scope.turn_exits is not None:
            raise self.names.fault("A betting round is for everyone, so it cannot be within a turn. Indent it less.")
        if subject.group == ACTOR and self.scope.is_house and not self._needs_nobody(step):
            raise self.names.fault(
                'Who does this? Start with "everyone" or "the House", or put it under "each player in turn:".'
            )
        if self._is_house(subject) and isinstance(step, _NEEDS_A_STAKE):
            raise self.names.fault(
                'The House has no stake. Say what happens to the players, as in "everyone loses".', who
            )
        if isinstance(step, Say):
            step.wordings = [Wording(self._line_named(deed.children))]
        if isinstance(step, Win) and subject.ranked and not subject.all_but:
            self._before_a_win(step, who.children[0])
        self.add(step)

    def _needs_nobody(self, step: Step) -> bool:
        """Whether the step makes sense in a line that does not say who does it."""
        if isinstance(step, _NEEDS_A_STAKE):
            return False
        is_the_tables = isinstance(step, Betting | Pause | Say | Judge) or (isinstance(step, Count) and step.is_shared)
        return is_the_tables or self._heading.played_as is Kind.WAGERS or self.scope.turn_exits is not None

    def _before_a_win(self, step: Win, ranking: Node) -> None:
        """Has the dice that decide the pot shown, and the counts that decide it read out."""
        subject = step.subject
        self.ranked_by = self.ranked_by or (ranking.children[1] if ranking.data == "ranking" else None)
        if subject.test or subject.unless_tied:
            return
        if subject.reads & OWN_DICE:
            self.add(Show(line=step.line, subject=Subject(EVERYONE), wordings=[Wording("shows")]))
        elif ranking.data == "ranking" and ranking.children[1] is self.ranked_by:
            step.wordings = [Wording("standings")]

    def _lay_out_jump(self, word: str, subject: Subject) -> None:
        scope, line = self.scope, self.names.line
        if subject.group not in (ACTOR, SAME):
            raise line.fault(f'"{word.replace("_", " ")}" is for whoever\'s turn it is, so nobody is named before it.')
        if subject.is_remembered:
            raise line.fault(f'"{word.replace("_", " ")}" comes last in its line.')
        if word == "carry_on":
            return
        exits = scope.turn_exits if word == "stop" and scope.turn_exits is not None else scope.loop_exits
        if exits is None:
            raise line.fault('There is nothing to leave here. "stop" ends a turn, and "move on" leaves a "repeat".')
        # A choice that does nothing but stop would otherwise pass without a word.
        has_stopped = word == "stop" and scope.choice_starts_at == len(self.steps)
        test = self._was_chosen() if subject.group == SAME else subject.test
        # So would a turn that a bare `if ...: stop` cuts short.
        last = self.steps[-1] if word == "stop" and exits is scope.turn_exits else None
        is_cut_short = isinstance(last, Jump) and last.unless is not None and last.line is line
        told = [Wording("stops")] if has_stopped else [Wording("turn-ends")] if is_cut_short else []
        exits.append(Jump(line=line, unless=test and opposite(test), wordings=told))
        self.add(exits[-1])

    @staticmethod
    def _was_chosen() -> Reading:
        return Reading(lambda position, _: bool(position.chosen))

    def retell(self, item: Item, steps: list[Step]) -> None:
        """Gives a line's own narration to the last of its steps that can be told, and silences the others."""
        tellable = [
            step for step in steps if step.wordings or not isinstance(step, Jump | StartTurns | Pause | Betting)
        ]
        if not tellable:
            raise item.told[0].line.fault('The line above tells nothing. For narration of its own, use: say "..."')
        wordings = []
        for told in item.told:
            self.names.line, (*words, when) = told.line, told.node.children
            wordings.append(Wording(self._line_named(words), when and self.condition(when)))
        usual = tellable[-1].wordings
        for step in tellable:
            step.wordings = []
        tellable[-1].wordings = [*wordings, *usual] if wordings[-1].when else wordings

    def _line_named(self, tokens: list[Node]) -> str:
        """The name of a line of narration. Words in quotes are given one."""
        heading, line = self._heading, self.names.line
        if tokens[0].type != "STRING":
            name = str(tokens[0].split()[-1])
            return "" if name == "nothing" else name
        name = f"line-{line.number}-{tokens[0].start_pos}"
        heading.words.setdefault("tavern", {})[name] = [wording_of(token[1:-1], line) for token in tokens]
        heading.sources[name] = line
        return name
