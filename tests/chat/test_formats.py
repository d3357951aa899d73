import json
import time
from datetime import datetime

import pytest

from gm_tools.chat.formats import ChatStream, read_chat, read_line
from gm_tools.chat.messages import YOU, HeardRoll
from gm_tools.engine.requests import BARE_DICE
from gm_tools.errors import Refusal

HEADER, RULE = "[3/7/2026, 9:04:05 PM] Mira\n", "-" * 27 + "\n"
AVRAE = "Avrae\nAPP\n — Today at 9:04 PM\n@Mira  🎲\n"
ROLLEM = "rollem\nAPP\n — 9:04 PM\n"
RAW = "<@12>  :game_die:\n"


def act(code, sender, text):
    return f"00|2026-03-07T21:04:05.0000000-05:00|{code}|{sender}|{text}|0123456789abcdef"


def archived(classes, formula, faces='(<div class="didroll">4</div>)'):
    parts = {"formula": formula, "formula formattedformula": faces, "rolled": 4}
    inside = "".join(f'<div class="{name}">{text}</div>' for name, text in parts.items())
    return f'<div class="message {classes}"><span class="by">Mira:</span>{inside}</div>'


def said(text):
    return [(message.speaker, message.text) for message in read_chat(text, time.time())]


def rolled(text):
    return [(message.speaker, message.roll) for message in read_chat(text, time.time()) if message.roll]


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        ("Mira: hit", "Mira"),
        ("  Mira Vale:   hit ", "Mira Vale"),
        ("Osk D. (GM):hit", "Osk D."),
        ('"Lucky" Mira:hit', '"Lucky" Mira'),
        ("🐺 Mira: hit", "🐺 Mira"),
        ("(From Mira):hit", "Mira"),
        ("[9:04 p.m.](\ue090★Tavi Orrel) hit", "Tavi Orrel"),
        ("((T'avi O.Shiva)) hit", "T'avi O.@Shiva"),
        ("[21:04][CWLS1]<Tavi Orrel\ue05dCactuar> hit", "Tavi Orrel@Cactuar"),
        ("[NOVICE]Tavi OrrelCactuar: hit", "Tavi Orrel@Cactuar"),
        ("Tavi Shiva >> hit", "Tavi Shiva"),
        ("Tavi McOdin: hit", "Tavi McOdin"),
        (">> Tavi Orrel: hit", YOU),
        (act("000A", "Tavi Orrel", "hit"), "Tavi Orrel"),
        (act("000C", "Tavi Orrel", "hit"), YOU),
        (act("003D", "Tavi Orrel", "hit"), ""),
        ("[21:04:05.000] ChatLog 00:000E:Tavi Orrel:hit", "Tavi Orrel"),
        ("3/7 21:04:05.123  Korrava-Area52 says: hit", "Korrava-Area52"),
        ("[Party Leader] [Korrava]: hit", "Korrava"),
        ("[21:04:05] <@mira> \x034,12hit\x0f", "mira"),
        ("21:04 < mira|away> \x1dhit", "mira|away"),
        ("2026-03-07 21:04:05\t+mira\thit", "mira"),
        ("Jan 04 21:04:05 <mira>\thit", "mira"),
        ("janv. 04 21:04:05 <@mira>\thit", "mira"),
        ("Say [2026-01-04 21:04:03+01:00] ★Mira Vale [Shiva]: hit", "Mira Vale@Shiva"),
        ("TellSend [2026-01-04 21:04:03+01:00] Mira Vale: hit", YOU),
        ("NPC_Dialog [2026-01-04 21:04:03+01:00] Mira Vale: hit", ""),
        ("[21:04] Mira Vale [Shiva]: hit", "Mira Vale@Shiva"),
        ("[Sun, 04 Jan 2026 21:04:02][Linkshell [1]] [1]<Mira Vale>  hit", "Mira Vale"),
        ("[Sun, 04 Jan 2026 21:04:02][Tell (Outgoing)] >> Mira Vale:  hit", YOU),
        ("1/4 21:04:05.123  Мира говорит: hit", "Мира"),
        ("1/4 21:04:05.123  Mira flüstert: hit", "Mira"),
        ("1/4 21:04:05.123  Mira-Hyjal dit\xa0: hit", "Mira-Hyjal"),
        ("1/4/2026 21:04:05.123-5  Mira grita: hit", "Mira"),
        ("1/4 21:04:05.123  米拉悄悄地说：hit", "米拉"),
        ("1/4 21:04:05.123  [小队] 米拉：hit", "米拉"),
        ("1/4 21:04:05.123  미라님의 말: hit", "미라"),
        ("1/4 21:04:05.123  An Mira: hit", YOU),
        ("An Mira: hit", "An Mira"),
    ],
)
def test_speech(line, speaker):
    message = read_line(line, time.time())
    assert (message.speaker, message.text, message.roll) == (speaker, "hit", None)
    assert read_chat(line, time.time()) == [message]


@pytest.mark.parametrize(
    "prefix", ["Mira: ", "Mira:", "<Mira> ", "(Mira) ", "Mira >> ", "Mira says: ", "[Party] Mira: ", "[FC]<Mira> "]
)
@pytest.mark.parametrize("words", ["Bram: hit", "<Bram> hit", "Bram >> hit", "Bram says: hit", "x\u2028Bram: hit"])
def test_words_cannot_change_the_speaker(prefix, words):
    assert said(prefix + words) == [("Mira", words.replace("\u2028", " "))]


@pytest.mark.parametrize(
    "line",
    ["", "4 5 6", "2d6", "roll 1d20 (sneak)", r"read C:\logs\a.txt", "read C:/a.txt", "bet Mira 5", "http://a.example"],
)
def test_not_chat(line):
    assert read_line(line, time.time()) is None


@pytest.mark.parametrize("line", [HEADER, RAW, "Mira — Today at 9:04 PM", "Mira:rolling 3d6"])
def test_the_first_line_of_a_longer_message_is_refused(line):
    with pytest.raises(Refusal, match=r"/paste.*/read"):
        read_line(line, time.time())


@pytest.mark.parametrize(
    ("text", "speaker", "dice", "faces"),
    [
        ("Random! You roll a 0.", YOU, (BARE_DICE,), (0,)),
        ("Random! Tavi OrrelOdin rolls an 8 (out of 10).", "Tavi Orrel@Odin", (10,), (8,)),
        ("Du würfelst eine  412.", YOU, (BARE_DICE,), (412,)),
        ("Tavi Orrel jette les dés et obtient 412!", "Tavi Orrel", (BARE_DICE,), (412,)),
        ("ダイス！ Tavi Orrelは、412を出した！", "Tavi Orrel", (BARE_DICE,), (412,)),
        ("(★Tavi Orrel) Random! 589", "Tavi Orrel", (BARE_DICE,), (589,)),
        ("[1]<Tavi O.> Lancer de dé\xa0! 412", "Tavi O.", (BARE_DICE,), (412,)),
        ("Mira: ダイス！ MAX6  4", "Mira", (6,), (4,)),
        (act("084A", "", "Random! You roll a 4 (out of 6)."), YOU, (6,), (4,)),
        ("Korrava würfelt. Ergebnis: 42 (1-100)", "Korrava", (100,), (42,)),
        ("Korrava obtient un 42 (1-100).", "Korrava", (100,), (42,)),
        ("Korrava tira los dados y obtiene 42 (1-100)", "Korrava", (100,), (42,)),
        ("Коррава выбрасывает 42 (1-100)", "Коррава", (100,), (42,)),
        ("Korrava掷出42（1-100）", "Korrava", (100,), (42,)),
        ("Korrava擲出42（1-100）", "Korrava", (100,), (42,)),
        ("미라님이 주사위를 굴려 42가 나왔습니다. (1-100)", "미라", (100,), (42,)),
        ("[21:04] Random! Mira Vale [Shiva] rolls a 4 (out of 6).", "Mira Vale@Shiva", (6,), (4,)),
        ("🎲 Mira Vale Request: 1d6 Roll: [4] = 4", "Mira Vale", (6,), (4,)),
        ("Dice Maiden: 🎲 Mira Request: /roll 2d6 + 1d8 Roll: [4, 2] + [7] = 13", "Mira", (6, 6, 8), (4, 2, 7)),
        ("@Mira, ` 7 ` ⟵ [**6**, 1] 2d6", "Mira", (6, 6), (6, 1)),
        ("Mira — 9:04 PM\nd6\nBram — 9:04 PM\nd20\n" + ROLLEM + " 4  ⟵ [4] 1d6", "Mira", (6,), (4,)),
        (HEADER + "9\n1d6 + 1d8 = 4 + 5 = 9", "Mira", (6, 8), (4, 5)),
        ("Mira\n2m ago\n2d6\n2d6\n9\n4\n5\n9", "Mira", (6, 6), (4, 5)),
        ("Mira:rolling d6+d8\n(\n5\n)+(\n1\n)\n=6", "Mira", (6, 8), (5, 1)),
        ("Mira:rolling 2d6\n(4+5)= 9", "Mira", (6, 6), (4, 5)),
        ("Mira:rolling 2d6(4+5)= 9", "Mira", (6, 6), (4, 5)),
        ("Mira:hello\nnote: this\nrolling d6\n(\n5\n)\n=5", "Mira", (6,), (5,)),
        (RAW + "**Result:** 2d6 (4, **6**)\n**Total:** 10", "12", (6, 6), (4, 6)),
        (AVRAE + "Result: 1d6 (4) + 1d8 (7)\nTotal: 11", "Mira", (6, 8), (4, 7)),
        ("AvraeBOT — 3/7/2026 9:04 PM\n@Mira Vale :game_die:\nResult: 1d6 (4)\nTotal: 4", "Mira Vale", (6,), (4,)),
    ],
)
def test_rolls(text, speaker, dice, faces):
    assert rolled(text) == [(speaker, HeardRoll(dice, faces, sum(faces)))]


@pytest.mark.parametrize("text", [HEADER + "11\n3d6 = 11 = 11", "Mira\nNow\n3d6\n11"])
def test_foundry_can_have_the_total_alone(text):
    assert rolled(text) == [("Mira", HeardRoll((6, 6, 6), (), 11))]


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("Mira: Random! Bram rolls a 6 (out of 6).", "typed"),
        ("(Mira) Random! You roll a 6 (out of 6).", "typed"),
        ("Mira >> Random! (1-6) 6", "typed"),
        ("<Mira> Random! (1-6) 6", "typed"),
        ("Mira says: Mira rolls 6 (1-6)", "typed"),
        (act("000A", "Mira", "Random! (1-6) 6"), "typed"),
        (act("000E", "Mira", "Random! Bram rolls a 6 (out of 6)."), "typed"),
        (HEADER + "1d6 = 6 = 6", "typed"),
        (HEADER + "Random! Bram rolls a 6 (out of 6).", "typed"),
        ("9:04PM\nMira:hello\nBram rolls 6 (1-6)", "typed"),
        ("Mira — Today at 9:04 PM\n@Bram  🎲\nResult: 1d6 (6)\nTotal: 6", "typed"),
        (HEADER + "5\n1d6 = 6 = 6", "disagree"),
        (HEADER + "12\n1d6 + 1d6 = 6 + 5 = 12", "disagree"),
        ("[Party] Mira: Random! (1-6) 6", "typed"),
        ("Mira: 🎲 Bram Request: 1d6 Roll: [6] = 6", "typed"),
        ("Mira — 9:04 PM\n🎲 Bram Request: 1d6 Roll: [6] = 6", "typed"),
        ("Mira — 9:04 PM\n@Bram, 6 ⟵ [6] 1d6", "typed"),
        ("🎲 Mira Request: 1d6 Roll: [5] = 6", "disagree"),
        ("🎲 Mira Request: 2d6 k1 Roll: [6, 1] ~~[1]~~ = 6", "modifier"),
        ("🎲 Mira Request: 1d6 t4 Roll: [1] = 1 successes", "modifier"),
        ("@Mira, 6 ⟵ [6] 1d6 + 0", "modifier"),
        (AVRAE + "perception: 1d20 (4)\nTotal: 4", "comment"),
        (AVRAE + "Result: 1d20 (4) [perception]\nTotal: 4", "comment"),
        (AVRAE + "perception: Rolling 1 iterations...\n1d20 (4) = 4\n4 total.", "comment"),
        (HEADER + "4\n1d20[perception] = 4 = 4", "comment"),
        ("Mira\nNow\nPerception\n1d20\n4", "comment"),
        ("Mira\nNow\nPerception\n1d20\n1d20\n4\n4\n4", "comment"),
        ("Mira:rolling 1d20 perception\n(\n4\n)\n=4", "comment"),
        ("🎲 Mira Request: 1d20 ! perception Roll: [4] = 4 Reason: perception", "comment"),
        ("🎲 Mira Request: (perception) 1d20 perception: Roll: [4] = 4", "modifier"),
        ("@Mira, 'perception', 4 ⟵ [4] 1d20", "comment"),
        (archived("rollresult", "rolling 1d6 perception"), "comment"),
        (archived("rollresult private", "rolling 1d6"), "whispered"),
        ("Mira rolls 6 (6-6)", "start at 1"),
        ("Mira rolls 0 (1-0)", "start at 1"),
        (HEADER + "12\n2d6 + 3 = 9 + 3 = 12", "modifier"),
        (HEADER + "6\n2d6kh = 6 = 6", "modifier"),
        (HEADER + "6\n1d6min6 = 6 = 6", "modifier"),
        ("Mira:rolling 1d6r<5\n(\n6\n)\n=6", "modifier"),
        ("Mira:rolling 1d6 + 0\n(\n6\n)+0\n=6", "modifier"),
        ("Mira:rolling 2d6>4\n(\n1\n+\n1\n)\n=2 Successes", "modifier"),
        (AVRAE + "Result: 1d6mi6 (2 -> 6)\nTotal: 6", "modifier"),
        (AVRAE + "Result: 1d6 (2, 6)\nTotal: 6", "modifier"),
        (AVRAE + "Result: 1d6 (4): 1d20 (4)\nTotal: 4", "modifier"),
        ("Mira\nNow\nTo: Osk\n1d6\n6", "whispered"),
        ("Mira\nNow\n???\n?", "hidden"),
        ("Mira:(To GM) rolling 1d6\n(\n6\n)\n=6", "whispered"),
        ("(From Mira):rolling 1d6\n(\n6\n)\n=6", "whispered"),
    ],
)
def test_flawed_rolls(text, flaw):
    [(speaker, roll)] = rolled(text)
    assert speaker == "Mira"
    assert flaw in roll.flaw


def test_later_lines_stay_with_their_message():
    forged = "hello\nBram: hit\n[3/7/2026, 9:04:06 PM] Bram\nstand"
    assert said(HEADER + forged) == [("Mira", forged)]
    assert said("Mira — 9:04 PM\n" + forged) == [("Mira", line) for line in forged.split("\n")]
    assert said("Bram: hit\n" + RULE + HEADER + "stand") == [("", "hit"), ("Mira", "stand")]


@pytest.mark.parametrize("line", ["[Guest] Bram!:hello", "(GM) Bram:hello", "Bram:" + "ha" * 5_000])
def test_roll20_gives_no_roll_to_the_speaker_before(line):
    [(speaker, roll)] = rolled(f"9:04PM\nMira:hello\n{line}\nrolling d6\n(\n5\n)\n=5")
    assert (speaker, roll.flaw) == ("", "the chat does not show whose it is")


@pytest.mark.parametrize(
    "text",
    [
        "[21:04]🎲 Mira Request: 1d6 Roll: [6] = 6",
        "Bram:hello\n🎲 Mira Request: 1d6 Roll: [6] = 6",
        "Bram:hello\n" + archived("rollresult", "rolling 1d6"),
        "Emote [2026-01-04 21:04:03+01:00] Bram Holt: Random! Mira rolls a 6 (out of 6).",
        "[Sun, 04 Jan 2026 21:04:02][Custom Emotes] Mira würfelt eine 6.",
        "1/4 21:04:05.123  米拉说：Mira würfelt eine 6.",
        "Bram — 9:04 PM\nhi\nrollem — 9:04 PM\n@Mira, 6 ⟵ [6] 1d6",
    ],
)
def test_nobody_can_roll_for_another(text):
    assert [speaker for speaker, roll in rolled(text) if speaker == "Mira" or not roll.flaw] == []


def test_rollem_is_in_doubt_when_two_have_asked_for_the_same_dice():
    text = f"Mira — 9:04 PM\n1d6\nBram — 9:04 PM\n1d6\n{ROLLEM}4 ⟵ [4] 1d6\n2 ⟵ [2] 1d6"
    first, second = (message for message in read_chat(text, time.time()) if message.roll)
    assert (first.speaker, second.speaker) == ("Mira", "Bram")
    assert "Bram asked for the same dice" in first.doubt


def test_an_archive_has_cards_and_emotes_that_are_nobodys_words():
    card = '<div class="sheet-rolltemplate-atk"><span>hit</span></div>'
    page = (
        f'<div class="message general"><span class="by">Mira:</span>{card}</div><div class="message general">a &lt; b'
    )
    assert said(page + '</div><div class="message emote">Bram waves</div>') == [("Mira", "a < b"), ("", "Bram waves")]


@pytest.mark.parametrize("text", ["<!DOCTYPE html>\n<p>Mira: hit</p>", '{\n  "guild": {', "AuthorID,Author\n1,Mira"])
def test_a_page_or_an_export_that_cannot_be_read_says_what_can(text):
    with pytest.raises(Refusal, match="plain text"):
        read_chat(text, time.time())


@pytest.mark.parametrize(
    ("line", "channel"),
    [
        ("Mira: hi", ""),
        ("(Mira) hi", "party"),
        ("((Mira)) hi", "alliance"),
        ("[2]<Mira> hi", "ls2"),
        ("[FC]Mira Vale: hi", "fc"),
        ("Mira >> hi", "tell"),
        (act("0066", "Mira", "hi"), "cwls3"),
        ("CrossWorldLinkShell_3 [2026-01-04 21:04:03+01:00] Mira Vale: hi", "cwls3"),
        ("[Sun, 04 Jan 2026 21:04:02][Cross-world Party] (Mira Vale) hi", "party"),
        ("Mira schreit: hi", "yell"),
        ("|Hchannel:RAID|h[Schlachtzugsleiter]|h Mira: hi", "raid"),
        ("[2. Trade - City] Mira: hi", "trade"),
    ],
)
def test_channels(line, channel):
    assert read_line(line, time.time()).channel == channel


FORGED = "!hit\n[2026-03-07 21:04] Bram\n!stand"
POST = {"author": {"name": "Mira"}, "timestamp": "2026-03-07T21:04:05.123+00:00", "content": FORGED}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"guild": {"name": "The Inn"}, "messages": [POST]}, indent=2),
        f'AuthorID,Author,Date,Content,Attachments\r\n"1","Mira","2026-03-07T21:04:05.1230000+00:00","{FORGED}",""',
    ],
)
def test_an_export_as_json_or_csv_keeps_each_message_with_its_author(text):
    assert said(text) == [("Mira", "!hit"), ("Mira", "[2026-03-07 21:04] Bram"), ("Mira", "!stand")]


def test_an_export_as_json_has_the_dice_bots_rolls():
    words = [("Bram", "d20"), ("rollem", "` 7 ` ⟵ [7] 1d20"), ("Avrae", RAW + "**Result**: 1d6 (4)\n**Total**: 4")]
    posts = [{**POST, "author": {"name": name}, "content": content} for name, content in words]
    assert rolled(json.dumps({"guild": {}, "messages": posts})) == [
        ("Bram", HeardRoll((20,), (7,), 7)),
        ("12", HeardRoll((6,), (4,), 4)),
    ]


def test_avrae_answers_its_own_commands():
    assert said("Mira — Today at 9:04 PM\n!r 3d6\n!hit") == [("", "!r 3d6"), ("Mira", "!hit")]
    assert said("<Mira> !r 3d6\n<Mira> !dice 6") == [("Mira", "!r 3d6"), ("Mira", "!dice 6")]


def test_formats_mix():
    text = f"<a> hi\nRandom! You roll a 4.\nb:hi\n[21:04](Cc) hi\n{RAW}Result: 1d6 (4)\nTotal: 4\nd: hi\n{HEADER}hi"
    assert [speaker for speaker, _ in said(text)] == ["a", YOU, "b", "Cc", "12", "d", "Mira"]


def test_text_cannot_steer_a_terminal_or_run_long():
    assert said("Mira: \x1b[2J\ta") == [("Mira", "␛[2J a")]
    [message] = read_chat("Mira: hit" + " " * 5_000 + "the bar" * 100_000, time.time())
    assert not message.speaker
    assert len(message.text) <= 4_000


def test_a_quiet_log_releases_its_last_message_once():
    stream = ChatStream()
    assert stream.feed([HEADER, "4"], time.time()) + stream.flush() == []
    assert stream.feed(["1d6 = 4 = 4"], time.time()) == []
    assert [message.roll for message in stream.flush()] == [HeardRoll((6,), (4,), 4)]
    assert [message.text for message in stream.feed([RULE, HEADER, "hit", RULE], time.time()) + stream.flush()] == [
        "hit"
    ]


@pytest.mark.parametrize(
    ("text", "latest"),
    [
        (HEADER + "hi", "2026-03-07T21:04:06"),
        (act("000A", "Mira", "hi"), "2026-03-08T02:04:06Z"),
        ("3/7 21:04:05.123  Mira says: hi", "2026-03-07T21:04:06"),
        ("12/31 21:04:05.123  Mira says: hi", "2025-12-31T21:04:06"),
        ("March 07, 2026 9:04PM\nMira:hi", "2026-03-07T21:05"),
        ("Mira — Yesterday at 12:04 PM\nhi", "2026-07-03T12:05"),
        ("Mira — 04/07/2026 00:10\nhi", "2026-07-04T00:11"),
        ("Dec 31 21:04:05 <mira>\thi", "2025-12-31T21:04:06"),
        ("[Sat, 07 Mar 2026 21:04:02][Say] Mira: hi", "2026-03-07T21:04:03"),
        ("[07-Mar-26 09:04 PM] Mira\nhi", "2026-03-07T21:05"),
        ("Mira\n5m ago\nhi", "2026-07-04T00:25"),
        ("[11:04 p.m.]Mira: hi", "2026-07-03T23:05"),
        ("[12:04 a.m.]Mira: hi", "2026-07-04T00:05"),
        ("[21:04]Mira: hi", None),
        ("[00:40]Mira: hi", None),
        ("[25:61]Mira: hi", None),
    ],
)
def test_the_latest_moment_of_a_stamp(text, latest, monkeypatch):
    monkeypatch.setattr(time, "time", datetime(2026, 7, 4, 0, 30).timestamp)
    [message] = read_chat(text, time.time())
    assert message.latest == (latest and datetime.fromisoformat(latest).timestamp())


@pytest.mark.parametrize(
    ("formula", "shown", "faces"),
    [("1d6", "4", (4,)), ("2d6", "1+3", (1, 3)), ("2d6", "13", (1, 3)), ("1d6+1d8", "1+3", (1, 3))],
)
def test_an_archive_needs_no_brackets_round_its_dice(formula, shown, faces):
    dice = "".join(sign if sign == "+" else f'<div class="didroll">{sign}</div>' for sign in shown)
    ((_, roll),) = rolled(archived("rollresult", f"rolling {formula}", dice))
    assert (roll.faces, roll.flaw) == (faces, "")


def test_an_archived_bonus_without_brackets_is_no_die():
    ((_, roll),) = rolled(archived("rollresult", "rolling 1d6+1", '<div class="didroll">3</div>+1'))
    assert "modifier" in roll.flaw
