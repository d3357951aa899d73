"""A followed log can be kept to some channels, and says so when nothing of it is read."""

import pytest


@pytest.fixture
def follow(gm, hub, tmp_path):
    def follow(options, *lines):
        path = tmp_path / "read only chat.log"
        path.write_text("")
        gm("/purse Mira 100", "/purse Bram 100", "/play dicejack", f"/follow {path} {options}")
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        hub.sources.finish()
        return [note for reply in hub.replies for note in reply.notes]

    return follow


@pytest.mark.parametrize(
    ("options", "bettors"), [("", [1, 2]), ("only party, say", [1]), ("ONLY Free Company", [2]), ("only p fc", [1, 2])]
)
def test_only_the_chosen_channels_count(gm, follow, options, bettors):
    follow(options, "(Mira) bet 5", "[FC]<Bram> bet 5")
    assert [bet.who for bet in gm.table.bets.seating.bets] == bettors


def test_a_roll_that_has_no_channel_is_always_read(follow):
    assert "No round was in play" in follow("only party", "Random! Mira rolls a 4.")[0]


@pytest.mark.parametrize(("options", "advice"), [("only prty", "Did you mean party?"), ("only", "Which channels?")])
def test_a_slip_in_the_channels_is_refused(gm, options, advice):
    assert advice in gm.refused(f"/follow chat.log {options}")


def test_it_says_once_that_nothing_is_understood(follow):
    [note] = follow("", *(f"{n} ~ mira ~ bet 5" for n in range(10)))
    assert "has been understood" in note
    assert "Mira: bet 5" in note


def test_it_says_once_that_all_speech_is_in_other_channels(follow):
    [note] = follow("only party", *["Mira: hello"] * 10)
    assert "It has had say" in note


def test_a_log_that_is_understood_is_quiet(follow):
    assert follow("", *[f"21|2026-03-07T21:04:0{n}|combat" for n in range(5)]) == []
