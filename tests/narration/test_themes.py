import json
import re

import pytest
from random_play import RandomLines

from gm_tools.games import all_games
from gm_tools.hosts.computer import ThisComputer
from gm_tools.narration import theme_files, themes

SECTIONS = (themes.SHARED, *all_games())


def theme_file(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("section", SECTIONS)
def test_both_themes_have_every_line(section):
    assert themes.Theme("tavern").lines(section).keys() == themes.Theme("terse").lines(section).keys()


@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize("own_section", [False, True])
def test_no_accepted_theme_fails_in_play(gm, tmp_path, game, own_section):
    """Each line uses every placeholder that is allowed in it, which covers all that the built-in themes use."""
    section = game if own_section else themes.SHARED
    rows = [f"[{section}]"]
    for line in themes.Theme().lines(section):
        wording = " ".join(["~", *(f"{{{name}}}" for name in themes.placeholders(section, line))])
        rows.append(f"{line} = {json.dumps(wording)}")
    path = theme_file(tmp_path, "\n".join(rows))
    assert "~" in gm.told(f"/set theme {path}", f"/play {game}")
    gm("/close")
    play = RandomLines(all_games()[game], own_section, "manual" if own_section else "auto", 0.2)
    for _ in range(120):
        assert not re.search("[{}]", "".join(gm.run(play(gm.table)).public))


def test_a_shared_line_leaves_a_games_line_of_the_same_name_alone(gm, tmp_path):
    path = theme_file(tmp_path, '[table]\nclose = "Shut."')
    assert "Shut" not in gm.told(f"/set theme {path}", "/rig 9 3 2 1", "/play deathroll rolls=auto Mira 5")
    assert gm.told("/close") == "Shut."


@pytest.mark.parametrize("base", themes.BUILT_IN)
def test_the_written_file_loads_with_every_line_switched_on(gm, tmp_path, base):
    gm(f"/set theme {base}", f"/theme {tmp_path}/all.toml")
    text = re.sub(r"(?m)^# (?=\S+ = )", "", (tmp_path / "all.toml").read_text("utf-8"))
    loaded = theme_files.load(str(theme_file(tmp_path, text)), ThisComputer(str).read)
    assert loaded.lines("swind") == themes.Theme(base).lines("swind")


def test_a_file_as_people_save_it(gm, tmp_path):
    path = theme_file(tmp_path, '\ufeffBase = "Terse"\r\n\r\n[TABLE]\r\n Buys-In = "*{ Who }* drops {AMOUNT}!" \r\n')
    gm(f'/set theme "{path}"')
    gm.restart()
    assert gm.told("/buyin Mira 5") == "Mira drops 5 gp!"
    path.unlink()
    gm.restart()
    assert "The tavern theme is used" in gm("/buyin Mira 5")["gm"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[table]\nfolds = "{name} folds"', "[table] folds has no placeholder {name}. It has {who}."),
        ('[table]\nfolds = "{who.__class__}"', "no placeholder"),
        ('[table]\nfolds = "{who folds"', "brace without its partner"),
        ('[table]\nfold = "x"', "Did you mean folds?"),
        ('[vine_one]\nhand = "x"', "Did you mean vine-one?"),
        ("[table]\nfolds = []", "must be text"),
        ("[table]\nfolds = folds", "line 2"),
        ("[table]\nfolds = " + "9" * 5000, "cannot be used"),
        ("", "no lines"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_when_it_loads(gm, tmp_path, text, cause):
    assert cause in gm.refused(f"/set theme {theme_file(tmp_path, text)}")
    assert gm.table.settings.theme == "tavern"
