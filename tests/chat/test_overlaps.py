"""However a chat is cut into overlapping copies, the table ends as it would from each message once.

For a longer run, set GM_TOOLS_TEST_SEEDS.
"""

import os
from random import Random
from time import time

import pytest
from helpers import Gm

from gm_tools.app.listening.intent import Ear
from gm_tools.app.listening.questions import Unsettled
from gm_tools.campaign.records import Answer, Player, Progress
from gm_tools.chat.formats import read_chat
from gm_tools.engine.requests import BARE_DICE, HOUSE

SEEDS = int(os.environ.get("GM_TOOLS_TEST_SEEDS", 2))
GAMES = ("4-5-6", "deathroll", "dicejack")
TALK = ("lol", "gg", "come on", "no way", "who has the bowl?", "I'll hit the bar after this one")
# Speech and a roll in each format. None has a time, which would make it easy.
FORMATS = {
    "ffxiv": ("{who}: {text}", "Random! {who} rolls a {face} (out of {sides})."),
    "party": ("({who}) {text}", "({who}) Random! (1-{sides}) {face}"),
    "wow": ("{who} says: {text}", "{who} rolls {face} (1-{sides})"),
    "roll20": ("{who}:{text}", "{who}:rolling 1d{sides}\n(\n{face}\n)\n={face}"),
}


def seated(path, game):
    gm = Gm(path)
    return gm, gm("/set dealer Osk", f"/play {game} rolls=manual Mira, Bram 5")["public"]


def state(gm):
    campaign = gm.table.campaign
    return dict(campaign.all(Answer)), campaign.get(Progress), dict(campaign.all(Player))


def passes_for_whole(gm, half):
    """As "roll" does, cut from "rolling", or 4, cut from 41."""
    return Ear(gm.table).may_be_command(half.text) or (half.roll and not half.roll.flaw)


def true_chat(gm, told, form, random):
    """Two rounds' messages, the place of the second deal, and the state after each, when they are heard one by one."""
    speech, roll = FORMATS[form]
    table, chat, deals, states = gm.table, [], set(), {}

    def narrate(messages):
        if random.random() < 0.6:
            chat.extend(speech.format(who="Osk", text=line) for text in messages for line in text.split("\n"))

    narrate(told)
    while len(chat) < 120 and (table.dealer.in_round or not deals):
        if not table.dealer.in_round:
            deals.add(len(chat))
            narrate(gm("/again")["public"])
        wait, luck = random.choice(table.dealer.waits()), random.random()
        who = "Osk" if wait.who == HOUSE else table.roster.name(wait.who)
        if luck < 0.3:
            who = random.choice(("Mira", "Bram", "Cole"))
        if luck < 0.2:
            chat.append(speech.format(who=who, text=random.choice(TALK)))
        elif wait.options:
            chat.append(speech.format(who=who, text=random.choice(("hit", "stand"))))
        else:
            sides = 999 if wait.dice[0] == BARE_DICE else wait.dice[0]
            chat.append(roll.format(who=who, sides=sides, face=random.randint(1, sides)))
        heard = len(chat)
        narrate(gm.hear_live(read_chat(chat[-1], time())).public)
        states |= dict.fromkeys(range(heard, len(chat) + 1), state(gm))
    return chat, deals, states


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_overlapping_copies_count_each_message_once(tmp_path, game, form, seed):
    random = Random(f"{game}/{form}/{seed}")
    twin, told = seated(tmp_path / "twin.db", game)
    chat, deals, states = true_chat(twin, told, form, random)
    gm, _ = seated(tmp_path / "test.db", game)
    gm.hub.app._handler.chat_memory.own_narration = twin.hub.app._handler.chat_memory.own_narration
    read = 0
    while read < len(chat):
        if read in deals:
            deals.remove(read)
            del states[read]
            gm("/again")
        start = max(read - random.choice((0, 0, 1, 2, 3, 8, 999)), 0)
        end = min(read + random.choice((0, 1, 1, 2, 3, 6, 20)), len(chat), *deals)
        lines = chat[start:end]
        if not lines:
            continue
        if end < len(chat) and random.random() < 0.2:
            half = chat[end][: random.randrange(len(chat[end]))]
            lines += [half] * (not any(passes_for_whole(gm, each) for each in read_chat(half, time())))
        text = "\n".join(lines)
        # Shown if the test fails.
        print(f"--- {start} to {end}, of which {read - start} were read\n{text}")
        for is_undone in (True, False)[random.random() > 0.1 :]:
            before, was = gm.table.campaign.steps(1), state(gm)
            reply = random.choice((gm.hear_paste, gm.hear_copy))(text)
            print(reply and (reply.refusal or reply.notes))
            while question := gm.table.campaign.get(Unsettled).question:
                if not question.later_starts:
                    # These players choose without waiting for an answer, and mean it.
                    print(gm("/count")["gm"])
                    continue
                first = start + len(read_chat(text, time())) - len(question.messages)
                print(gm("/count" if first + min(question.later_starts) > read else "/skip")["gm"])
            if not is_undone or gm.table.campaign.steps(1) == before:
                break
            gm("/undo")
            assert state(gm) == was
        read = end
        assert read not in states or state(gm) == states[read]
        if random.random() < 0.1:
            gm.restart()
    assert state(gm) == state(twin)
