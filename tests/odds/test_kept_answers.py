"""The answers that are kept between runs change nothing but the time that a table takes to open."""

import platformdirs
import pytest

from gm_tools import kept
from gm_tools.games import sheet_texts
from gm_tools.games.common.actions import USUAL_ACTIONS
from gm_tools.sheets import parsing
from gm_tools.sheets.game import game_from


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def keep(**answers):
    with kept.kept_answers("test") as found:
        before = {**found}
        found.update(answers)
    return before


def test_an_answer_is_there_the_next_time(cache):
    assert [keep(one=1), keep(two=2), keep()] == [{}, {"one": 1}, {"one": 1, "two": 2}]


def test_a_damaged_file_is_written_afresh(cache):
    keep(one="1")
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:-1] + b"2")
    assert [keep(one="1"), keep()] == [{}, {"one": "1"}]


def test_the_answers_of_other_code_are_not_used(cache, monkeypatch):
    keep(one=1)
    monkeypatch.setattr(kept, "_edition", lambda: 7)
    assert keep() == {}


def test_each_table_gets_its_own_edge_with_or_without_a_cache(cache, gm):
    def edges():
        lines = ("/play dwindle rake=5%", "/play dwindle rake=10%")
        return [gm.hub.submit(line).notes[-1].rpartition("edge: ")[2].split()[0] for line in lines]

    assert edges() == edges() == ["5.0%", "10.0%"]
    for path in [*cache.iterdir()]:
        path.unlink()
    cache.rmdir()
    cache.write_text("a file where the folder should be")
    assert edges() == ["5.0%", "10.0%"]


def test_a_built_in_sheet_is_read_again_without_the_grammar(cache, monkeypatch):
    def read(folder):
        games = (game_from(text, USUAL_ACTIONS, name, folder) for name, text in sheet_texts().items())
        return [(game.words, game.actions, game.wagers, [*map(type, game.play.steps)]) for game in games]

    parsed = read("")
    assert read("built-in") == parsed
    monkeypatch.setattr(parsing, "_parser", None)
    assert read("built-in") == parsed
