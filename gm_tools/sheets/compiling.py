"""Lays out the lines of play as a list of steps, with jumps for their conditions, loops and choices."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from gm_tools.engine.actions import Action
from gm_tools.sheets import limits
from gm_tools.sheets.choice_step import Menu, Offer
from gm_tools.sheets.clauses import Clauses, Scope
from gm_tools.sheets.dice_steps import Roll
from gm_tools.sheets.outline import Item
from gm_tools.sheets.parsing import Node, numbers_of
from gm_tools.sheets.position import Reading
from gm_tools.sheets.score_steps import SET, Count, Stake
from gm_tools.sheets.steps import Jump, NextLap, NextTurn, StartLaps, StartTurns, Step, Wording
from gm_tools.sheets.subjects import THE_HOUSE, Subject

S = TypeVar("S", bound=Step)


class Compiler:
    """Lays out blocks of lines, and leaves each plain line to `Clauses`.

    `laps` counts the loops that have a number of laps. `usual` has the actions that other games know by a word.
    """

    def __init__(self, clauses: Clauses, usual: Mapping[str, Action]) -> None:
        self._clauses, self._names, self._usual = clauses, clauses.names, usual
        self.steps = clauses.steps
        self.laps = 0

    def block(self, items: list[Item]) -> None:
        for is_menu, run in groupby(items, key=lambda item: bool(item.words)):
            if is_menu:
                self._menu([*run])
                continue
            exits: list[Jump] = []
            lines = [*run]
            for item, following in zip(lines, [*lines[1:], None], strict=True):
                self._names.line, node = item.line, item.node
                if node.data == "otherwise":
                    if not exits:
                        raise item.line.fault('"otherwise" goes right after an "if" line, and as far indented.')
                    node = node.children[0]
                with self._own_narration(item):
                    if following and following.node.data == "otherwise" and node is not None and node.data == "if_":
                        exits.append(self._if(item, node, then_skip=True))
                    else:
                        self._body(item, node)
                        self._land(*exits)
                        exits.clear()

    @contextmanager
    def _own_narration(self, item: Item) -> Iterator[None]:
        """Gives the item's `told as` lines to the steps that are laid out for it meanwhile."""
        start = len(self.steps)
        yield
        if item.told:
            self._clauses.retell(item, [step for step in self.steps[start:] if step.line is item.line])

    def _body(self, item: Item, node: Node) -> None:
        """Lays out what follows a colon: the rest of the line, or else the lines under it."""
        if node is None:
            if not item.block:
                raise item.line.fault(
                    "Say what happens, after the colon or in lines indented under it.", len(item.line.text)
                )
            self.block(item.block)
        elif node.data == "if_":
            self._if(item, node, then_skip=False)
        elif node.data == "repeat":
            self._repeat(item, *node.children)
        elif node.data == "turns":
            self._turns(item, *node.children)
        elif node.data == "otherwise":
            raise item.line.fault('"otherwise" starts a line of its own.')
        else:
            self._simple(node)
            if item.block and not item.words:
                raise item.block[0].line.fault("This is indented, but the line above does not end in a colon.")
            self.block(item.block)

    def _simple(self, node: Node) -> None:
        if node.data == "deeds":
            self._clauses.lay_out(node)
        elif node.data == "starts_at":
            word, amount = node.children[0], self._clauses.values.number_from(node.children[1])
            slot, names = self._names.slot(word)[0], self._names.spelled(word)
            self._add(Count(line=self._names.line, how=SET, amount=amount, slot=slot, is_shared=True, names=names))

    def _add(self, step: S) -> S:
        self._clauses.add(step)
        return step

    def _jump(self, item: Item, to: int = 0, unless: Reading | None = None) -> Jump:
        return self._add(Jump(line=item.line, to=to, unless=unless))

    def _land(self, *jumps: Jump | NextLap | NextTurn | Menu | Offer) -> None:
        """Points these jumps at the step that comes next."""
        for jump in jumps:
            jump.to = len(self.steps)

    def _if(self, item: Item, node: Node, *, then_skip: bool) -> Jump:
        """Lays out an `if`. With `then_skip`, it returns a jump that is to pass over the `otherwise`."""
        passing = self._jump(item, unless=self._clauses.condition(node.children[0]))
        self._body(item, node.children[1])
        skip = self._jump(item) if then_skip else passing
        self._land(passing)
        return skip

    def _repeat(self, item: Item, laps: Node, body: Node) -> None:
        """Lays out a loop. `while` is tested before each lap, and `until` after it."""
        parts = {lap.data: lap.children[0] for lap in laps.children}
        if len(parts) < len(laps.children):
            raise item.line.fault('A loop has one "while", one "until" and one number of times. Join two with "and".')
        exits: list[Jump | NextLap] = []
        slot = self.laps
        if "so_often" in parts:
            self.laps += 1
            self._add(StartLaps(line=item.line, slot=slot, laps=self._clauses.values.number_from(parts["so_often"])))
        top, until = len(self.steps), self._clauses.condition(parts["until"]) if "until" in parts else None
        if "while_" in parts:
            exits.append(self._jump(item, unless=self._clauses.condition(parts["while_"])))
        if "so_often" in parts:
            exits.append(self._add(NextLap(line=item.line, slot=slot)))
        with self._scope(loop_exits=[]) as scope:
            self._body(item, body)
        self._jump(item, to=top, unless=until)
        self._land(*exits, *scope.loop_exits or ())

    def _turns(self, item: Item, who: Node, laps: Node, body: Node) -> None:
        if self._clauses.scope.turn_exits is not None:
            raise item.line.fault(
                "This is within someone's turn already. Indent it less, so that it comes after those."
            )
        subject = self._clauses.subject(who)
        self._add(StartTurns(line=item.line, subject=subject))
        top, first_slot, next_turn = len(self.steps), self.laps, self._add(NextTurn(line=item.line))
        with self._scope(turn_exits=[], loop_exits=None, is_house=subject.group == THE_HOUSE) as scope:
            if laps.children:
                self._repeat(item, laps, body)
            else:
                self._body(item, body)
        for jump in (*(scope.turn_exits or ()), self._jump(item)):
            jump.to = top
        for step in self.steps[top + 1 :]:
            step.turn_end = top
        next_turn.slots = range(first_slot, self.laps)
        self._land(next_turn)

    @contextmanager
    def _scope(self, **changes: object) -> Iterator[Scope]:
        before = self._clauses.scope
        self._clauses.scope = replace(before, **changes)
        yield self._clauses.scope
        self._clauses.scope = before

    def _menu(self, items: list[Item]) -> None:
        if self._clauses.scope.is_house:
            raise items[0].line.fault(
                'A choice is a player\'s, so it goes under a line such as "each player in turn:".'
            )
        menu, exits = self._add(Menu(line=items[0].line, wordings=[Wording("names-number")])), []
        stopping: list[Offer] = []
        for item in items:
            self._names.line = item.line
            if any(word in offer.action.words for offer in menu.offers for word in item.words):
                raise item.line.fault(f"There are two choices called {item.words[0]} here. Call one something else.")
            menu.offers.append(offer := self._offer(item))
            with self._own_narration(item):
                self._offers_steps(item, offer)
            first = self.steps[offer.to] if offer.to < len(self.steps) else None
            if isinstance(first, Jump) and not first.unless:
                stopping.append(offer)
            exits.append(self._jump(item))
        self._land(menu, *exits)
        free = [offer for offer in menu.offers if not offer.stakes] or menu.offers
        safe = next((offer for offer in free if offer.action.is_safe), (stopping or free)[-1])
        for offer in menu.offers:
            offer.action = replace(offer.action, is_safe=offer is safe)

    def _offer(self, item: Item) -> Offer:
        (name, *others), (takes, when, _) = item.words, item.node.children
        action = self._usual.get(name)
        if action and not (isinstance(takes, str) if action.takes_faces else takes is None):
            action = None
        summary = item.line.text.partition(":")[2].strip() or "a choice"
        action = replace(action, also=(*action.also, *others)) if action else Action(name, summary, tuple(others))
        offer = Offer(line=item.line, action=action, to=len(self.steps), when=when and self._clauses.condition(when))
        if isinstance(takes, str):
            offer.action = replace(action, numbers=("faces",), takes_faces=True)
        elif takes is not None:
            word, least, most = takes.children[0], *numbers_of(" ".join(takes.children[1:]))
            if not 0 < most - least < limits.NUMBERS_IN_A_RANGE:
                raise self._names.fault(
                    f"A choice offers 2 to {limits.NUMBERS_IN_A_RANGE} numbers, the lowest first.", word
                )
            offer.action = replace(action, numbers=("number",), limits=f"It takes a number from {least} to {most}.")
            offer.numbers, offer.slot = tuple((n,) for n in range(least, most + 1)), self._names.own_slot(word)
        return offer

    def _offers_steps(self, item: Item, offer: Offer) -> None:
        """Lays out what a choice does, and notes in the offer what it costs and rolls."""
        with self._scope(choice_starts_at=offer.to):
            self._body(item, item.node.children[-1])
        own = self.steps[offer.to :]
        offer.stakes = [step for step in own if isinstance(step, Stake)]
        if own and isinstance(roll := own[0], Roll) and roll.more and not roll.secret and roll.subject == Subject():
            offer.die = roll.die
