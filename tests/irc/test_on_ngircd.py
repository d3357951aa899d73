"""Real clients and a real server."""

import json
import re
import subprocess
import sys

import pytest
from helpers import run_program
from irc.chatters import CHANNEL, heard, until
from live.patrons import NAMES, Patron, check_secrets, winnings

pytestmark = pytest.mark.end_to_end

# The program itself, but with no pause for effect in the telling, or before the House rolls.
HURRIED = (
    "from gm_tools import cli; from gm_tools.app import turn_timer; from gm_tools.hosts.live import feed;"
    "feed.SCENE_SECONDS = turn_timer.HOUSE_SECONDS = 0.05; raise SystemExit(cli.main())"
)


class Tavern:
    """Seven patrons, and a gm-tools at whose keyboard nobody sits."""

    def __init__(self, folder, chatter):
        self.options = ["--campaign", str(folder / "night.db"), "--no-copy", "--seed", "7"]
        self.seats = {Patron(name): chatter(name) for name in NAMES}
        self.public = chatter("Onlooker").public
        self._errors = folder / "errors"
        self._read = dict.fromkeys(self.seats, (0, 0))

    def start(self, *lines):
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-c", HURRIED, *self.options],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def kill(self):
        self.process.kill()
        self.process.communicate()
        assert self._errors.read_text() == ""

    def play(self, game, stakes, kill_after):
        since, host = len(self.public), next(iter(self.seats.values()))
        host.say(f"!play {game}")
        until(lambda: "bets open" in " ".join(self.public[since:]))
        for (patron, client), stake in zip(self.seats.items(), stakes, strict=True):
            client.say(patron.bet(stake).said)
            until(lambda name=patron.name: f"Bets: {name}" in " ".join(self.public[since:]))
        host.say("I bet you can't beat me tonight")
        moves = 0
        while (turn := until(lambda: self._next_move() or self._is_over(since))) is not True:
            if (moves := moves + 1) == kill_after:
                self._restart(*turn)
            else:
                turn[0].say(turn[1].said)
        assert moves > kill_after

    def _restart(self, client, move):
        """The move is made while nobody is dealing, so the patron has to be asked again."""
        # The answer shows that all before it is confirmed, so no line comes twice to confuse the onlooker's count.
        since = len(client.private)
        client.say("!purse")
        until(lambda: any(" gp" in line for line in client.private[since:]))
        self.kill()
        client.say(move.said)
        self.start()

    def _next_move(self):
        for patron, client in self.seats.items():
            public, private = self._read[patron]
            self._read[patron] = until_public, until_private = len(client.public), len(client.private)
            for line in client.public[public:until_public]:
                patron.hear(line)
            for line in client.private[private:until_private]:
                patron.learn(line)
            if move := patron.move():
                return client, move
        return None

    def _is_over(self, since):
        told = " ".join(self.public[since:])
        is_settled = all(re.search(f"{name} (takes|pushes|loses)", told) for name in NAMES)
        return is_settled or "takes the pot" in told


def test_seven_patrons_play_three_games_through_three_kills_with_no_gm(ngircd, chatter, tmp_path):
    tavern = Tavern(tmp_path, chatter)
    waits = (f"/house {game} wait=2" for game in ("blackjack", "deathroll", "liars-dice"))
    open_house = ("/set theme terse", "/set admit all", "/set welcome 500")
    tavern.start(*open_house, *waits, f"/irc 127.0.0.1:{ngircd.port} {CHANNEL} plain pace=0")
    try:
        heard(tavern.public, "pulls up a stool")
        tavern.play("blackjack", (50, 20, 10, 30, 40, 60, 70), kill_after=4)
        tavern.play("deathroll", (50, 20, 10, 30, 40, 60, 70), kill_after=9)
        tavern.play("liars-dice", (25,) * 7, kill_after=5)
    finally:
        print(*tavern.public, *(line for client in tavern.seats.values() for line in client.private), sep="\n")
        tavern.kill()
    won = winnings(tavern.public)
    ledger = json.loads(run_program(*tavern.options, "--json", stdin="/irc off\n").stdout.splitlines()[-1])
    assert {name: coins / 100 for name, coins in ledger["net"].items() if name in NAMES} == won
    assert ledger["pot"] == 0
    assert all(won.values())
    check_secrets(tavern.public, tavern.seats)
    for patron, client in tavern.seats.items():
        assert set(re.findall(r"(\w+), your secret dice", " ".join(client.private))) == {patron.name}
    assert not any("Time is up" in line for line in tavern.public)


def test_a_guest_keeps_their_seat_under_a_new_nick_and_whoever_takes_the_old_one_gets_nothing(
    ngircd, chatter, open_table, do
):
    mira, bram = chatter("Mira"), chatter("Bram")
    open_table(ngircd, game="liars-dice")
    for each in (mira, bram):
        each.say("bet 5")
        heard(bram.public, f"{each.nick} 5 gp")
    mira.send("NICK Mira_afk")
    bram.wait_for_raw(b"Mira_afk")
    impostor = chatter("Mira", user="mallory")
    heard(impostor.private, "Welcome")
    do("/deal")
    heard(mira.private, "Mira, your secret dice")
    impostor.say("bid 1 2")
    until(lambda: impostor.private[1:])
    mira.say("bid 1 3")
    heard(bram.public, "Mira bids a single three")
    assert "secret" not in " ".join(impostor.private)


def test_someone_who_quits_is_not_waited_for(ngircd, chatter, open_table, do, monkeypatch):
    monkeypatch.setattr("gm_tools.app.turn_timer.AWAY_SECONDS", 0.1)
    mira, bram = chatter("Mira"), chatter("Bram")
    open_table(ngircd, game="liars-dice")
    for each in (mira, bram):
        each.say("bet 5")
        heard(bram.public, f"{each.nick} 5 gp")
    do("/deal")
    mira.close()
    heard(bram.public, "Time is up for Mira")


def test_a_kick_stops_play_until_the_dealer_is_invited_back(gm, ngircd, chatter, open_table, do, notes):
    op = chatter("Op")
    open_table(ngircd)
    op.send(f"KICK {CHANNEL} Dealer :closing time")
    heard(notes, "Op has kicked the dealer out of #tavern (closing time)")
    do("/bet Bram 7")
    op.send(f"INVITE Dealer {CHANNEL}")
    heard(op.public, "Bram 7 gp")


def test_long_narration_in_wide_letters_arrives_whole_in_few_lines(ngircd, chatter, open_table, do):
    onlooker = chatter("Onlooker")
    open_table(ngircd)
    names = [letter * 20 for letter in "龍虎鶴蛇猿馬羊犬猫鼠"]
    do(f"/bet {', '.join(names)} 5")
    heard(onlooker.public, names[-1])
    assert all(name in " ".join(onlooker.public) for name in names)
    assert not any(line.endswith(b"[CUT]\r\n") for line in onlooker.raw)
    assert len([line for line in onlooker.public if not line.isascii()]) == 2
