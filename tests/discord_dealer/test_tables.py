"""What the people in a channel see and can do."""

import re

import pytest
from discord_dealer.people import CELLAR, TAVERN, Person, as_read, controls

from gm_tools.hosts.discord import unsent

pytestmark = pytest.mark.end_to_end
# Mira has 19 and Bram 18, against the House's 17.
CARDS = "10S 9S 10H 8H 10D 7D"


def test_a_round_by_buttons_is_one_message_and_the_next_round_has_another(tavern, gm):
    mira, bram = tavern.mira, tavern.bram
    tavern.open("blackjack")
    mira.clicks("Bet…", "5")
    bram.clicks("Bet 5 gp")
    bram.sees("Mira and Bram")
    tavern.at_prompt("/rig 5S 6S 10H 6H 10D 7D 10C", "/deal")
    mira.clicks("Double (5 gp)")
    bram.sees("Bram, will you")
    bram.clicks("Stand")
    mira.sees("Mira, you have won")
    mira.types("/tavern take")
    ended = mira.sees("Same as last time")
    assert (gm.purse("Mira"), gm.purse("Bram")) == (110_00, 95_00)
    assert [*tavern.discord.messages] == [ended["id"]]
    assert "will you" not in ended["content"]
    mira.clicks("Same as last time")
    assert mira.sees("In so far: Mira")["id"] != ended["id"]
    assert tavern.discord.messages[ended["id"]]["components"] == []


def test_the_wrong_person_and_a_second_click_are_refused_in_private(tavern):
    mira, bram = tavern.mira, tavern.bram
    tavern.deal("blackjack", "2S 3S 10H 8H 10D 7D 2C")
    shown = mira.sees("Hit")
    bram.clicks("Hit")
    bram.hears("That button is for Mira")
    mira.clicks("Hit", on=shown)
    mira.clicks("Hit", on=shown)
    mira.hears("has moved on")
    mira.sees("Mira: 2♠ 3♠ 2♣, 7")


def test_secret_dice_reach_their_owner_alone_and_a_form_opens_only_for_the_awaited(tavern):
    mira, bram = tavern.mira, tavern.bram
    tavern.deal("liars dice", "2 2 2 2 2 6 6 6 6 6")
    mira.hears("[2] [2] [2] [2] [2]")
    assert "That button is for Mira" in bram.clicks("Bid…").text
    click = bram.clicks("My dice")
    assert "[6] [6] [6] [6] [6]" in as_read(tavern.discord.until(lambda: click.text))
    assert "Bid…" not in controls(click.private[0])
    click = mira.clicks("My dice")
    mira.clicks("Bid…", "3", "4", on=tavern.discord.until(lambda: click.private)[0])
    bram.sees("The bid is 3 fours")
    assert "[2]" not in bram.private + tavern.owner.private
    assert not re.search(r"\[\d\]", as_read("".join(each["content"] for each in tavern.discord.history)))


def test_dice_are_picked_from_a_menu_and_a_players_extras_are_with_their_seat(tavern, gm):
    mira = tavern.mira
    tavern.open("dice poker", "/set lending on")
    mira.types("/bet 5")
    tavern.bram.clicks("Join (5 gp)")
    mira.sees("Mira and Bram")
    mira.clicks_in_seat("Lend…", "Bram", "7")
    tavern.discord.until(lambda: gm.purse("Bram") == 102_00)
    tavern.at_prompt("/rig 2 2 3 4 6 1 1 5 5 6 5 5", "/deal", "check", "check")
    mira.clicks("Swap…", "2 2")
    mira.sees("Mira swaps 2")
    assert sorted(re.findall(r"\[(\d)\]", mira.types("/table"))[-5:]) == [*"34556"]


def test_questions_talk_and_refusals_stay_out_of_the_channel(tavern):
    mira = tavern.mira
    tavern.deal("blackjack", CARDS)
    before = mira.sees("Stand")["content"].split("```")[0]
    assert "Beat the House" in mira.types("/rules")
    assert "95 gp in the purse" in mira.types("/balance")
    assert "The games here are" in mira.types("/tavern games")
    assert "talk" in mira.types("/tavern nice weather")
    assert "Only the GM" in mira.types("/tavern /abort")
    assert "<t:" in mira.sees("Time runs out")["content"]
    assert "Welcome to the table" in mira.types("/help")
    mira.clicks("Stand")
    after = mira.sees("Bram, will you")["content"].split("```")[0]
    assert len(after.removeprefix(before).splitlines()) == 1


def test_peoples_own_words_count_in_a_command_and_a_form_and_a_question_does_not(tavern, gm):
    mira, bram = tavern.mira, tavern.bram
    tavern.open("blackjack")
    assert "Mira" in mira.types("/bet 20 pls")
    bram.clicks("Bet…", "30 gp please")
    bram.sees("Mira and Bram")
    mira.types("/tavern should I bet 50?")
    assert (gm.purse("Mira"), gm.purse("Bram")) == (80_00, 70_00)
    tavern.at_prompt(f"/rig {CARDS}", "/deal")
    mira.types("/tavern should I hit?")
    assert "19" in mira.types("/tavern I'll stay")
    assert "Bram" in mira.types("/tavern insight Bram")


def test_a_name_stays_text(tavern):
    tavern.open("blackjack")
    for name in ("@everyone <@1>", "```**x**", "[a](http://b.c)", "# big ||s||"):
        Person(tavern.discord, name).types("/bet 5")
    tavern.at_prompt("/rig 2S 3S 2H 3H 2D 3D 2C 3C 9S 9H", "/deal")
    story, board, turn = tavern.mira.sees("Hit")["content"].split("```")
    assert "@everyone" not in story + board + turn
    unescaped = re.sub(r"\\.", "-", story + turn)
    assert [mark for mark in ("<@", "**x", "[a]", "://", "||", "`") if mark in unescaped] == []
    assert "```**x**" in as_read(story)


def test_a_name_does_not_give_its_players_purse(tavern, gm):
    tavern.open("blackjack")
    tavern.mira.types("/bet 5")
    Person(tavern.discord, "Mira", number=42).types("/bet 50")
    assert gm.purse("Mira") == 95_00


def test_the_gm_admits_from_discord_but_cannot_touch_the_computer(tavern):
    tavern.at_prompt("/discord")
    assert "no table in this channel" in tavern.mira.types("/bet 5")
    tavern.owner.types("/play")
    tavern.owner.clicks("Blackjack", on=tavern.owner.interactions[-1].private[0])
    tavern.mira.sees("Bets are open")
    assert "waits for the GM" in tavern.mira.types("/bet 5")
    tavern.owner.hears("Mira")
    tavern.owner.clicks("Let in", on=tavern.owner.shown_in_private("Let in"))
    tavern.mira.sees("In so far: Mira")
    assert re.search(r"Mira +-", tavern.owner.types("/balance"))
    assert tavern.owner.interactions[-1].text.startswith("```")
    assert "undo" in tavern.owner.types("/tavern help")
    assert "at the gm-tools prompt only" in tavern.owner.types("/tavern backup")


def test_a_gm_named_at_the_prompt_replaces_the_owner_and_keeps_the_rights_by_id(tavern):
    tavern.open("blackjack")
    tavern.at_prompt("/discord gm @Bram")
    assert "Only the GM" in tavern.owner.types("/tavern /abort")
    assert "7 gp" in tavern.bram.types("/tavern purse Zed 7")
    tavern.bram.username = "bram2"
    assert "Only the GM" in Person(tavern.discord, "Bram", number=42).types("/tavern /abort")
    assert "8 gp" in tavern.bram.types("/tavern purse Zed 8")


def test_each_channel_has_a_table_of_its_own(tavern, gm):
    tavern.open("blackjack")
    tavern.mira.types("/bet 5")
    cyra, mira = (Person(tavern.discord, name, channel=CELLAR) for name in ("Cyra", "Mira"))
    cyra.types("/play deathroll")
    cyra.types("/bet 9")
    assert "in another channel" in mira.types("/bet 20")
    assert "Mira" not in cyra.sees("Bets are open for Deathroll. In so far: Cyra")["content"]
    assert "Cyra" not in tavern.discord.in_channel(TAVERN)[-1]["content"]
    assert "the-cellar" in tavern.at_prompt("/tables")
    assert (gm.purse("Mira"), gm.purse("Cyra")) == (95_00, 91_00)
    assert "no table" in Person(tavern.discord, "Eve", channel=7, server=8).types("/play deathroll")
    tavern.at_prompt("/at the-cellar", "/close")
    assert cyra.sees("This table is closed")["components"] == []


def test_a_busy_table_still_acknowledges_and_many_moves_make_few_edits(tavern, gm):
    tavern.open("blackjack")
    people = [Person(tavern.discord, name) for name in ("Ann", "Bob", "Cyra", "Dunstan", "Elke", "Fenn", "Gorm")]
    with gm.hub.lock:
        edits = len(tavern.discord.history)
        assert [person.starts_typing("/bet 5").response for person in people] == [5] * 7
    people[0].sees("Ann, Bob, Cyra, Dunstan, Elke, Fenn and Gorm")
    assert len(tavern.discord.history) - edits < 7


def test_games_are_offered_as_they_are_typed(tavern):
    tavern.open("blackjack")
    assert tavern.mira.starts_typing("/play LIAR", kind=4).data["choices"] == [
        {"name": "Liar's Dice", "value": "liars-dice"}
    ]


def test_every_game_takes_bets_by_button_and_is_dealt_within_the_limits(tavern, gm):
    from gm_tools.games import all_games

    mira, bram = tavern.mira, tavern.bram
    tavern.open("blackjack")
    for game in all_games().values():
        tavern.at_prompt(f"/play {game.id} wait=0")
        labels = [*controls(mira.sees(f"Bets are open for {game.title}"))]
        bet = next(label for label in labels if label.endswith("…"))
        mira.clicks(bet, "2", "4")
        labels = [*controls(mira.sees("In so far: Mira"))]
        bram.clicks(bet if bet in labels else "Join (2 gp)", "2", "4")
        bram.sees("Mira and Bram")
        tavern.at_prompt("/deal")
        tavern.discord.until(lambda: "In so far" not in mira.message["content"])
        if gm.table.dealer.in_round:
            tavern.at_prompt("/abort")


def test_forty_long_names_overflow_into_further_messages_and_no_line_is_lost(tavern):
    tavern.open("blackjack")
    names = [f"{letter * 18}_{other * 18}" for letter in "ABCDE" for other in "klmnpqrs"]
    bets = ", ".join(f'"{name}"' for name in names[:20]), ", ".join(f'"{name}"' for name in names[20:])
    tavern.at_prompt(*(f"/bet {some} 5" for some in bets), "/deal")
    tavern.mira.sees("shows the rest")
    tavern.discord.until(lambda: tavern.gm.hub.sources["discord"].is_up_to_date.is_set())
    shown = as_read("\n".join(each["content"].split("```")[0] for each in tavern.discord.history))
    assert [name for name in names if not re.search(rf"{name}.*[♠♥♦♣]|[♠♥♦♣].*{name}", shown)] == []


def test_help_and_advice_name_the_commands_that_discord_has(tavern):
    tavern.open("blackjack")
    assert "Press a button" in tavern.mira.types("/tavern help")
    assert "/tavern games" in tavern.mira.types("/play nosuch")


def test_a_private_answer_that_could_not_be_sent_outlasts_a_restart_and_comes_once(tavern):
    tavern.open("blackjack")
    tavern.mira.types("/bet 5")
    tavern.restart()
    tavern.at_prompt("Mira: !purse")
    tavern.restart()
    assert "95 gp in the purse" in tavern.mira.types("/rules")
    tavern.discord.until(lambda: not unsent.waiting(tavern.gm.hub, f"discord:{tavern.mira.number}"))
    assert "95 gp in the purse" not in tavern.mira.types("/rules")
