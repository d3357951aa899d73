"""What the server sends and refuses, with bare WebSockets in place of pages."""

import json
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from web.wires import Wire, free_port, open_socket
from websockets.exceptions import ConnectionClosed, InvalidStatus

from gm_tools.errors import Refusal
from gm_tools.hosts.live import feed
from gm_tools.hosts.live.guesses import GUESSES_AN_ORIGIN
from gm_tools.hosts.web import link, protocol, server


@pytest.fixture
def port(gm):
    gm("/purse Mira 100", "/purse Bram 100", f"/web {(port := free_port())}")
    return port


@pytest.fixture
def page(port):
    with ExitStack() as stack:
        yield lambda *given, **options: Wire(stack, port, *given, **options)


@pytest.fixture
def mira(gm, page):
    return page().sit(gm.hub, "Mira")


def at_prompt(gm, *lines):
    for line in lines:
        reply = gm.hub.submit(line)
        assert reply.ok, reply.refusal
    return reply


def fetch(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def why_closed(action):
    with pytest.raises(ConnectionClosed) as closed:
        action()
    return closed.value.rcvd.code


def test_only_the_pages_own_files_are_served(port):
    assert [fetch(port, path).status for path in ("/", "/gm", "/screen/", "/web/page.mjs?x")] == [200] * 4
    others = ("/web/../inn.txt", "/foundry/module.json", "/web/", "/join.svg")
    assert [fetch(port, path).status for path in others] == [404] * 4
    assert fetch(port, "/").getheader("Content-Security-Policy").startswith("default-src 'none'; script-src 'self';")


def test_another_website_gets_neither_a_page_nor_the_socket(port):
    assert fetch(port, "/", Host=f"elsewhere.invalid:{port}").status == 403
    with pytest.raises(InvalidStatus), open_socket(port, origin="http://elsewhere.invalid"):
        pass


def test_a_page_that_is_not_let_in_gets_names_and_can_do_nothing(gm, page):
    stranger = page()
    at_prompt(gm, "/set admit all", "/play liars-dice Mira, Bram 5")
    assert stranger.do("table") == page("screen").do("bet 5") == "This page has no seat."
    doorsteps = [frame["doorstep"] for frame in stranger.frames if frame["type"] == "door"]
    assert doorsteps == [{"free": ["Bram", "Mira"], "taken": [], "waits_as": ""}]
    assert {frame["type"] for frame in stranger.frames} == {"welcome", "door", "notice", "done"}


def test_a_token_is_a_seat_after_a_restart_and_is_not_in_the_campaign(gm, page, mira, tmp_path):
    gm.restart()
    with gm.hub.lock:
        gm.hub.sources.reopen_hosts()
    again = page(token=mira.token)
    assert again.view["sitters"][0]["name"] == "Mira"
    assert "restarted" in again.do("purse", link=mira.shown["link"])
    assert not any(mira.token.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_seat_that_is_taken_away_sees_and_does_no_more(gm, mira):
    at_prompt(gm, "/unseat Mira")
    mira.until(lambda: "doorstep" in mira.shown)
    assert mira.do("purse") == "This page has no seat."


def test_an_input_counts_once_and_a_stale_button_not_at_all(gm, mira):
    assert mira.do("lend Bram 5", id="same") == mira.do("lend Bram 5", id="same") == ""
    assert gm.purse("Mira") == 9500
    at_prompt(gm, "/play dicejack")
    assert "out of date" in mira.do("bet 5", request="main-0")


def test_the_gms_page_has_a_remote_gms_rights_and_alone_gets_notes(gm, page, mira):
    own = page("gm")
    assert "only" in own.do("backup") and "Only the GM" in mira.do("peek")
    assert own.do("ledger") == ""
    assert "Bram" in own.notices("note")[0]
    assert mira.do("purse") == "" and mira.notices("note") == []


def test_the_gms_page_is_told_why_a_move_could_not_be_saved(gm, page, mira, monkeypatch):
    def fail(*_, **__):
        raise Refusal("The disk is full.", gm_only=True)

    own = page("gm")
    with monkeypatch.context() as patch:
        patch.setattr(gm.hub.file, "commit", fail)
        assert "The GM has been told why." in mira.do("lend Bram 5")
    assert "The disk is full." in own.until(lambda: own.notices("note"))[0]
    assert mira.do("lend Bram 5") == "" and gm.purse("Mira") == 9500


def test_a_new_link_closes_the_gms_page(gm, page):
    own = page("gm")
    secret = re.search(r"/gm#(\S+)", gm("/web new")["gm"])[1]
    assert why_closed(lambda: own.until(lambda: False)) == protocol.WRONG_LINK
    assert why_closed(lambda: page("gm", own.token)) == protocol.WRONG_LINK
    assert page("gm", secret).view["gm"]


def test_guessing_is_limited_but_reloading_at_the_door_is_not(page):
    stranger = page()
    for number in range(GUESSES_AN_ORIGIN):
        page(token=stranger.token)
        page(token=f"guess {number}")
    assert why_closed(lambda: page("gm")) == protocol.TOO_MANY
    assert page(token=stranger.token).shown["doorstep"]


def test_requests_for_a_seat_are_limited(page):
    stranger = page()
    for _ in range(9):
        stranger.send("knock", name="Mira")
    assert "too many requests" in stranger.until(lambda: stranger.notices("refusal"))[0]


def test_onlookers_cannot_crowd_out_a_player(page, mira, monkeypatch):
    monkeypatch.setattr(link, "MOST_ONLOOKERS", 1)
    page("screen")
    assert why_closed(page) == protocol.TOO_MANY
    for _ in range(link.PAGES_A_USER):
        assert page(token=mira.token).view
    assert why_closed(lambda: mira.until(lambda: False)) == protocol.REPLACED
    monkeypatch.setattr(server, "PAGES_A_COMPUTER", 2)
    assert why_closed(lambda: page(token=mira.token)) == protocol.TOO_MANY


@pytest.mark.parametrize(
    ("frames", "reason"),
    [
        (["{"], protocol.NOT_UNDERSTOOD),
        ([b"\xff"], protocol.NOT_UNDERSTOOD),
        (['{"type": "knock", "name": 5}'], protocol.NOT_UNDERSTOOD),
        (["x" * (protocol.LARGEST_FRAME + 1)], 1009),
        (['{"type": "ping"}'] * server.MOST_FRAMES, protocol.TOO_MANY),
    ],
)
def test_a_page_that_sends_nonsense_is_closed(page, frames, reason):
    stranger = page()
    for frame in frames:
        stranger.socket.send(frame)
    assert why_closed(lambda: stranger.until(lambda: False)) == reason


def test_a_request_to_cheat_is_shown_to_the_gm_once(gm, page, mira):
    at_prompt(gm, "/play vine-one Mira, Bram 5")
    gms = page("gm")
    assert mira.do("cheat 6") == ""
    gms.catch_up()
    assert [each["text"] for each in gms.view["gm"]["requests"]] == ["Mira asks to cheat, and would palm 6."]
    assert gms.notices("note") == []


def test_a_whisper_reaches_its_player_alone_and_again_after_a_restart(gm, page, mira):
    screen = page("screen")
    assert mira.do("help") == ""
    (whisper,) = mira.notices("whisper")
    assert gm.hub.copier.unsent_whispers() == []
    screen.do("")
    assert screen.notices("whisper") == []
    gm.restart()
    gm("/web")
    again = page(token=mira.token)
    assert again.until(lambda: again.notices("whisper")) == [whisper]


def test_the_clipboard_has_narration_and_the_whispers_of_those_without_a_page(gm, mira):
    assert "Liar's Dice" in at_prompt(gm, "/play liars-dice Mira, Bram 5").copy
    assert [*map(gm.table.roster.name, gm.hub.copier.unsent_whispers())] == ["Bram"]


def test_nothing_is_copied_until_someone_plays_without_a_page(gm, mira):
    first, second = (at_prompt(gm, line) for line in ("/play homunculus", "/bet Mira 5 low"))
    assert first.copy is second.copy is None
    assert ["not copied" in str(reply.notes) for reply in (first, second)] == [True, False]
    assert at_prompt(gm, "/deal").copy is None and "Mira" in at_prompt(gm, "/copy round").copy
    assert "Bram" in at_prompt(gm, "/bet Bram 5 low").copy
    at_prompt(gm, "/deal", "/settle")
    assert at_prompt(gm, "/play bones").copy


def test_an_ending_that_is_held_back_is_on_no_page(gm, page, mira, monkeypatch):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 60)
    told = at_prompt(gm, "/play drop-dead", "/bet Mira 5", "/bet Bram 5", "/deal").lines
    ending = [[span.text, span.role] for span in told[-1]]
    mira.until(lambda: mira.view["round"])
    for held in (mira.view, page(token=mira.token).view, page("screen").view):
        assert (held["phase"], held["status"], held["buttons"]) == ("play", "Wait for it...", [])
        assert held["narration"] and ending not in held["narration"]
        assert not any(each["result"] or each["has_won"] or each["money"] == "105 gp" for each in held["sitters"])
    own = page("gm")
    assert own.do(own.view["buttons"][0]["line"]) == ""
    mira.until(lambda: mira.view["phase"] == "over")
    assert sorted(each["money"] for each in mira.view["sitters"]) == ["105 gp", "95 gp"]
    assert ending in mira.view["narration"]


def test_the_board_moves_with_each_scene_of_a_race(gm, mira, monkeypatch):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 0.05)
    at_prompt(gm, "/play race", "/bet Mira 5 red", f"/rig {'6 1 2 3 ' * 4}", "/deal")
    mira.until(lambda: mira.view["phase"] == "over")
    views = [frame["view"] for frame in mira.frames if "view" in frame and frame["view"]["round"]]
    assert len(views) == 3
    for view in views:
        legs = sum(["6", "die"] in line for line in view["narration"])
        assert [int(place["score"]) for place in view["places"]] == [legs * face for face in (6, 1, 2, 3)]


def test_an_ending_that_is_undone_is_held_no_longer(gm, mira, monkeypatch):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 60)
    at_prompt(gm, "/play drop-dead", "/bet Mira 5", "/bet Bram 5", "/deal")
    mira.until(lambda: mira.view["round"])
    at_prompt(gm, "/undo")
    mira.until(lambda: not mira.view["round"])
    assert mira.view["phase"] == "bets" and mira.view["buttons"]


@pytest.mark.parametrize("role", ["player", "screen", "gm"])
def test_what_is_sent_is_the_same_whatever_anothers_secret_dice_are(gm, page, mira, role):
    reader, seen = mira if role == "player" else page(role), []
    for brams in ("1 1 1 1 1", "6 5 4 3 3"):
        at_prompt(gm, f"/rig 2 2 3 4 5 {brams}", "/play liars-dice Mira, Bram 5")
        reader.until(lambda: reader.view["phase"] == "play")
        seen.append(re.sub(r'"request": "[^"]*"', "", json.dumps(reader.view)))
        at_prompt(gm, "/undo 2")
        reader.until(lambda: reader.view["phase"] == "closed")
    assert seen[0] == seen[1]


def test_a_page_follows_its_player_and_the_screen_picks_a_table(gm, page, mira):
    screen = page("screen")
    at_prompt(gm, "/play dicejack", "/at cellar", "/play liars-dice Mira, Bram 5", "/at main")
    mira.until(lambda: mira.view["table"] == "cellar" and mira.view["secrets"])
    screen.until(lambda: (screen.shown["tables"], screen.view["table"]) == (["main", "cellar"], "main"))
    screen.send("choose", table="cellar")
    screen.until(lambda: screen.view["table"] == "cellar")
    assert (screen.view["title"], screen.view["secrets"]) == ("Liar's Dice", [])


def test_a_seat_belongs_to_one_campaign(gm, mira):
    at_prompt(gm, "/campaign new other", "/purse Duke 900")
    mira.until(lambda: mira.shown.get("doorstep", {}).get("free") == ["Duke"])
    at_prompt(gm, f"/campaign {gm.path}")
    assert mira.until(lambda: mira.view)["sitters"][0]["name"] == "Mira"


def test_a_page_that_does_not_read_holds_up_nobody_and_gets_the_latest(gm, page, mira):
    gm.hub.sources["web"].server.sockets.listening[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    at_prompt(gm, "/play blackjack")
    slow = page("gm", max_queue=1)
    for purse in range(1, 61):
        at_prompt(gm, f"/purse Mira {purse}")
        mira.until(lambda purse=purse: mira.view["sitters"][0]["money"] == f"{purse} gp")
    slow.until(lambda: slow.view["gm"]["ledger"][0]["money"] == "60 gp")
    assert len(slow.frames) < 60
