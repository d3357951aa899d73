import os

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from gm_tools.commands.catalogue import commands
from gm_tools.games import all_games
from gm_tools.hosts.terminal.completer import TableCompleter
from gm_tools.hosts.terminal.history import History


def completed(gm, line):
    offers = TableCompleter(gm.hub).get_completions(Document(line), CompleteEvent())
    return [line[: len(line) + found.start_position] + found.text for found in offers]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/pla", "/play"),
        ("LED", "ledger"),
        ("/play vi", "/play vine-one"),
        ("/rules death", "/rules deathroll"),
        ("/play vine one ra", "/play vine one rake="),
        ("/house vine-one rolls=m", "/house vine-one rolls=manual"),
        ("/play vine one min=5 Mira, o", "/play vine one min=5 Mira, Old Tom"),
        ("/play homunculus Mira 5 gp si", "/play homunculus Mira 5 gp sirens"),
        ("/bet old t", "/bet Old Tom"),
        ("/bet Mira 1,000 hi", "/bet Mira 1,000 high-tide"),
        ("/bet Mira 5 low, gu", '/bet Mira 5 low, "Guard 2"'),
        ("/give Mira ol", "/give Mira Old Tom"),
        ("/copy r", "/copy round"),
        ("/set ro", "/set rolls"),
        ("/set currency gi", "/set currency gil"),
        ("/help und", "/help undo"),
        ("/show l", "/show ledger"),
        ("/npc Mira r", "/npc Mira reckless"),
        ("/npc Old T", "/npc Old Tom"),
        ("/npc Old Tom dr", "/npc Old Tom drunk"),
    ],
)
def test_a_beginning_is_completed(gm, line, first):
    gm("/play homunculus", "/purse Mira 5", "/purse Old Tom 5", '/purse "Guard 2" 5')
    assert completed(gm, line)[0] == first


def test_show_offers_only_what_it_takes(gm):
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    refusals = [gm.send(line)["error"] or "" for line in completed(gm, "/show ")]
    assert refusals and not any("takes one of" in refusal for refusal in refusals)


def test_what_is_open_now_comes_first(gm):
    assert "hit" not in completed(gm, "")
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    assert completed(gm, "")[:2] == ["hit", "stand"]
    assert completed(gm, "s")[0] == "stand"
    gm("/abort", "/play vine-one rolls=manual Mira, Bram 5")
    assert completed(gm, "/")[0] == "/roll"


def test_every_game_is_offered_and_no_half_typed_line_fails(gm):
    assert completed(gm, "/play ") == [f"/play {game}" for game in all_games()]
    for name in commands():
        for rest in ("", "=", '"', " , ,", "vine one =", "vine one x=", "\x1b"):
            line = f"/{name} {rest}"
            assert all(text.startswith(f"/{name} ") for text in completed(gm, line))


def test_history_goes_on_where_its_file_cannot_be_used(tmp_path):
    history = History(tmp_path)
    history.append_string("/table")
    assert (history.get_strings(), [*history.load_history_strings()]) == (["/table"], [])


def test_paths_and_applicants_are_completed(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old logs").mkdir()
    (tmp_path / "old logs" / "Night one.txt").touch()
    assert completed(gm, "/follow o") == ["/follow only", "/follow off", f"/follow old logs{os.sep}"]
    assert completed(gm, '/read "old logs/night o') == ['/read "old logs/Night one.txt']
    assert completed(gm, "/read nowhere/") == []
    gm("/play vine-one", "Edda Vane: bet 5")
    assert completed(gm, "/admit ") == ["/admit Edda Vane", "/admit none"]


def test_macros_are_completed(gm):
    gm("/macro drinks = /roll 1d6")
    assert completed(gm, "/macro d") == ["/macro drinks", "/macro delete"]
    assert completed(gm, "/macro show d") == ["/macro show drinks"]
    assert completed(gm, "/macro drinks ") == []


def test_runners_and_winners_are_offered(gm):
    gm('/play race runners=Dash,"Old Scaly"')
    assert completed(gm, "/bet Mira 5 on old") == ["/bet Mira 5 on Old Scaly"]
    assert completed(gm, "/bet Mira 5 da") == ["/bet Mira 5 Dash"]
    gm("/play stakes Mira, Bram 5")
    assert completed(gm, "/winner Mira, b") == ["/winner Mira, Bram"]


@pytest.mark.parametrize(
    ("line", "first"), [("/play stakes Mira, Bram 5", "/winner"), ("/play drop-dead pace=steps Mira, Bram 5", "/step")]
)
def test_what_a_round_awaits_from_the_gm_comes_first(gm, line, first):
    gm(line)
    assert completed(gm, "/")[0] == first
