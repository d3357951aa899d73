import pytest
from irc.chatters import CHANNEL, NGIRCD, Chatter, Ngircd, heard
from irc.network import Network


@pytest.fixture
def notes(gm, monkeypatch):
    """What the GM has been told."""
    monkeypatch.setattr("gm_tools.hosts.irc.dealer.FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr("gm_tools.hosts.irc.client.NICK_SECONDS", 0.01)
    monkeypatch.setattr("gm_tools.hosts.live.feed.SCENE_SECONDS", 0.01)
    told = []
    gm.hub.listeners.append(lambda reply: told.extend(reply.notes))
    return told


@pytest.fixture
def do(gm):
    """Types lines as the GM does, so that the dealer hears of them."""

    def submit(*lines):
        for line in lines:
            assert (reply := gm.hub.submit(line)).ok, reply.refusal

    return submit


@pytest.fixture
def network():
    server = Network()
    yield server
    server.stop()


@pytest.fixture
def open_table(do, notes):
    def start(server, *words, game="blackjack", pace=0):
        do("/set theme terse", "/set admit all", "/set welcome 100", f"/play {game} wait=600")
        do(f"/irc 127.0.0.1:{server.port} {CHANNEL} plain pace={pace} {' '.join(words)}")
        heard(notes, "IRC: ")

    return start


@pytest.fixture
def ngircd(tmp_path):
    if not NGIRCD:
        pytest.skip("needs ngircd")
    server = Ngircd(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def chatter(ngircd):
    made = []

    def connect(nick, **options):
        made.append(Chatter(ngircd.port, nick, **options))
        return made[-1]

    yield connect
    for each in made:
        each.close()
