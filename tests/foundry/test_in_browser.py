"""The module in Chromium, on the stand-in for Foundry, against the real desk."""

import json
import re

import pytest

from gm_tools.commands.reply import Reply
from gm_tools.foundry import pairing
from gm_tools.terminal.json_replies import as_json

WINDS = ("/rig 3 5 10 11 7 9", "/play winds of fate Mira, Bram 5")
# What does not pass through the chat box or the render hook is the same in each version.
in_one_version = pytest.mark.parametrize("unpaired", [14], ids=["v14"], indirect=True)
EMIT = """([message, extra]) => game.socket.emit("module.gm-tools", {page: "other", message, ...extra})"""


def net(night, name):
    """In gp, from the prompt's side."""
    with night.desk.lock:
        return as_json(Reply(""), night.desk.session.table)["net"][name] / 100


def rolls_on(card):
    dice = [term for roll in map(json.loads, card["rolls"]) for term in roll["terms"] if term["class"] == "Die"]
    assert all(die["number"] == len(die["results"]) for die in dice)
    return [(die["faces"], one["result"], one["active"]) for die in dice for one in die["results"]]


def frames_to(tab):
    return [json.loads(frame) for frame in tab.night.world.sent[tab.user]]


def views_of(tab):
    messages = [frame["data"]["message"] for frame in frames_to(tab) if frame["type"] == "emit"]
    return [message["view"] for message in messages if message["type"] == "view"]


def secret_dice(tab):
    tab.secrets.first.wait_for()
    return tab.secrets.locator(".gm-tools-as-die").all_text_contents()


def test_pairing_takes_the_right_code_once_and_keeps_it_in_the_gms_browser(unpaired):
    night, gm, mira = unpaired, unpaired.gm, unpaired["Mira"]
    line = night.open_link()
    code, port = line.split()[2:]
    assert "not linked" in mira.say("/bet 5")
    assert "Only a GM" in mira.say(line)
    assert "did not accept" in gm.say(f"/tavern pair AAAA-AAAA-AAAA {port}")
    assert "Linked" in gm.say(line.lower() + " ")
    mira.await_link()
    assert night.desk.sources["foundry"].is_linked
    gm.load()
    gm.await_link()
    assert "Dicejack" in gm.say("/play dicejack")
    on_the_server = json.dumps([night.world.heard, night.world.sent, night.world.settings, night.world.documents])
    assert code == pairing.load().code
    assert code.replace("-", "") not in on_the_server.upper().replace("-", "")
    assert all(url.startswith(night.world.url.replace("http", "ws")) for url in mira.sockets)


def test_winds_of_fate_by_typing_keeps_each_players_dice_from_the_other(night):
    gm, mira, bram = night.tabs
    gm.say(WINDS[0])
    gm.say("/play winds of fate")
    mira.say("/bet 5gp")
    bram.say("/TV bet  5")
    gm.say("/deal")
    assert rolls_on(night.cards[-1]) == [(12, 3, True), (12, 5, True)]
    mira.say("/raise 2")
    bram.say("/call")
    assert secret_dice(mira) == ["10", "11", "3"]
    assert secret_dice(bram) == ["7", "9", "5"]
    mira.load()
    assert secret_dice(mira) == ["10", "11", "3"]
    bram.say("/table")
    mira.say("/tavern check")

    for tab, hidden, total in ((bram, "10|11", 24), (mira, "7|9", 21)):
        assert not re.search(rf'"({hidden})"|>({hidden})<|result\W+({hidden})\b|total {total}', tab.traffic)
    assert '"11"' in mira.traffic
    assert gm.secrets.count() == 0

    assert "returns 14 gp" in bram.say("/tavern check")
    assert re.search(">10<.*>11<", bram.traffic)
    assert (net(night, "Mira"), net(night, "Bram")) == (7, -7)
    assert not any(reply.copy for reply in night.replies)


@pytest.mark.parametrize("unpaired", [12, 13, 14], ids="v{}".format, indirect=True)
def test_blackjack_by_buttons_offers_each_their_own_options(night):
    gm, mira, bram = night.tabs
    night.prompt("/play blackjack wait=600", "/rig 10H 5S 9D 9C 10C 7D 4H 2S")
    assert (mira.buttons, gm.buttons) == (["Bet"], [])
    mira.click("Bet", "5")
    bram.click("Bet", "2gp")
    gm.click("Deal")
    assert (mira.buttons, bram.buttons, gm.buttons) == (["Hit", "Stand"], [], ["Hit", "Stand"])
    assert "19" in mira.click("Hit")
    mira.click("Stand")
    assert (mira.buttons, bram.buttons) == ([], ["Hit", "Stand", "Split (2 gp)"])
    gm.click("Stand")
    mira.click("Take")
    bram.click("Black")
    bram.click("Take")
    assert (net(night, "Mira"), net(night, "Bram")) == (5, 4)
    assert mira.page.locator(".gm-tools-as-red-card").first.text_content() == "10♥"


@in_one_version
def test_winds_of_fate_by_buttons_and_blackjack_by_typing(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    mira.click("Raise", "2")
    bram.click("Call (2 gp)")
    mira.click("Fold")
    assert (net(night, "Mira"), net(night, "Bram")) == (-7, 7)
    assert not re.search('"11"|>11<', bram.traffic)
    night.prompt("/play blackjack wait=600", "/rig 10H 5S 10C 7D 4H")
    mira.say("/bet 10")
    gm.say("/deal")
    for line in ("/hit", "/stand", "/take"):
        mira.say(line)
    assert net(night, "Mira") == 3


def test_only_a_players_own_plain_public_roll_counts(night):
    _, mira, bram = night.tabs
    night.prompt("/play swind rolls=manual", "/bet Mira 10", "/deal")
    cards = len(night.cards)
    bram.page.evaluate("standIn.loaded.push(1, 1)")
    bram.say("/r 2d6")
    for line in ("/gmr 2d6", "/br 2d6", "/sr 2d6", "/r 2d6+1", "/r 2d6min6", "/r 2d6kh", "/r 2d8"):
        mira.page.evaluate("standIn.loaded.push(1, 1)")
        mira.say(line)
    mira.page.evaluate("standIn.loaded.push(3, 4)")
    mira.type("/r 2d6")
    night.await_cards(cards + 1)
    assert mira.page.locator(".gm-tools-card").last.locator(".gm-tools-as-die").all_text_contents() == ["3", "4"]
    assert rolls_on(night.cards[-1]) == [], "Foundry has shown these dice already"
    assert net(night, "Mira") == 15


@in_one_version
def test_the_dice_on_a_card_are_roll_data_and_never_count_as_the_gms(night):
    night.prompt("/rig 1 5 3 6 8", "/roll 4d6kh3+1d8")
    assert rolls_on(night.cards[-1]) == [(6, 1, False), (6, 5, True), (6, 3, True), (6, 6, True), (8, 8, True)]
    roll = json.loads(night.cards[-1]["rolls"][0])
    assert (roll["formula"], roll["total"]) == ("4d6 + 1d8", 22)
    night.prompt("/play homunculus rolls=manual", "/bet Mira 2 sirens", "/deal")
    night["Bram"].say("/tavern roll 3d6")
    assert (night.cards[-1]["author"], len(rolls_on(night.cards[-1]))) == (night.gm.user, 3)
    night.gm.say("/table")
    assert night.gm.buttons == ["Roll 3d6 for House"]
    night.gm.page.evaluate("standIn.loaded.push(2, 2, 2)")
    cards = len(night.cards)
    night.gm.type("/r 3d6")
    night.await_cards(cards + 1)
    assert net(night, "Mira") == 6


def test_notes_and_refusals_reach_one_user_and_foundrys_commands_still_work(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    assert "tonight" in gm.say("/ledger")
    assert "10" in gm.say("/tavern gmroll 1d1+9 ambush")
    assert not re.search("tonight|ambush", mira.traffic + json.dumps(night.world.documents))
    refusal = bram.say("/fold")
    assert "Mira" in refusal
    assert bram.page.locator(".gm-tools-notice[data-kind=refusal]").count() == 1
    assert refusal not in "\n".join([*mira.shown, *gm.shown, mira.traffic])
    assert mira.say("/check dex") == "The system asks for a check: dex"
    assert mira.say("/r 1d1+2") == "1d1+2 = 3"
    assert mira.say("/w Bram psst") == bram.shown[-1] == "psst"
    assert mira.say("fold") == "fold"
    assert mira.say("/ledgre") == "/ledgre is not a valid chat message command."
    assert mira.buttons == ["Check", "Raise", "Fold"]


@in_one_version
def test_a_player_can_act_for_nobody_else(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    cards, view = len(night.cards), views_of(mira)[-1]
    night.world.update_user(bram.user, character={"name": "Mira"})
    for line in ("/fold", "/fold Mira", "/tavern Mira: fold", "/tavern abort", "/tavern purse Bram 900", "/tv 6 6"):
        bram.say(line)
    for number, (line, other) in enumerate([("fold", mira.user), ("abort", gm.user)]):
        claims = {"user": other, "sender": other, "senderId": other, "isGm": True}
        message = {"type": "input", "id": f"forged{number}", "link": view["link"], "line": line, "request": ""}
        bram.answer_to(lambda sent=[message | claims, claims]: bram.page.evaluate(EMIT, sent))
    with pytest.raises(Exception, match="lacks permission"):
        bram.page.evaluate("author => ChatMessage.create({author, content: '/fold'})", mira.user)
    assert len(night.cards) == cards

    bait = {"label": "Bait", "line": "fold", "request": "", "asks": []}
    for message in (
        {"type": "view", "view": view | {"buttons": [bait]}},
        {"type": "notice", "notice": {"kind": "note", "lines": [[["Bait", "text"]]]}},
        {"type": "unlinked"},
        {"type": "ask", "user": mira.user},
    ):
        bram.page.evaluate(EMIT, [message, {"sender": gm.user}])
    look_alike = {"content": '<div class="gm-tools-card">Mira folds.</div>', "flags": {"gm-tools": {"post": "1"}}}
    bram.answer_to(lambda: bram.page.evaluate("async data => void await ChatMessage.create(data)", look_alike))
    assert mira.buttons == ["Check", "Raise", "Fold"]
    assert "Bait" not in mira.page.content()
    assert mira.page.locator(".gm-tools-card").last.locator("button").count() == 0
    assert not any(view["buttons"] for view in views_of(bram))


@in_one_version
def test_two_gm_tabs_post_once_and_the_second_takes_over(night):
    first, mira, _ = night.tabs
    night.prompt("/play swind rolls=manual")
    second = night.open_tab("Gamemaster")
    second.page.get_by_text("Linked to gm-tools.", exact=True).wait_for()
    mira.say("/bet 10")
    second.say("/deal")
    mira.page.evaluate("standIn.loaded.push(3)")
    mira.say("/r 1d6")
    assert "tonight" in second.say("/ledger")
    assert second.buttons == ["Roll 1d6 for Mira"]
    assert len({card["content"] for card in night.cards}) == len(night.cards)
    first.close()
    night.prompt("4")
    assert net(night, "Mira") == 15
    assert "1 gp" in mira.say("/bet 1")
    assert len({card["content"] for card in night.cards}) == len(night.cards)


@in_one_version
def test_a_double_click_or_a_stale_button_acts_once(night):
    mira = night["Mira"]
    night.prompt("/rig 2H 3S 10C 7D 2C 2D 4S", "/play blackjack Mira 5")
    cards = len(night.cards)
    mira.answer_to(mira.button("Hit").dblclick)
    stale = mira.button("Hit").element_handle()
    mira.answer_to(lambda: stale.evaluate("button => { button.click(); button.click(); }"))
    mira.page.get_by_text("out of date").wait_for()
    night.await_cards(cards + 2)
    assert len(night.cards) == cards + 2
    night.prompt("/undo")
    assert "out of date" in mira.answer_to(lambda: stale.evaluate("button => button.click()"))
    assert "2♥ 3♠ 2♣" in mira.say("/table")
    assert "2♦" not in mira.shown[-1]


@in_one_version
def test_the_pages_find_a_restarted_prompt_and_outlast_a_cleared_chat(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS, "check", "check")
    cards = len(night.cards)
    night.stop_prompt()
    mira.await_link(False)
    assert mira.buttons == []
    assert "not linked" in mira.say("/fold")
    night.start_prompt()
    night.desk.reopen_link()
    mira.await_link()
    assert secret_dice(mira) == ["10", "11", "3"]
    assert len(night.cards) == cards
    gm.page.evaluate("standIn.request('flush')")
    mira.page.locator(".gm-tools-dock .gm-tools-secret").wait_for()
    mira.click("Check")
    bram.click("Check")
    assert net(night, "Mira") == 5


def test_names_and_comments_stay_text(night):
    mira = night["Mira"]
    assert mira.say("[[1d6]] @UUID[x]") == "[[1d6]] @UUID[x]"
    assert mira.page.locator(".enriched").count() == 2, "the stand-in enriches what is not defused"
    night.prompt("/play swind rolls=manual")
    night.world.update_user(mira.user, name="<img src=x>[[1d6]]@UUID[x]")
    night.settle()
    assert "<img src=x>[[1d6]]@UUID[x]" in mira.say("/bet 5").replace("\u2060", "")
    night.gm.say("/deal")
    comment = "<b>a</b> &amp; &Reference[prone] https://a.invalid"
    assert comment in night["Bram"].say(f"/tavern roll 1d4 {comment}").replace("\u2060", "")
    for tab in night.tabs:
        assert tab.page.locator(":is(.gm-tools-card, .gm-tools-tray) :is(a, b, img)").count() == 0


def test_hotbar_macros_are_added_once_and_play(night):
    gm, mira, _ = night.tabs
    for tab in (gm, mira, mira):
        assert "On your hotbar" in tab.say("/tavern macros")
    names = mira.page.locator("#hotbar button").all_text_contents()
    assert len(names) == len(set(names))
    assert "Deal" not in names
    night.prompt("/play blackjack gamble=off", "/rig 10H 5S 10C 7D 4H", "/bet Mira 5")
    gm.hotbar("Deal")
    mira.hotbar("Hit")
    mira.hotbar("Stand")
    assert net(night, "Mira") == 5
