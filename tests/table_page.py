"""Plays the table component by clicks, in whichever host has drawn it."""

import json

from playwright.sync_api import expect

_TYPED = {"name": "Newcomer", "text": "6", "amount": "5"}


class TablePage:
    """`within` is a Playwright page, or a locator that holds one table."""

    def __init__(self, within):
        self.root = within.locator(".table[data-phase]")
        self._question = self.root.locator("form[data-open]")

    def actions(self):
        """The labels of what is offered without opening a panel. A GM always has Undo and Peek."""
        return self.root.locator(".dock [data-line]").evaluate_all("all => all.map(each => each.dataset.label)")

    def press(self, label, *picks):
        """Presses an action, in a panel if need be, and waits for the answer. What is not a pick is typed."""
        action, picks = self._find(label), list(picks)
        form = self._begin(action)
        while picks:
            kind = form.get_attribute("data-kind")
            if kind in ("dice", "several"):
                while picks:
                    self._picks(form, picks.pop(0)).and_(form.locator("[aria-pressed=false]")).first.click()
                form.locator(".confirm").click()
            elif (found := self._picks(form, pick := picks.pop(0))).count():
                found.first.click()
            else:
                form.locator("input").fill(str(pick))
                form.locator(".confirm").click()
        self.settle()

    def press_any(self, random, groups=("turn", "bet", "character")):
        """Presses one of the offered actions in these groups, with any picks. Gives its label, or None if none is."""
        offered = self.root.locator(", ".join(f".dock [data-group={group}]" for group in groups))
        if not (labels := offered.evaluate_all("all => all.map(each => each.dataset.label)")):
            return None
        action = self._action(label := random.choice(labels))
        fields, form = action.get_attribute("data-line").count("{}"), self._begin(action)
        for _ in range(fields):
            kind, picks = form.get_attribute("data-kind"), form.locator("[data-pick]")
            if count := picks.count():
                picks.nth(random.randrange(count)).click()
            else:
                form.locator("input").fill(_TYPED[kind])
            if not count or kind in ("dice", "several"):
                form.locator(".confirm").click()
        self.settle()
        return label

    def open(self, name):
        """Opens a panel, such as Rules or Ledger, and gives it."""
        tab = self.root.locator(f"[data-tab={name}]")
        if tab.get_attribute("aria-expanded") == "false":
            tab.click()
        return self.root.locator(".panel")

    def settle(self):
        """Waits until the table has had an answer to the last press."""
        expect(self.root).to_have_attribute("data-busy", "false")

    def _action(self, label):
        return self.root.locator(f"[data-label={json.dumps(label, ensure_ascii=False)}]").first

    def _find(self, label):
        action = self._action(label)
        for close in self.root.locator(".notice .close").all()[::-1]:
            close.click()
        while self._question.count():
            self._question.locator(".back").click()
        if not action.count():
            for name in self.root.locator("[data-tab]:visible").all_text_contents():
                if name not in ("Rules", "Story") and self.open(name) and action.count():
                    break
        return action

    def _begin(self, action):
        """Gives the form that asks for its fields. One that is laid out already needs no click."""
        if action.evaluate("action => action.localName") == "form":
            return action
        action.click()
        return self._question

    def _picks(self, form, value):
        """A name's value has quotes round it."""
        values = (json.dumps(text, ensure_ascii=False) for text in (str(value), f'"{value}"'))
        return form.locator(", ".join(f"[data-pick={text}]" for text in values))
