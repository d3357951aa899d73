"""What each page may see and do through the module, and that nothing happens twice."""

import json
import re

import pytest

from gm_tools.hosts.foundry import pairing

WINDS = ("/rig 3 5 10 11 7 9", "/play winds of fate Mira, Bram 5")
LOSE_RECEIPTS = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) { if (!frame.includes('"posted"')) send.call(this, frame); };
}"""
EMIT = """([message, extra]) => game.socket.emit("module.gm-tools", {page: "other", message, ...extra})"""

pytestmark = pytest.mark.end_to_end


def test_pairing_takes_the_right_code_once_and_keeps_it_in_the_gms_browser(night):
    gm, mira, _ = night.tabs
    night.hub.submit("/foundry new")
    mira.await_link(False)
    line = night.open_link()
    code, port = line.split()[2:]
    assert "not linked" in mira.say("/bet 5")
    assert "Only a GM" in mira.say(line)
    assert "did not accept" in gm.say(f"/tavern pair AAAA-AAAA-AAAA {port}")
    assert "Linked" in gm.say(line.lower() + " ")
    mira.await_link()
    assert night.hub.sources["foundry"].posts_narration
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
    mira.say("/raise 2")
    bram.say("/call")
    assert mira.secret_dice == ["10", "11", "3"]
    assert bram.secret_dice == ["7", "9", "5"]
    mira.load()
    mira.await_link()
    assert mira.secret_dice == ["10", "11", "3"]
    bram.say("/table")
    mira.say("/tavern check")

    for tab, hidden, total in ((bram, "10|11", 24), (mira, "7|9", 21)):
        assert not re.search(
            rf'"({hidden})", "die"|>({hidden})<|(face|label)\W+({hidden}), "is_s|total {total}', tab.traffic
        )
    assert '"11", "die"' in mira.traffic
    assert not re.search(r"\b(10|11|24|21)\b", gm.open().root.locator(".stage").inner_text())

    assert " 14 gp, " in bram.say("/tavern check")
    assert re.search(">10<.*>11<", bram.traffic)
    assert (night.net("Mira"), night.net("Bram")) == (7, -7)
    assert not any(reply.copy for reply in night.replies)


def test_notes_and_refusals_reach_one_user_and_foundrys_commands_still_work(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    assert "tonight" in gm.say("/ledger")
    assert "10" in gm.say("/tavern gmroll 1d1+9 ambush")
    assert not re.search("tonight|ambush", mira.traffic + json.dumps(night.world.documents))
    refusal = bram.say("/fold")
    assert "Mira" in refusal
    assert bram.window.locator(".notice[data-kind=refusal]").count() == 1
    assert refusal not in "\n".join([*mira.shown, *gm.shown, mira.traffic])
    assert mira.say("/check dex") == "The system asks for a check: dex"
    assert mira.say("/r 1d1+2") == "1d1+2 = 3"
    assert mira.say("/w Bram psst") == bram.shown[-1] == "psst"
    assert mira.say("fold") == "fold"
    assert mira.say("/ledgre") == "/ledgre is not a valid chat message command."
    assert mira.actions[:3] == ["Check", "Raise", "Fold"]


def test_a_player_can_act_for_nobody_else(night):
    gm, mira, bram = night.tabs
    night.prompt(*WINDS)
    cards, shown = json.dumps(night.cards), mira.messages("shown")[-1]["shown"]
    night.world.update_user(bram.user, character={"name": "Mira"})
    bram.window.get_by_label("Close Window").click()
    for line in ("/fold", "/fold Mira", "/tavern Mira: fold", "/tavern abort", "/tavern purse Bram 900", "/tv 6 6"):
        bram.say(line)
    for number, (line, other) in enumerate([("fold", mira.user), ("abort", gm.user)]):
        claims = {"user": other, "sender": other, "senderId": other, "isGm": True}
        message = {"type": "input", "id": f"forged{number}", "link": shown["link"], "line": line, "request": ""}
        bram.answer_to(lambda sent=[message | claims, claims]: bram.page.evaluate(EMIT, sent))
    with pytest.raises(Exception, match="lacks permission"):
        bram.page.evaluate("author => ChatMessage.create({author, content: '/fold'})", mira.user)
    assert json.dumps(night.cards) == cards

    bait = shown["view"]["buttons"][0] | {"label": "Bait"}
    for message in (
        {"type": "shown", "shown": shown | {"view": shown["view"] | {"buttons": [bait]}}},
        {"type": "notice", "notice": {"kind": "note", "lines": [[["Bait", "text"]]]}},
        {"type": "unlinked"},
        {"type": "ask", "user": mira.user},
    ):
        bram.page.evaluate(EMIT, [message, {"sender": gm.user}])
    look_alike = {"content": '<div class="gm-tools-card">Mira folds.</div>', "flags": night.cards[0]["flags"]}
    bram.answer_to(lambda: bram.page.evaluate("async data => void await ChatMessage.create(data)", look_alike))
    assert mira.actions[:3] == ["Check", "Raise", "Fold"]
    assert "Bait" not in mira.table.root.text_content()
    assert mira.page.locator("#chat-log .gm-tools-card").last.locator("button").count() == 0
    assert not any(button["group"] == "turn" for view in bram.views for button in view["buttons"])
    mira.click("Check")
    assert night.cards[-1]["content"] == look_alike["content"]
    night.world.update_user(bram.user, character=None)


def test_two_gm_tabs_post_once_and_the_second_takes_over(night):
    first, mira, _ = night.tabs
    night.prompt("/play swind rolls=manual")
    night.gm = second = night.open_tab("Gamemaster")
    second.await_shown("Linked to gm-tools.")
    night.awaits_posts = False
    first.page.evaluate(LOSE_RECEIPTS)
    mira.say("/bet 10")
    second.say("/deal")
    mira.roll("/r 1d6", 3)
    mira.await_shown("1 of 2 dice")
    assert "Roll 1d6 for Mira" in second.actions
    first.close()
    night.tabs.sort(key=lambda tab: tab.user)
    night.awaits_posts = True
    night.prompt("4")
    assert night.net("Mira") == 15
    parts = mira.page.locator("#chat-log .gm-tools-part").all_text_contents()
    assert (len(night.cards), len(parts)) == (1, len(set(parts)))


def test_a_double_click_or_a_stale_button_acts_once(night):
    mira = night["Mira"]
    night.prompt("/rig 2H 3S 10C 7D 2C 2D 4S", "/play blackjack Mira 5")
    shown = mira.messages("shown")[-1]["shown"]
    mira.window.locator("[data-label=Hit]").dblclick(delay=40)
    mira.await_shown("2♣")
    stale = {"type": "input", "id": "old", "link": shown["link"], "line": "hit"}
    stale["request"] = shown["view"]["buttons"][0]["request"]
    assert "out of date" in mira.answer_to(lambda: mira.page.evaluate(EMIT, [stale, {}]))
    assert "2♦" not in mira.traffic


def test_names_and_comments_stay_text(night):
    mira = night["Mira"]
    assert mira.say("[[1d6]] @UUID[x]") == "[[1d6]] @UUID[x]"
    assert mira.page.locator("#chat-log .enriched").count() == 2, "the stand-in enriches what is not defused"
    night.prompt("/play swind rolls=manual")
    night.world.update_user(mira.user, name="<img src=x>[[1d6]]@UUID[x]")
    night.settle()
    assert "<img src=x>[[1d6]]@UUID[x]" in mira.say("/bet 5").replace("\u2060", "")
    night.gm.say("/deal")
    comment = "<b>a</b> &amp; &Reference[prone] https://a.invalid"
    assert comment in night["Bram"].say(f"/tavern roll 1d4 {comment}").replace("\u2060", "")
    assert "<b>" in night["Bram"].say("/rules <b>b</b>")
    for tab in night.tabs:
        tab.open()
        assert tab.page.locator(":is(.gm-tools-card, #notifications) :is(a, b, img), [src=x]").count() == 0
    night.world.update_user(mira.user, name="Mira")
