"""The table component in Chromium, as a player uses it."""

import pytest
from foundry.stand_in.night import BROWSER
from playwright.sync_api import expect, sync_playwright
from table.stage import GM, SCREEN, WALL, WINDOW, Stage, player

from gm_tools.app.requests import Reached

pytestmark = [pytest.mark.end_to_end, pytest.mark.skipif(not BROWSER, reason="needs Chromium")]
MIRA = player("Mira")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"])


@pytest.fixture
def sit(browser, gm):
    gm.hub.answer(Reached("web", 0))
    gm("/purse Mira 100", "/purse Bram 100")
    stages = []

    def opened(user, *size, **options):
        stages.append(Stage(browser, gm, user, *size, **options))
        return stages[-1]

    yield opened
    for stage in stages:
        stage.page.close()
        assert not stage.errors


def enter(stage, words):
    """Tabs to what has these words, and presses it."""
    for _ in range(30):
        if stage.root.locator("button:focus", has_text=words).count():
            stage.page.keyboard.press("Enter")
            return stage.settle()
        stage.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {words}")


def test_a_round_is_won_by_keyboard_and_told_once(gm, sit):
    gm("/play vine-one", "/rig Mira 5 5 10", "/rig Bram 9 9")
    mira = sit(MIRA)
    enter(mira, "10 gp")
    gm("/bet Bram 10", "/deal")
    mira.refresh()
    expect(mira.root.locator(".prompt")).to_be_focused()
    enter(mira, "Hit")
    enter(mira, "Stand")
    gm("stand")
    mira.refresh()
    mira.refresh()
    assert mira.sent == ["bet 10 gp", "hit", "stand"]
    expect(mira.root.locator(".me .money")).to_have_text("110 gp")
    assert mira.root.get_by_role("log").text_content().count("You won 10 gp!") == 1
    enter(mira, "Rules")
    expect(mira.root.locator(".panel")).to_contain_text("Over 21")
    mira.page.keyboard.press("Escape")
    expect(mira.root.get_by_role("button", name="Rules")).to_be_focused()


def test_what_is_typed_outlasts_new_views_and_a_refusal(gm, sit):
    gm("/play dicejack")
    mira = sit(MIRA)
    amount = mira.root.get_by_role("textbox")
    amount.press_sequentially("70")
    gm("/bet Bram 5")
    mira.refresh()
    mira.page.keyboard.type("0\n")
    expect(mira.root.locator(".notice")).to_be_visible()
    expect(amount).to_have_value("700")
    mira.page.keyboard.press("Backspace")
    mira.page.keyboard.press("Enter")
    expect(mira.root.locator(".me .money")).to_have_text("30 gp")


def test_a_double_click_or_tap_acts_once_and_only_new_dice_tumble(gm, sit):
    gm("/rig Mira 2 2 2 2 2 2", "/rig Bram 9 9", "/play vine-one Mira, Bram 5")
    mira = sit(MIRA, has_touch=True)
    # With an answer at once, only the count and the timing of the presses can stop the second.
    mira.page.evaluate("() => { answer = () => table.notice({kind: 'whisper', lines: []}) }")
    hit = mira.root.locator("[data-line=hit]")
    hit.dblclick()
    hit.evaluate("""hit => [1, 2].forEach(() => {
      hit.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
      hit.dispatchEvent(new PointerEvent("click", { detail: 1, bubbles: true }));
    })""")
    assert mira.sent == ["hit", "hit"]
    mira.page.evaluate("() => { window.moved = []; Element.prototype.animate = function () { moved.push(this) } }")
    gm("hit")
    mira.refresh()
    mira.refresh()
    assert mira.page.evaluate("moved.filter(each => each.matches('.seat .die')).length") == 1
    mira.page.evaluate("moved.length = 0")
    gm("/reroll Mira")
    mira.refresh()
    assert mira.root.locator(".me .die").all_text_contents() == ["2", "2", "2"]
    assert mira.page.evaluate("moved.filter(each => each.matches('.seat .die')).length") == 1


def test_a_phone_shows_secret_dice_and_offers_only_higher_bids(gm, sit):
    gm("/rig Mira 2 3 4 5 6", "/play liars-dice Bram, Mira 5", "bid 9 5")
    mira = sit(MIRA, reduced_motion="reduce")
    expect(mira.root.get_by_role("img", name="hidden d6")).to_have_count(5)
    for each in mira.root.locator(".dock :is(.die, .money, button)").all():
        expect(each).to_be_in_viewport(ratio=1)
    mira.press("Bid", 9)
    expect(mira.root.locator("[data-pick]")).to_have_count(1)
    mira.press("Bid", 10, 2)
    assert mira.sent == ["bid 10 2"]


def test_names_stay_text_and_forty_seats_fit_a_shared_screen(gm, sit):
    names = ["<img src=x>", "W" * 40, "$& {}", *(f"Guest {a}{b}" for a in "BCDFGHJ" for b in "aeiou")]
    gm("/play dicejack rolls=auto", *(f'/bet "{name}" 5' for name in names), "/bet Mira, Bram 5", "/deal")
    gm("/say <b>hush</b>")
    screen = sit(SCREEN, WALL, reduced_motion="reduce")
    assert {*names} < {*screen.root.locator(".seat .name").all_text_contents()}
    expect(screen.root.locator(".story")).to_contain_text("<b>hush</b>")
    expect(screen.root.locator("img, .story b, button")).to_have_count(0)
    expect(screen.root.locator(".felt")).to_be_in_viewport(ratio=0.99)


def test_the_gm_opens_and_deals_a_game_without_a_command(gm, sit):
    gm("/npc Sable sharp 500")
    page = sit(GM, WINDOW, reduced_motion="reduce")
    page.press("Bones")
    page.press("Bet", "Mira", "5 gp")
    page.press("Seat an NPC", "Sable")
    page.press("Deal")
    assert page.sent == ["play bones", 'bet "Mira" 5 gp', 'bet "Sable"', "deal"]
    expect(page.root).to_have_attribute("data-round", "1")
