import pytest

from gm_tools.hosts.terminal.pastes import has_commands, is_chat


@pytest.mark.parametrize(
    "text",
    [
        "Mira: hit\nBram: stand",
        "/bet Mira 5\nBram: stand",
        "Red: hit\nBlack: stand",
        "Mira:rolling 1d6\n(\n4\n)\n=4",
        "Mira\n2m ago\n1d6\n4\n4",
        "Red:\n4",
        "deal me in\n4",
    ],
)
def test_chat(gm, text):
    assert is_chat(gm.table, text)


@pytest.mark.parametrize("text", ["# Note: this\n/play vine-one Mira, Bram 5\n\nstand\n4 5 6", "/bte Mira 5\ndeal"])
def test_commands(gm, text):
    assert not is_chat(gm.table, text)


@pytest.mark.parametrize(
    ("chat", "may_be_the_gms"),
    [
        ("Mira — Today at 7:01 PM\nbet 5\nCole — Today at 7:02 PM\nbet 3\n", False),
        ("Mira — Today at 7:01 PM\nbet 5\n/abort\n", True),
        ("deal\nMira — Today at 7:01 PM\nbet 5\n", True),
        ("Mira: stand\nstand\n", True),
    ],
)
def test_a_move_under_its_speakers_name_is_not_taken_for_the_gms_typing(gm, chat, may_be_the_gms):
    gm("/play vine one")
    assert has_commands(gm.table, chat) == may_be_the_gms
