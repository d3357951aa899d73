"""How lines, names and bets are read."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "/play vine-one Mira, Bram 5gp",
        "PLAY Vine One mira, bram 5",
        "  /play   vine one Mira and Bram 5 gp each ",
        "/play\u00a0vineone Mira 5, Bram 50sp",
    ],
)
def test_spellings_of_one_line(gm, line):
    reply = gm("/rig 2 3 4 5", line)
    assert {name.lower(): net for name, net in reply["net"].items()} == {"mira": -500, "bram": -500, "house": 0}
    assert reply["pot"] == 1000


@pytest.mark.parametrize(
    ("line", "fix", "at"),
    [
        ("/hti", "Did you mean /hit?", 1),
        ("/play vien one", "Did you mean Vine One", 6),
        ("vine one", "/play vine-one", 0),
        ("/play vine-one rak=5%", "Did you mean rake?", 15),
        ('/play vine-one "Mira 5', "quotation mark", 15),
        ("/deal now", "Nothing follows /deal", 6),
        ("/roll 1d6 1d20", "Write + 1d20", 10),
        ("*!", "/help", 0),
    ],
)
def test_an_error_points_and_suggests(gm, line, fix, at):
    refusal = gm.run(line).refusal
    assert fix in refusal.message
    assert refusal.at == at


@pytest.mark.parametrize(
    "line", ["/roll 999999999d6", "/roll 1d6rr<7", "/roll 1d1x", "/roll " + "(" * 5000, "/roll 1/0", "x" * 1001]
)
def test_what_is_past_a_limit_is_refused(gm, line):
    assert gm.refused(line)
    assert "Nothing yet" in gm("/history")["gm"]


def test_a_table_has_forty_seats(gm):
    gm("/play vine-one", "/bet " + ", ".join(f'"Guard {n}"' for n in range(40)) + " 1")
    assert "40 seats" in gm.refused("/bet Mira 1")


def test_a_new_name_is_announced_and_a_slip_is_refused(gm):
    assert "New players: Mira and Bram" in gm("/play vine-one", "/bet Mira, Bram 5")["gm"]
    assert "Did you mean Mira?" in gm.refused("/bet Mria 5")
    assert "Did you mean Mira, Bram?" in gm.refused("/bet Mira Bram 5")
    assert gm('/bet "Mria" 5')["net"]["Mria"] == -500


@pytest.mark.parametrize("name", ["House", "you", "ALL"])
def test_reserved_names(gm, name):
    assert "reserved" in gm.refused(f"/buyin {name} 5")


def test_names_with_spaces_and_other_scripts(gm):
    gm("/purse Old Tom 10", "/purse Mira Lee 10", "/purse D’Arcy-Öz 1", "/purse 美咲 1")
    gm("/give Old Tom Mira Lee 5", "/give mira d'arcy-öz 1", "/give 美咲 old tom 1")
    assert [gm.purse(name) for name in ("Old Tom", "Mira Lee", "D'Arcy-Öz", "美咲")] == [600, 1400, 200, 0]


def test_a_shared_first_name_is_refused(gm):
    gm("/purse Mira Lee 10", "/purse Mira Vance 10")
    assert "Mira Lee or Mira Vance" in gm.refused("/purse Mira 5")


def test_wagers_replace_only_their_like(gm):
    gm("/play homunculus wagers", "/bet Mira 5 low, Bram 2 sirens", "/bet Mira 1 lone sailor 4")
    assert gm("/bet Mira 3 low tide")["net"] == {"Mira": -400, "Bram": -200, "House": 0}
    assert gm("/unbet Mira")["pot"] == 200
    assert "1 to 6" in gm.refused("/bet Mira 1 sailor 7")


def test_again_rotates_and_all_means_the_last_players(gm):
    gm("/rig 10 9 2 3 2 3 4 5", "/play vine-one Mira, Bram 5", "s", "s")
    assert gm("/again")["waiting"][0]["who"] == "Bram"
    assert gm("/abort", "/bet all 2")["pot"] == 400


def test_a_name_before_its_command_is_turned_round(gm):
    gm("/purse Mira 5")
    assert "/fold Mira." in gm.refused("Mira folds")
    assert "/bet Mira 10." in gm.refused("Mira bets 10")


def test_a_choice_out_of_turn_is_refused(gm):
    gm("/rig 2 3 4 5", "/play vine-one Mira, Bram 5")
    assert "Mira's turn" in gm.refused("stand Bram")
    assert "Mira cannot split now, but can hit or stand." in gm.refused("/split")


def test_every_command_has_help(gm):
    listing = gm("/help")["gm"].split("\n")[1:-1]
    names = [name for row in listing for name in row[10:].split()]
    assert {"play", "undo", "hit", "give"} <= set(names)
    for name in names:
        assert gm(f"/help {name}")["gm"].startswith(f"/{name}")


@pytest.mark.parametrize("line", ["/bet Mira 2gp, 5sp", "/bet Mira 5, Mira 7", "Mira: bet 2 gold, Mira 5"])
def test_two_bets_on_one_thing_in_one_line_are_refused(gm, line):
    gm("/purse Mira 50", "/play swind")
    reply = gm.send(line)
    assert ("two bets" in (reply["error"] or reply["gm"]), reply["pot"]) == (True, 0)


def test_a_plus_sign_does_not_set_a_purse(gm):
    gm("/purse Mira 100gp.")
    assert "/buyin" in gm.refused("/purse Mira +5")
    assert gm.purse("Mira") == 10_000


@pytest.mark.parametrize(
    "name",
    [
        "Mira; Bram",
        "Mira/Cole",
        "Mira + Bram",
        "Mira und Bram",
        "Mira、Cole",
        "Mira bets",
        "with Cole",
        "mira wagers",
        "figth Cole",
    ],
)
def test_joined_names_and_stray_words_make_no_player(gm, name):
    gm("/purse Mira 9", "/purse Bram 9", "/play swind")
    assert "in quotes" in gm.refused(f"/bet {name} 5")


@pytest.mark.parametrize("name", ["Mira Vance", "Bram the Bold", "van Horst", "old tom", "Ser d'Arcy", "Wen Li"])
def test_real_names_of_several_words_need_no_quotes(gm, name):
    assert gm("/purse Mira 9", "/purse Bram 9", "/play swind", f"/bet {name} 5")["net"][name] == -500


def test_the_dealer_cannot_be_a_player(gm):
    gm("/set dealer Nan")
    assert "is the dealer" in gm.refused("/purse nan 5")


def test_a_bare_number_is_no_roll(gm):
    assert "no dice" in gm.refused("/roll 20+1")
    gm("/play winds-of-fate Mira, Bram 5")
    assert "/raise 5" in gm.refused("r 5")


def test_redo_brings_the_whispers_back(gm):
    whispers = gm("/play winds-of-fate Mira, Bram 5", "check", "check")["whispers"]
    assert gm("/undo", "/redo")["whispers"] == whispers
    assert gm("/copy Mira")["copied"] == whispers["Mira"][0]
