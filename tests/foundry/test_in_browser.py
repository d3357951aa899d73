"""The window, the cards and Foundry's own dice, in Chromium on the stand-in for Foundry, against the real hub."""

import json

import pytest

from gm_tools.hosts.live import feed

WINDS = ("/rig 3 5 10 11 7 9", "/play winds of fate Mira, Bram 5")
BLACKJACK = ("/rig 10H 5S 10C 7D 4H", "/play blackjack gamble=off Mira 5")

pytestmark = pytest.mark.end_to_end


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def rolls_on(card):
    dice = [term for roll in map(json.loads, card["rolls"]) for term in roll["terms"] if term["class"] == "Die"]
    assert all(die["number"] == len(die["results"]) for die in dice)
    return [(die["faces"], one["result"], one["active"]) for die in dice for one in die["results"]]


@pytest.mark.parametrize("night", [12, 13, 14], ids="v{}".format, indirect=True)
def test_a_newcomer_finds_the_table_learns_the_rules_bets_and_sees_the_win(night):
    gm, mira, bram = night.tabs
    night.prompt("/purse Mira 40")
    gm.say("/play homunculus")
    expect(mira.launcher).to_contain_text("Bets are open")
    assert mira.page.locator("#sidebar").is_visible() == (night.world.generation == 12)
    mira.page.locator(".gm-tools-opener:visible").click()
    for text in ("How to play", "pays x4", "40 gp"):
        expect(mira.table.root).to_contain_text(text)
    mira.click("The Sirens", "5 gp")
    night.prompt("/rig 2 2 2")
    gm.say("/deal")
    expect(mira.table.root).to_contain_text("+15 gp")
    assert (night.net("Mira"), len(night.cards), bram.window.count()) == (15, 1, 0)
    assert bram.page.locator("#chat-log .gm-tools-part").count() == 3


@pytest.mark.parametrize("night", [13, 14], ids="v{}".format, indirect=True)
def test_a_command_arrives_as_it_was_typed_in_either_chat_box(night):
    night.prompt("/rig 1 5 6")
    said = night["Mira"].say("/TV  roll 3d6cs<4 # <b>ale</b> &amp; pie").replace("\u2060", "")
    assert "3d6cs<4" in said and "<b>ale</b> &amp; pie" in said


def test_the_window_opens_at_the_deal_and_comes_back_at_ones_turn(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    expect(mira.table.root).to_have_attribute("data-my-turn", "true")
    expect(bram.table.root).to_have_attribute("data-my-turn", "false")
    assert gm.window.count() == 0
    for tab in (mira, bram):
        tab.window.get_by_label("Close Window").click()
    for number in range(8):
        gm.page.evaluate("content => ChatMessage.create({content}).then(() => {})", f"Talk {number}")
    night.prompt("/buyin Dara 5")
    assert (mira.window.count(), bram.window.count()) == (0, 0)
    expect(mira.launcher).to_contain_text("Your turn")
    mira.say("/raise 2")
    expect(bram.table.root).to_have_attribute("data-my-turn", "true")
    assert mira.window.count() == 0
    bram.window.locator(".window-title").dblclick()
    bram.say("/raise 2")
    mira.click("Raise", "1 gp")
    expect(bram.table.root).to_be_in_viewport(ratio=0.9)


def test_the_gms_window_opens_for_a_request_to_cheat(night):
    gm, mira, bram = night.tabs
    night.prompt("/house all cheating=ask", *WINDS)
    mira.say("/cheat 12")
    expect(gm.table.root).to_contain_text("Allow")
    assert "Allow" not in mira.traffic + bram.traffic


def test_a_raise_is_the_amount_that_was_tapped_and_only_what_can_work_is_offered(night):
    gm, mira, bram = night.tabs
    night.prompt("/play homunculus Mira 7 low", "/play winds of fate")
    assert mira.actions == ["Bet"]
    mira.click("Bet", "5 gp")
    assert "Deal" not in gm.actions
    bram.say("/bet 2")
    assert "Deal" not in gm.actions
    bram.click("Join (5 gp)")
    gm.click("Deal")
    assert "2 gp" in mira.click("Raise", "2 gp")
    assert "Call (2 gp)" in bram.actions


def test_an_undone_ending_is_marked_on_its_card(night):
    bram = night["Bram"]
    night.prompt(*BLACKJACK, "hit", "stand", "/buyin Dara 5", "/undo 2")
    undone = bram.page.locator("#chat-log [data-undone]").all_text_contents()
    assert [text.startswith("Undone") for text in undone] == [True, True]
    assert ("profit" in undone[0], "Dara" in undone[1]) == (True, True)
    assert "profit" not in "".join(bram.page.locator("#chat-log .gm-tools-part:not([data-undone])").all_text_contents())


def test_answers_are_seen_with_the_window_closed_and_by_nobody_else(night):
    _, mira, bram = night.tabs
    night.prompt("/play swind")
    assert "Only the GM" in mira.say("/tavern rig 6")
    expect(mira.page.locator(".notification.warn")).to_contain_text("Only the GM")
    assert mira.window.count() == 0
    assert "Dicejack" in mira.say("/rules dicejack")
    expect(mira.window.locator(".notice[data-kind=whisper]")).to_be_visible()
    assert not any(text in bram.traffic for text in ("Dicejack", "Only the GM"))


def test_a_typed_command_clears_the_earlier_answers_and_a_repeated_refusal_is_shown_anew(night):
    mira = night["Mira"]
    mira.say("/rules dicejack")
    for _ in range(4):
        assert "Only the GM" in mira.say("/tavern rig 6")
        assert mira.window.locator(".notice").count() == 1


def test_a_detached_chat_has_no_moves_and_a_detached_window_plays(night):
    mira = night["Mira"]
    night.prompt(*BLACKJACK)
    mira.table.root.wait_for()
    with mira.page.expect_popup() as opened:
        mira.page.evaluate("standIn.detach(window.away = document.querySelector('#gm-tools-window'))")
    table = type(mira.table)(opened.value)
    table.press("Hit")
    table.press("Stand")
    night.settle()
    assert night.net("Mira") == 5
    mira.page.evaluate("document.body.append(away)")
    opened.value.close()
    mira.launcher.click()
    mira.page.click("#sidebar-toggle")
    with mira.page.expect_popup() as opened:
        mira.page.evaluate("standIn.detach(window.away = document.querySelector('#sidebar'))")
    assert opened.value.locator("button").all_text_contents() == ["Open the table"]
    opened.value.locator("button").click()
    expect(mira.table.root).to_be_visible()
    mira.page.evaluate("document.body.append(away), away.classList.add('collapsed')")
    opened.value.close()


def test_other_modules_keep_their_commands_in_14(night):
    gm = night.gm
    assert [gm.say(line) for line in ("/help", "/stats", "/give Mira 5")] == [
        "Another module's help",
        "Another module's stats",
        "Another module gives Mira 5",
    ]
    assert "No round has been finished" in gm.say("/tavern stats")
    assert "Swind" in gm.say("/play swind")


def test_nothing_shows_a_result_until_dice_so_nice_has_landed(night):
    mira = night["Mira"]
    night.prompt("/play homunculus", "/bet Mira 2 sirens", "/rig 2 2 2")
    mira.open()
    for tab in night.tabs:
        tab.page.evaluate("void (game.dice3d = standIn.diceSoNice.dice3d)")

    def assert_held_back(faces, result):
        mira.page.wait_for_function("() => standIn.diceSoNice.thrown.length", polling=10)
        night.await_sent(mira, result)
        assert result not in mira.table.root.text_content()
        assert "profit" not in night.cards[-1]["content"]
        for tab in night.tabs:
            assert tab.page.evaluate("standIn.diceSoNice.land(), standIn.diceSoNice.thrown.splice(0)") == [faces]
        expect(mira.table.root).to_contain_text(result)
        night.settle()
        assert "profit" in night.cards[-1]["content"]

    night.hub.submit("/deal")
    assert_held_back([2, 2, 2], "+6 gp")
    night.prompt("/play swind rolls=manual", "/bet Mira 10", "/deal")
    mira.page.evaluate("standIn.loaded.push(3, 4)")
    mira.type("/r 2d6")
    assert_held_back([3, 4], "+15 gp")


def test_only_a_players_own_plain_public_roll_counts_and_they_are_told_of_the_others(night):
    _, mira, bram = night.tabs
    night.prompt("/play swind rolls=manual", "/bet Mira 10", "/deal")
    assert bram.roll("/r 2d6", 1, 1) == "2d6 = 2"
    refused = {"/gmr 2d6": "in public", "/r 2d6+1": "not plain", "/br 2d6": "in public", "/r 2d6kh": "not plain"}
    refused |= {"/sr 2d6": "in public", "/r 2d6min6": "not plain", "/r 2d8": "Not awaited"}
    for line, why in (refused | {"/r 2d6 # perception": "a comment"}).items():
        mira.page.evaluate("standIn.shown.length = 0")
        mira.roll(line, 1, 1)
        mira.await_shown(why)
    mira.roll("/r 2d6", 3, 4)
    mira.await_shown("profit")
    assert (night.net("Mira"), bram.messages("notice")) == (15, [])
    assert mira.messages("dice") == [], "Foundry has shown these dice already"
    night.prompt(*WINDS)
    bram.roll("/r 1d12", 12)
    bram.await_shown("That roll did not count, as it is Mira's turn")


def test_the_dice_on_a_card_are_roll_data_and_never_count_as_the_gms(night):
    night.prompt("/rig 1 5 3 6 8", "/roll 4d6kh3+1d8")
    assert rolls_on(night.cards[-1]) == [(6, 1, False), (6, 5, True), (6, 3, True), (6, 6, True), (8, 8, True)]
    roll = json.loads(night.cards[-1]["rolls"][0])
    assert (roll["formula"], roll["total"]) == ("4d6 + 1d8", 22)
    night.prompt("/play homunculus rolls=manual", "/bet Mira 2 sirens", "/deal")
    night["Bram"].say("/tavern roll 3d6")
    assert (night.cards[-1]["author"], len(rolls_on(night.cards[-1]))) == (night.gm.user, 3)
    assert "Roll 3d6 for House" in night.gm.actions
    night.gm.roll("/r 3d6", 2, 2, 2)
    night.gm.await_shown("profit")
    assert night.net("Mira") == 6


def test_the_pages_find_a_restarted_prompt_and_outlast_a_cleared_chat(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS, "check", "check")
    night.stop_prompt()
    mira.await_link(False)
    expect(mira.window.locator(".trouble")).to_contain_text("not linked")
    assert "not linked" in mira.say("/fold")
    mira.roll("/r 1d12", 4)
    mira.await_shown("That roll did not count. The table is not linked")
    night.start_prompt()
    night.hub.sources.reopen_link()
    mira.await_link()
    assert (mira.secret_dice, len(night.cards)) == (["10", "11", "3"], 1)
    gm.page.evaluate("standIn.request('flush')")
    mira.click("Check")
    bram.click("Check")
    assert (night.net("Mira"), len(night.cards)) == (5, 1)


def test_a_timed_deal_and_moves_made_while_the_gms_page_is_away_are_posted_when_it_is_back(night):
    mira = night["Mira"]
    night.prompt("/play blackjack gamble=off wait=1", BLACKJACK[0])
    mira.say("/bet 5")
    night.gm.leave()
    night.await_true(lambda: night.hub.app.table.dealer.in_round)
    night.prompt("hit")
    night.gm.load()
    mira.await_shown("4♥")
    assert all(card in night.cards[0]["content"] for card in ("10♥", "5♠", "4♥"))
    assert (len(night.cards), mira.actions[:2]) == (1, ["Hit", "Stand"])


def test_an_ending_that_is_held_back_is_posted_as_the_prompt_closes(night, monkeypatch):
    mira = night["Mira"]
    monkeypatch.setattr(feed, "SCENE_SECONDS", 600)
    night.hub.submit("/play fight Mira, Bram, Cole 5")
    expect(mira.table.root).to_contain_text("Wait for it")
    assert "profit" not in mira.traffic
    night.stop_prompt()
    mira.await_shown("profit")
    monkeypatch.setattr(feed, "SCENE_SECONDS", 0.01)
    night.start_prompt()
    night.hub.sources.reopen_link()
    mira.await_link()
    night.settle()
    assert [card["content"].count("profit") for card in night.cards] == [1]


def test_portraits_are_the_characters_or_else_the_users(night):
    gm, mira, bram = night.tabs
    pictures = {name: f"data:image/gif;name={name}," for name in ("mira", "bram", "sable", "spy")}
    night.world.update_user(mira.user, character={"name": "Mira", "img": pictures["mira"]}, avatar=pictures["bram"])
    night.world.update_user(bram.user, character={"name": "Bram", "img": "icons/svg/mystery-man.svg"})
    night.world.update_user(bram.user, avatar=pictures["bram"])
    actors = [{"name": name, "img": pictures[name.lower()], "visible": name == "Sable"} for name in ("Sable", "Spy")]
    gm.page.evaluate("actors => game.actors.contents.push(...actors)", actors)
    night.prompt("/play winds of fate Mira, Bram, Sable, Spy 5")
    drawn = gm.open().root.inner_html()
    assert [drawn.count(picture) > 0 for picture in pictures.values()] == [True, True, True, False]


def test_hotbar_macros_are_added_once_and_play(night):
    gm, mira, _ = night.tabs
    for tab in (gm, mira):
        assert "On your hotbar" in tab.say("/tavern macros")
    mira.type("/tavern macros")
    night.prompt("/play blackjack gamble=off", BLACKJACK[0], "/bet Mira 5")
    gm.hotbar("Deal")
    mira.hotbar("Hit")
    mira.hotbar("Stand")
    assert night.net("Mira") == 5
    names = mira.page.locator("#hotbar button").all_text_contents()
    assert len(names) == len(set(names))
    assert "Deal" not in names
