"""The module reads and writes actors, on stand-ins for dnd5e, pf2e and a system that it does not know."""

import math
from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.end_to_end

NO_COINS = dict.fromkeys(("pp", "gp", "ep", "sp", "cp"), 0)
# The three seconds that a page gives another to finish a change last until the test ends them.
HOLD_GRACE = """() => {
  const wait = setTimeout;
  window.setTimeout = (act, ms) => (ms === 3000 ? (window.endGrace = act) : wait(act, ms));
}"""


@pytest.fixture
def open_world(chromium, tmp_path):
    """Mira plays Brenna and Bram plays Osk. Only the GM has a page, since a player's has no part in this."""
    from foundry.stand_in.night import Night

    @contextmanager
    def opened(system, generation, brenna, osk):
        cast = ("Mira", "Brenna", brenna), ("Bram", "Osk", osk)
        with Night(chromium, tmp_path, generation, players=(), system=system, cast=cast) as night:
            night.pair()
            yield night

    return opened


def turn_on(night):
    night.await_true(lambda: "Brenna's sheet" in "".join(night.hub.submit("/sheets on").notes))
    shown = night.gm.say("/sheets on")
    night.gm.say("/sheets yes")
    return shown


def await_purse(night, name, said):
    night.await_true(lambda: said in night.hub.submit(f"/purse {name}").notes[-1])


def test_dnd5e_gets_each_result_once_through_two_tabs_a_kill_and_an_undo(open_world):
    skills = {"skills": {"slt": {"total": 7, "passive": 17}}, "abilities": {"str": {"mod": -1}}}
    brenna = {"system": {"currency": NO_COINS | {"pp": 1, "cp": 30}, **skills}}
    with open_world("dnd5e", 14, brenna, {"system": {"currency": NO_COINS | {"gp": 9}}}) as night:
        world, second = night.world, night.open_tab("Gamemaster")

        def await_coins(name, **coins):
            night.await_true(lambda: world.actors[name]["system"]["currency"] == NO_COINS | coins)

        assert "Mira: Brenna's sheet holds 10 gp 3 sp." in turn_on(night)
        assert "sleight +7, strength -1" in night.prompt("/skill Mira").notes[0]
        night.prompt("/play stakes Mira, Bram 2gp 5sp", "/winner Bram")
        await_coins("Brenna", gp=7, sp=5, cp=30)
        await_coins("Osk", gp=11, sp=5)

        world.update_actor("Osk", {"system.currency.gp": 4})
        await_purse(night, "Bram", "4 gp 5 sp")
        night.stop_prompt()
        night.start_prompt()
        night.prompt("/undo 2")
        night.gm.close()
        night.gm = second
        night.pair()
        await_coins("Brenna", gp=9, sp=10, cp=30)
        await_coins("Osk", gp=2)
        assert world.actor_writes == 4


@pytest.mark.parametrize(("generation", "writes_that_land"), [(13, 1), (14, 2)])
def test_pf2e_has_the_next_tab_finish_a_change_that_was_cut_off(open_world, generation, writes_that_land):
    brenna = {"items": {"pp": 1}, "skills": {"thievery": {"mod": 9}}, "perception": {"mod": 6}}
    with open_world("pf2e", generation, brenna, {"items": {"gp": 9}}) as night:
        world, second = night.world, night.open_tab("Gamemaster")
        second.await_link()
        second.page.evaluate(HOLD_GRACE)
        turn_on(night)
        assert "sleight +9, insight +6" in night.prompt("/skill Mira").notes[0]
        world.actor_writes_left = writes_that_land
        night.prompt("/give Mira House 2gp 5sp")
        night.await_true(lambda: world.actor_writes_left < 0)
        assert world.actors["Brenna"]["flags"]["gm-tools"]["isHalfDone"]
        world.actor_writes_left = math.inf
        night.gm.close()
        second.page.wait_for_function("!!window.endGrace", polling=10)
        night.settle()
        assert world.actor_writes == writes_that_land
        second.page.evaluate("endGrace()")
        night.await_true(lambda: world.actors["Brenna"]["items"] == {"pp": 0, "gp": 7, "sp": 5})
        await_purse(night, "Mira", "7 gp 5 sp")


def test_another_system_names_its_field_and_a_player_must_own_the_actor(open_world):
    sources = ({"system": {"details": {"currency": held}}} for held in (12.5, "40"))
    with open_world("swade", 13, *sources) as night:
        world = night.world
        night.prompt("/set currency dollar/dollars=1")
        night.await_true(lambda: "name the field" in night.hub.submit("/sheets on").refusal.message)
        world.update_actor("Osk", {"owners": []})
        night.gm.page.evaluate("game.settings.set('gm-tools', 'coins', ' details.currency')")
        assert "Bram has no character of their own" in turn_on(night)

        world.actor_writes_left = 0
        night.prompt("/give House Mira 5")
        night.gm.await_shown("Foundry did not change Brenna's coins")
        world.actor_writes_left = math.inf
        night.gm.load()
        night.await_true(lambda: world.actors["Brenna"]["system"]["details"]["currency"] == 17.5)
