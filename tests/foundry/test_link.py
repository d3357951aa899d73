"""The server's side of the link, driven by a bare WebSocket in place of the module."""

import errno
import json
import shutil
import socket
from contextlib import ExitStack, closing
from itertools import count

import pytest
from screen import eventually
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from gm_tools.hosts.foundry import pairing, protocol
from gm_tools.hosts.hub import Hub
from gm_tools.hosts.live import feed, gate
from gm_tools.hosts.live.guesses import GUESSES_AN_ORIGIN

USERS = [
    {"id": "gm", "name": "Gamemaster", "isGm": True},
    {"id": "u1", "name": "Mira"},
    {"id": "u2", "name": "Bram"},
    {"id": "u3", "name": "Sam", "character": "Mira"},
    {"id": "u4", "name": "Robin", "character": "Cole"},
]
IDS = count()


class Tab:
    def __init__(self, connection, code, version):
        self.connection, self.shown = connection, {}
        self.send("hello", code=code, version=version)

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self):
        return json.loads(self.connection.recv(10))

    def lead(self):
        """The update that answers the list of users."""
        assert self.next()["lead"]
        self.send("users", users=USERS)
        return self.update()

    def update(self):
        """Its `views` are the latest of every user, whether or not they were sent this time."""
        while (update := self.next())["type"] != "update":
            pass
        self.shown |= update["shown"]
        self.views = {user: shown["view"] for user, shown in self.shown.items()}
        return update | {"views": self.views}

    def give(self, user, line="", **fields):
        self.send(
            "input", **{"id": str(next(IDS)), "link": self.shown[user]["link"], "user": user, "line": line} | fields
        )

    def __call__(self, user, line="", **fields):
        self.give(user, line, **fields)
        return self.update()

    def refusal(self, user, line="", **fields):
        update = self(user, line, **fields)
        ((whom, kind, lines),) = (notice.values() for notice in update["notices"])
        assert (whom, kind, update["posts"]) == (user, "refusal", [])
        return lines[0][0][0]

    def closed_with(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.next()
        return closed.value.rcvd.code


@pytest.fixture
def hub(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with closing(Hub(tmp_path / "link.db", 1)) as hub:
        assert "/tavern pair" in hub.submit(f"/foundry {port}").notes[0]
        yield hub


@pytest.fixture
def open_tab(hub):
    with ExitStack() as stack:

        def opened(code=None, origin="http://localhost:30000", version=protocol.VERSION):
            plug = socket.create_connection(("127.0.0.1", pairing.load().port))
            connection = stack.enter_context(connect("ws://127.0.0.1", sock=plug, origin=origin))
            return Tab(connection, pairing.load().code.lower() if code is None else code, version)

        yield opened


@pytest.fixture
def tab(open_tab):
    tab = open_tab()
    tab.lead()
    return tab


def test_the_server_is_on_loopback_alone(hub):
    assert [each.getsockname()[0] for each in hub.sources["foundry"].server.sockets.listening] == ["127.0.0.1"]


def test_guessing_locks_out_the_guesser_alone(open_tab):
    for _ in range(GUESSES_AN_ORIGIN):
        assert open_tab("", "https://other.example").closed_with() == protocol.WRONG_CODE
    with pytest.raises(ConnectionClosed) as closed:
        open_tab(origin="https://other.example").next()
    assert closed.value.rcvd.code == protocol.TOO_MANY
    assert open_tab().next()["type"] == "welcome"


def test_the_link_closes_though_that_cannot_be_remembered(hub, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("gm_tools.hosts.storage.host_settings.write_whole", full_disk)
    (note,) = hub.submit("/foundry off").notes
    assert "is closed" in note and "No space left" in note and "foundry" not in hub.sources


def test_a_new_code_unpairs(hub, tab, open_tab):
    old = pairing.load().code
    hub.submit("/foundry new")
    with pytest.raises(ConnectionClosed):
        while True:
            tab.next()
    assert open_tab(old).closed_with() == protocol.WRONG_CODE


def test_an_older_module_is_turned_away_and_the_gm_is_told_what_to_do(hub, open_tab):
    replies = []
    hub.listeners.append(replies.append)
    assert open_tab(version=1).closed_with() == protocol.WRONG_VERSION
    assert "older than gm-tools. Run gm-tools foundry install" in replies[0].notes[0]


def test_junk_frames_are_ignored(tab):
    for junk in ("", "{", "[" * 10_000, '{"type":"input"}', '{"type":"welcome"}', b"\xff"):
        tab.connection.send(junk)
    tab.send("input", id="x", link="", user="nobody", line="/play swind")
    assert tab("gm", "/table")["views"]["gm"]["status"] == "No table is open."


def test_narration_is_posted_and_not_copied_while_linked(hub, tab):
    assert hub.submit("/play swind").copy is None
    assert tab.update()["posts"][0]["title"] == "Swind"
    hub.submit("/foundry off")
    assert "Dicejack" in hub.submit("/play dicejack").copy


def test_rights(tab):
    tab("gm", "/play swind")
    assert "Only the GM" in tab.refusal("u1", "/rig 6")
    assert "yourself" in tab.refusal("u1", "/bet Bram 5")
    assert "no command" in tab.refusal("u1", "Bram: bet 5")
    tab("gm", "/macro sneak = /export sheet.csv")
    for line in ("/read notes.txt", "/macro sneak", "/quit", "/foundry new"):
        assert "prompt only" in tab.refusal("gm", line)


def test_a_characters_name_claims_no_player(hub, tab):
    tab("gm", "/purse Mira 50")
    tab("gm", "/play swind")
    assert "/alias" in tab.refusal("u3", "/bet 50")
    assert "Cole" in json.dumps(tab("u4", "/bet 1")["posts"])
    tab("gm", "/alias Mira Sam")
    assert "Mira" in json.dumps(tab("u3", "/bet 50")["posts"])
    assert "someone else's" in tab.refusal("u1", "/unbet")


def test_secrets_are_in_their_owners_view_alone(hub, tab):
    for line in ("/rig 1 2 11 11 12 12", "/play winds-of-fate Mira, Bram 5", "check"):
        tab("gm", line)
    update = tab("u2", "check")
    assert {user for user, view in update["views"].items() if view["secrets"]} == {"u1", "u2"}
    assert ["12", "die"] not in update["views"]["u1"]["secrets"][0]
    assert ["11", "die"] in update["views"]["u1"]["secrets"][0]
    assert (update["posts"][0]["rolls"], hub.copier.unsent_whispers()) == ([], [])


def test_an_input_and_a_button_act_once(hub, tab):
    tab("gm", "/rig 2 2 2 2 2 2 2")
    tab("gm", "/play vine-one Mira, Bram 5")
    assert [[button["label"] for button in tab.views[user]["buttons"]] for user in ("u1", "u2")] == [
        ["Hit", "Stand"],
        [],
    ]
    request = tab.views["u1"]["buttons"][0]["request"]
    tab("u1", "hit", id="same", request=request)
    tab.give("u1", "hit", id="same")
    assert "out of date" in tab.refusal("u1", "hit", request=request)
    tab("gm", "/undo")
    assert "out of date" in tab.refusal("u1", "hit", request=request)
    assert "restarted" in tab.refusal("u1", "hit", link="earlier")
    assert len(hub.app.table.dealer.run.answers) == 1


def test_only_awaited_plain_rolls_count(hub, tab):
    tab("gm", "/play deathroll Mira 5")
    tab.give("u2", roll={"dice": [20], "faces": [1], "plain": True})
    tab.give("u1", roll={"dice": [20], "faces": [1], "plain": False})
    assert "the House has" in tab.refusal("u1", roll={"dice": [20], "faces": [1], "plain": True})
    assert tab("gm", roll={"dice": [999], "faces": [6], "plain": True})["posts"][0]["rolls"] == []
    assert "not plain" in tab.refusal("u1", roll={"dice": [6], "faces": [1], "plain": False})
    assert "in public" in tab.refusal("u1", roll={"dice": [6], "faces": [], "plain": True, "private": True})
    assert "a comment" in tab.refusal("u1", roll={"dice": [6], "faces": [1], "plain": True, "commented": True})
    assert "cannot show" in tab.refusal("u1", roll={"dice": [6], "faces": [7], "plain": True})
    tab("u1", roll={"dice": [6], "faces": [1], "plain": True})
    assert hub.app.table.roster[1].net == 500


@pytest.mark.parametrize("line", ["/dice 500", "roll"])
def test_a_player_can_have_the_awaited_die_rolled(tab, line):
    for setup in ("/play deathroll start=500 rolls=manual", "/bet Mira 5", "/deal", "500", "/rig 77"):
        tab("gm", setup)
    assert "77" in json.dumps([post["lines"] for post in tab("u1", line)["posts"]])


def test_a_private_roll_is_for_its_player_and_the_gm(tab):
    update = tab("u1", "/roll 4d6 p")
    assert update["posts"] == []
    assert {notice["user"] for notice in update["notices"]} == {"gm", "u1"}


def test_a_flood_is_stopped(tab):
    for _ in range(gate.MOST_INPUTS):
        tab.give("u1", "/no")
    for _ in range(gate.MOST_INPUTS):
        tab.update()
    assert "Slow down" in tab.refusal("u1", "/table")


def test_the_next_tab_takes_over_what_was_not_posted(tab, open_tab):
    second = open_tab()
    assert not second.next()["lead"]
    tab.send("posted", said=tab("gm", "/play swind")["said"])
    (unposted,) = tab("gm", "/bet Mira 5")["posts"]
    tab.connection.close()
    assert second.lead()["posts"] == [unposted]


def told(posts):
    return ["".join(text for text, _ in line) for post in posts for line in post["lines"]]


def fight(hub):
    return ["".join(span.text for span in line) for line in hub.submit("/play fight Mira, Bram, Cole 5").lines]


def test_a_fight_comes_a_scene_at_a_time(hub, tab, monkeypatch):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 0.01)
    whole = fight(hub)
    updates = [tab.update() for _ in range(3)]
    assert told(post for update in updates for post in update["posts"]) == whole
    assert ["profit" in " ".join(told(update["posts"])) for update in updates] == [False, False, True]
    assert [bool(update["views"]["u1"]["buttons"]) for update in updates] == [False, False, True]
    assert ["profit" in json.dumps(update["shown"]["u1"]["view"]["narration"]) for update in updates][:2] == [False] * 2
    results = [[sitter["result"] for sitter in update["views"]["u1"]["sitters"]] for update in updates]
    assert [*map(any, results)] == [False, False, True]


@pytest.mark.parametrize(("line", "more"), [("/buyin Dara 5", ["Dara buys in for 5 gp."]), ("/foundry off", [])])
def test_held_scenes_delay_nothing_and_are_not_lost(hub, tab, monkeypatch, line, more):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 600)
    whole = fight(hub)
    first = tab.update()["posts"]
    hub.submit(line)
    assert told([*first, *tab.update()["posts"]]) == whole + more


def test_only_the_gm_can_skip_to_a_held_ending(hub, tab, monkeypatch):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 600)
    whole, first = fight(hub), tab.update()["posts"]
    (skip,) = tab.views["gm"]["buttons"]
    assert "Only the GM" in tab.refusal("u1", skip["line"])
    assert told([*first, *tab("gm", skip["line"])["posts"]]) == whole
    assert tab.views["u1"]["phase"] == "over"


def posted_to(tab, count):
    """Links a tab as the leading one, and gives the next cards."""
    while not tab.next()["lead"]:
        pass
    tab.send("users", users=USERS)
    posts = []
    while len(posts) < count:
        posts += tab.update()["posts"]
    return posts


def test_what_is_said_while_the_page_is_away_is_posted_when_it_is_back(hub, tab, open_tab):
    tab.connection.close()
    eventually(lambda: [hub.sources["foundry"].label], "Foundry not linked")
    hub.submit("/buyin Dara 5")
    hub.submit("/buyin Eno 6")
    assert told(posted_to(open_tab(), 2)) == ["Dara buys in for 5 gp.", "Eno buys in for 6 gp."]


def test_an_ending_that_was_held_outlasts_a_kill(hub, tab, open_tab, monkeypatch, tmp_path):
    monkeypatch.setattr(feed, "SCENE_SECONDS", 600)
    whole, update = fight(hub), tab.update()
    (first,) = update["posts"]
    tab.send("posted", said=update["said"])
    eventually(lambda: [len(hub.app.waiting_for("foundry", 0))], 2)
    # The new place shows in memory before it is saved, and the lock is held until it is.
    with hub.lock:
        as_left = shutil.copyfile(hub.file.path, tmp_path / "killed.db")
    monkeypatch.setattr(feed, "SCENE_SECONDS", 0.01)
    hub.submit(f"/campaign {as_left}")
    later = []
    while len(later) < 2:
        later += tab.update()["posts"]
    assert told([first, *later]) == whole


def test_a_timed_deal_outlasts_a_kill(hub, tab, open_tab, tmp_path):
    tab("gm", "/play blackjack wait=1")
    tab("gm", "/rig 10H 5S 10C 7D")
    tab("u1", "/bet 5")
    with hub.lock:
        as_left = shutil.copyfile(hub.file.path, tmp_path / "killed.db")
    hub.close()
    with closing(Hub(as_left)) as restarted:
        # As the prompt does when it starts.
        restarted.sources.reopen_link()
        restarted.set_alarm()
        again = open_tab()
        again.lead()
        while again.views["u1"]["phase"] != "play":
            again.update()
        assert ["10♥", "5♠"] in [place["cards"] for place in again.views["u1"]["places"]]


def test_a_request_to_cheat_is_in_the_gms_view_and_in_no_notice_besides(tab):
    tab("gm", "/play vine-one Mira, Bram 5")
    update = tab("u1", "/cheat 6")
    assert [each["text"] for each in update["views"]["gm"]["gm"]["requests"]] == [
        "Mira asks to cheat, and would palm 6."
    ]
    assert [notice["user"] for notice in update["notices"]] == ["u1"]


def test_a_players_help_is_theirs_alone_and_in_foundrys_words(tab):
    update = tab("u1", "/help")
    assert update["posts"] == []
    assert all(line in " ".join(told(update["notices"])) for line in ("/tavern check", "/tavern roll"))


@pytest.mark.parametrize("line", ["/rules", "/rules dicejack", "/table", "/games", "/help bet", "/stats", "/purse"])
def test_a_players_question_is_answered_to_them_alone(tab, line):
    tab("gm", "/play swind")
    tab("u1", "/bet 1")
    update = tab("u1", line)
    assert (update["posts"], update["shown"]) == ([], {})
    assert [(notice["user"], notice["kind"]) for notice in update["notices"]] == [("u1", "whisper")]


def test_a_newcomers_first_question_is_answered_to_them_alone(tab):
    assert tab("u1", "/rules dicejack")["posts"] == []
    assert [(notice["user"], notice["kind"]) for notice in tab.update()["notices"]] == [("u1", "whisper")]


def test_a_view_is_sent_only_when_it_has_changed_and_its_user_is_there(tab):
    tab("gm", "/purse Mira 50")
    assert set(tab("gm", "/luck Bram 1")["shown"]) <= {"gm", "u2"}
    tab.send("users", users=[user | {"isActive": user["id"] != "u2"} for user in USERS])
    assert set(tab("gm", "/play swind")["shown"]) == {"gm", "u1", "u3", "u4"}
    tab.send("users", users=USERS)
    assert set(tab.update()["shown"]) == {"u2"}


def cards_of(tab, *lines):
    """The card of each line's post, numbered as they appear. One that has a card to itself is None."""
    cards = [post["card"] for line in lines for post in tab("gm", line)["posts"]]
    return [[*dict.fromkeys(filter(None, cards))].index(card) if card else None for card in cards]


def test_a_round_has_one_card_from_its_bets_to_its_end_at_each_table(tab):
    assert cards_of(
        tab,
        *("/play vine-one", "/bet Mira 5", "/bet Bram 5", "/rig 2 2 2 2 2", "/deal", "hit"),
        *("/roll 1d20 Perception", "/bet Dara 5"),
        *("/at back", "/play winds Cole, Eno 5", "check"),
        *("/at main", "stand", "stand", "/bet Mira 5"),
    ) == [0, 0, 0, 0, 0, None, 1, 2, 2, 0, 0, 1]


def test_an_undo_names_what_it_takes_back_even_after_a_redo(tab):
    (dealt,), (first,), (last,) = (
        tab("gm", line)["posts"] for line in ("/play vine-one Mira, Bram 5", "stand", "stand")
    )
    assert len({dealt["step"], first["step"], last["step"]}) == 3
    assert tab("gm", "/undo")["posts"][0]["undone"] == [last["step"]]
    assert tab("gm", "/redo")["posts"][0]["step"] == last["step"]
    (undone,) = tab("gm", "/undo 2")["posts"]
    assert (undone["card"], undone["undone"]) == (dealt["card"], [first["step"], last["step"]])


def test_advice_is_for_the_player_whose_turn_it_is(hub, tab):
    tab("gm", "/play blackjack")
    tab("u1", "/bet 5")
    tab("gm", "/bet Old Tom 5")
    tab("gm", "/rig 10S 10H 2S 3S 6D 10D")
    update = tab("gm", "/deal")
    assert "Best play" not in " ".join(told(update["posts"]))
    advised = {user: told([{"lines": view["secrets"]}]) for user, view in update["views"].items() if view["secrets"]}
    assert advised == {"u1": ["Best play is to stand."]}
    assert not hub.copier.unsent_whispers()
    # Old Tom is no user of Foundry's, so he can only be told aloud.
    update = tab("u1", "/stand")
    assert "Best play is to hit." in told(update["posts"])
    assert not update["views"]["u1"]["secrets"]
