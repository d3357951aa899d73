"""A model of a Foundry world and of the module's part in it, which can be stopped between any two writes."""

from dataclasses import dataclass, field

from gm_tools.app.requests import ActorSheetsRead, Request, User
from gm_tools.table.actors.readings import Actor, World, WorldUser, WriteActorSheets

WORTH = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


@dataclass
class Sheet:
    coins: dict
    mark: str = ""
    is_half_done: bool = False
    bonuses: dict = field(default_factory=dict)
    passives: dict = field(default_factory=dict)

    @property
    def worth(self):
        return sum(WORTH[name] * count for name, count in self.coins.items())


class Foundry:
    """`sheets` is by the actor's name, which is also its id. `plays` has each user's actor."""

    def __init__(self, gm, system="dnd5e", **coins):
        self.gm, self.system, self.id, self.now = gm, system, "keep", 0
        names = [name for name in WORTH if name != "ep" or system == "dnd5e"]
        self.sheets = {actor: Sheet(dict.fromkeys(names, 0) | held) for actor, held in coins.items()}
        self.plays = dict(zip(("Mira", "Bram"), coins, strict=False))
        self.rates = {name: 100 / WORTH[name] for name in names}
        self.notes = []

    def __getitem__(self, actor):
        return self.sheets[actor]

    def reading(self):
        users = tuple(WorldUser(f"foundry:{user}", user, actor, actor=actor) for user, actor in self.plays.items())
        actors = {
            name: Actor(name, {**sheet.coins}, sheet.mark, sheet.is_half_done, {**sheet.bonuses}, {**sheet.passives})
            for name, sheet in self.sheets.items()
        }
        return World(self.id, self.system, users, actors, self.rates, is_atomic=self.system != "pf2e")

    def report(self, world):
        self.now += 1
        result = self.gm.hub.app.handle(Request(ActorSheetsRead(world, may_write=True), self.now))
        assert result.ok, result.refusal
        self.notes += result.notes
        return next(effect.changes for effect in result.effects if isinstance(effect, WriteActorSheets))

    def read(self):
        """Gives the changes that are asked for, without making them."""
        return self.report(self.reading())

    def unlink(self):
        self.report(None)

    def write(self, change):
        """Yields before each write, and after the last."""
        sheet = self.sheets[change.actor]
        if sheet.mark != change.follows or any(sheet.coins[name] != count for name, count in change.before.items()):
            return
        if self.system != "pf2e":
            sheet.coins |= change.after
            sheet.mark = change.mark
        else:
            [(name, count)] = change.after.items()
            sheet.mark, sheet.is_half_done = change.mark, True
            yield
            if sheet.coins[name] != change.before[name]:
                return
            sheet.coins[name] = count
            yield
            sheet.is_half_done = False
        yield

    def work(self):
        """Yields at each point at which a page can be reloaded, or gm-tools killed, until nothing is left to write."""
        while changes := self.read():
            yield
            for change in changes:
                yield from self.write(change)

    def settle(self):
        for count, _ in enumerate(self.work()):
            assert count < 100, "The changes never end."

    def turn_on(self):
        self.read()
        self.gm("/sheets on", "/sheets yes")
        self.settle()
        return self

    def say(self, name, line):
        present = {f"foundry:{user}": User(f"foundry:{user}", user, actor) for user, actor in self.plays.items()}
        return self.gm.run(line, present[f"foundry:{name}"], present)
