"""The model-labelled lines of speech*.txt: a move does what its tidy command does, and talk does nothing."""

from pathlib import Path
from random import Random

import pytest

TWENTY_ONE = ("/rig 4 4 5 3 3 2 2 2 2 2 6 6 6 6 6 6 6 6",)
OWN_GAME = """\
Keepers, for a pot
each player in turn:
    roll 5d6
    keep FACES: set them aside
    bank (or cash): stop
the highest total wins
"""
RESKIN = "Tankards, like Vine One\nhit is called sip\nstand is called rest\n"
STATES = {
    "her turn at twenty-one": (*TWENTY_ONE, "/rig Mira 4 4", "/play dicejack Mira, Bram 5"),
    "his turn at twenty-one": (*TWENTY_ONE, "/play dicejack Bram, Mira 5"),
    "her turn at Blackjack": ("/rig" + " 7H 8S" * 8, "/play blackjack Mira, Bram 5"),
    "bets open in gil": ("/play swind max=2m min=10k Mira 15k", "stand"),
    "bets open in gold": ("/play 4-5-6", "/bet Bram 5"),
    "bets open at Deathroll": ("/play deathroll",),
    "wagers open": ("/play homunculus",),
    "a race open": ("/play race",),
    "her turn to answer a raise": ("/play winds Bram, Mira, Cole 5", "raise 2"),
    "her turn to open the betting": ("/play winds Mira, Bram 5",),
    "her turn to outbid": ("/rig" + " 3" * 20, "/play liars-dice Bram, Mira 5", "bid 2 3"),
    "her turn to swap": ("/rig Mira 1 2 3 6 6 4 4 4 5 5", "/play dice-poker Mira, Bram 5", "check all"),
    "her turn in the GM's own game": ("/game add own.game", "/rig 6 6 2 3 4 1 1 1 1 1", "/play keepers Mira, Bram 5"),
    "her turn in a re-skin": ("/game add reskin.game", *TWENTY_ONE, "/play tankards Mira, Bram 5"),
    "her roll on IRC": ("/set target irc", "/play deathroll Mira 5", "500", "/rig 77"),
}


def labelled():
    found = {}
    files = sorted(Path(__file__).parent.glob("speech*.txt"))
    for line in (line for file in files for line in file.read_text("utf-8").splitlines()):
        if line.startswith("["):
            lines = found.setdefault(line[1:-1], [])
        elif " => " in line:
            said, meant = line.split(" => ")
            lines.append((said, "talk" if meant.endswith("(missed)") else meant))
    return found


def set_up(gm, state):
    Path("own.game").write_text(OWN_GAME)
    Path("reskin.game").write_text(RESKIN)
    if "gil" in state:
        gm("/set currency gil", "/purse Mira 800k", "/rig 1 1", *STATES[state], "/purse Mira 800k")
    else:
        gm("/purse Mira 200", "/purse Bram 200", "/purse Cole 200", *STATES[state])


def outcome(gm, line):
    """What a line does to the table, or None. It is then taken back."""
    before = gm.table.campaign.done_steps(1)
    reply = gm(line)
    if gm.table.campaign.done_steps(1) == before:
        return None
    seen = reply["net"], reply["waiting"], [roll["faces"] for roll in reply["rolls"]], gm("/table")["gm"]
    gm("/undo")
    return seen


def misread(gm, state):
    """The lines that do not do what their label says, each with that label."""
    set_up(gm, state)
    lines = labelled()[state]
    expected = {meant: outcome(gm, f"<Mira> !{meant}") for meant in {meant for _, meant in lines} - {"talk", "shown"}}
    assert None not in expected.values()
    wrong = [(said, meant) for said, meant in lines if outcome(gm, f"<Mira> {said}") != expected.get(meant)]
    return wrong + [(said, meant) for said, meant in lines if meant == "shown" and not is_shown(gm, said)]


def is_shown(gm, said):
    return f"Mira's \"{said[:20]}" in gm(f"<Mira> {said}")["gm"]


@pytest.mark.parametrize("state", STATES)
def test_moves_count_and_talk_does_not(gm, state, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert misread(gm, state) == []


@pytest.mark.parametrize("state", STATES)
def test_no_jumble_of_words_is_an_error_or_makes_money(gm, state, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_up(gm, state)
    words = [word for lines in labelled().values() for said, _ in lines for word in said.split()]
    words += ["0", "1.2.3", "²", "٣", "9" * 40, "#", "$", "<hit>", "{low}", "~", "+", "*", '"', "half", "all", "k"] * 20
    random = Random(state)
    reply = gm.paste("\n".join(f"<Mira> {' '.join(random.choices(words, k=random.randint(1, 4)))}" for _ in range(40)))
    assert reply["ok"] and sum(reply["net"].values()) + gm.table.bank.pot == 0


@pytest.mark.parametrize(("said", "noted"), [("hit me", "hit me."), ("hit me!", "hit me!"), ("Hit.", "Hit.")])
def test_the_note_of_what_counted_ends_with_one_stop(gm, said, noted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_up(gm, "her turn at twenty-one")
    assert f"Counted: Mira {noted}" in gm.hear_paste(f"<Mira> {said}").notes


def test_a_bet_is_matched_only_with_that_of_the_player_who_is_named(gm):
    gm("/purse Mira 200", "/purse Bram 200", "/purse Cole 200", "/play 4-5-6", "/bet Bram 5", "/bet Cole 12")
    assert outcome(gm, "<Mira> same as cole") == outcome(gm, "<Mira> !bet 12") != outcome(gm, "<Mira> I'll match Bram")
    assert outcome(gm, "<Mira> same as Steve") is None
