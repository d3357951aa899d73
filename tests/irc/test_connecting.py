"""The /irc command, TLS, passwords, and all that can keep the dealer out."""

import shutil
import ssl
import subprocess

import pytest
from irc.chatters import CHANNEL, free_port, heard, until
from irc.network import Network

from gm_tools.hosts.irc.settings import from_words

MIRA = "Mira!mira@home.test"


def about_irc(notes):
    return [note for note in notes if note.startswith("IRC: ")]


@pytest.fixture
def copied(monkeypatch):
    return lambda text: monkeypatch.setattr("gm_tools.hosts.hub.read_clipboard", lambda: text)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/irc", "Name a server and a channel"),
        ("/irc #tavern", "A server looks like"),
        ("/irc 127.0.0.1:99999 #tavern", "A server looks like"),
        ("/irc 127.0.0.1:1", "The channel comes after"),
        ("/irc 127.0.0.1:1 #a,#b", "The channel comes after"),
        ("/irc 127.0.0.1:1 #tavern nick=9lives", "A nick is"),
        ("/irc 127.0.0.1:1 #tavern hunter2", "After the channel"),
        ("/irc 127.0.0.1:1 #tavern password=hunter2", "neither used nor kept"),
        ("/irc 127.0.0.1:1 #tavern password hunter2", "neither used nor kept"),
        ("/irc 127.0.0.1:1 #tavern account=Dealer", "There is no password for Dealer"),
    ],
)
def test_a_bad_line_is_refused_and_not_repeated(gm, line, why):
    assert why in (error := gm.refused(line))
    assert "hunter2" not in error
    assert not gm.hub.sources


@pytest.mark.parametrize(
    ("words", "port", "is_plain"),
    [
        ({"host": "irc.example.org"}, 6697, False),
        ({"host": "irc.example.org", "port": "6667"}, 6667, False),
        ({"host": "irc.example.org", "plain": "yes"}, 6667, True),
        ({"host": "localhost"}, 6667, True),
        ({"host": "127.0.0.1", "port": "6697"}, 6697, False),
    ],
)
def test_plain_text_is_used_only_when_asked_for_or_on_this_computer(words, port, is_plain):
    settings = from_words({"port": "", "channel": CHANNEL, **words})
    assert (settings.port, settings.is_plain) == (port, is_plain)


@pytest.mark.parametrize("setting", ["password", "account=Dealer", "gm=Alice"])
def test_no_login_goes_to_another_computer_in_plain_text(gm, monkeypatch, setting):
    monkeypatch.setattr("gm_tools.hosts.irc.dealer.Dealer", lambda *_: pytest.fail("It would have connected."))
    assert "Without TLS" in gm.refused(f"/irc irc.example.org {CHANNEL} plain {setting}")


def test_a_missing_library_says_how_to_install_it(gm, monkeypatch):
    monkeypatch.setattr("gm_tools.hosts.extras.find_spec", lambda name: None)
    assert "pip install pydle" in gm.refused("/irc 127.0.0.1:1 #tavern")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.parametrize(
    ("name", "is_trusted", "told"),
    [
        ("IP:127.0.0.1", True, "dealing in"),
        ("IP:127.0.0.1", False, "self-signed"),
        ("DNS:other.test", True, "mismatch"),
    ],
)
def test_the_password_goes_over_tls_to_a_trusted_server_only(
    do, notes, copied, tmp_path, monkeypatch, name, is_trusted, told
):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    made = [*request.split(), f"subjectAltName={name}", "-out", certificate, "-keyout", key]
    subprocess.run(made, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = Network(tls)
    copied(server.password)
    do(f"/irc 127.0.0.1:{server.port} {CHANNEL} account=Croupier password")
    assert told in heard(notes, "IRC: ").replace("self signed", "self-signed")
    server.stop()
    assert server.logins == ([["", "Croupier", "correct horse"]] if told == "dealing in" else [])


def test_the_password_is_kept_for_a_restart_and_shown_nowhere(gm, network, open_table, notes, copied, capfd, caplog):
    caplog.set_level("DEBUG")
    copied(" correct horse\n")
    open_table(network, "password")
    gm.restart()
    with gm.hub.lock:
        gm.hub.sources.reopen_hosts()
    until(lambda: gm.hub.sources.posts_narration)
    assert network.logins == [["", "Dealer", "correct horse"]] * 2
    assert "horse" not in "".join((*notes, *capfd.readouterr()))
    assert "AUTHENTICATE" not in caplog.text
    assert not any(b"horse" in path.read_bytes() for path in gm.path.parent.glob("test.db*"))
    assert "no password" in gm.hub.submit(f"/irc localhost:{network.port} {CHANNEL} account=Dealer").refusal.message
    assert gm.hub.submit("/irc forget").ok
    assert "no password" in gm.refused("/irc")


def test_a_wrong_password_gets_one_line_and_can_be_mended(network, open_table, do, notes, copied):
    copied("wrong horse")
    open_table(network, "password")
    assert ["refused the password for Dealer" in note for note in about_irc(notes)] == [True]
    assert f"JOIN {CHANNEL}" not in network.sent
    copied(network.password)
    do("/irc password")
    heard(notes, "dealing in")


def test_a_server_without_sasl_gets_no_password(network, open_table, notes, copied):
    copied(network.password)
    network.abilities[1] = "account-tag"
    open_table(network, "password")
    assert "no SASL" in heard(notes, "IRC: ")
    assert network.logins == []


@pytest.mark.parametrize(
    ("asked", "answer", "told"),
    [
        ("NICK", ":net 432 * Dealer :Reserved", "refused the nick Dealer (Reserved)"),
        ("NICK Dealer", ":net 433 * Dealer :In use", "as Dealer2, because Dealer was taken"),
        ("USER", ":net 465 * :You are banned", "does not let the dealer in (You are banned)"),
        ("JOIN", f":net 474 Dealer {CHANNEL} :Banned (+b)", "cannot join #tavern (Banned (+b))"),
    ],
)
def test_a_refusal_gets_one_line(network, open_table, notes, asked, answer, told):
    network.refusals[asked] = [answer]
    open_table(network)
    assert [told in note for note in about_irc(notes)] == [True]


def test_an_unreachable_server_is_reported(do, notes):
    do(f"/irc 127.0.0.1:{free_port()} {CHANNEL} plain")
    assert "nothing is listening" in heard(notes, "IRC: cannot reach")


def test_many_failed_tries_get_one_line(network, open_table, notes):
    network.refusals["USER"] = ["ERROR :Too many connections"]
    open_table(network)
    until(lambda: network.connections > 3)
    assert ["Too many connections" in note for note in about_irc(notes)] == [True]


def test_what_the_server_never_confirmed_is_said_again_after_a_drop(gm, network, open_table, notes):
    network.members[MIRA] = "0"
    open_table(network)
    network.wait_for(CHANNEL, "stool")
    until(lambda: network.sent[-1].startswith("PING"))
    network.refusals["PING"] = []
    network.say(MIRA, "bet 5")
    network.wait_for(CHANNEL, "Mira 5 gp")
    until(lambda: network.sent[-1].startswith(("PING", "PONG")))
    network.sent.clear()
    network.send_bytes(f":{MIRA} PRIVMSG {CHANNEL} :bet 9".encode())
    network.drop()
    network.wait_for(CHANNEL, "The dealer is back")
    assert "Mira 5 gp" in network.told(CHANNEL)
    assert "Mira 9 gp" not in network.told(CHANNEL)
    assert len([note for note in notes if "IRC: lost" in note]) == 1


def test_a_moderated_channel_loses_no_line(network, open_table, do, notes):
    open_table(network)
    network.wait_for(CHANNEL, "stool")
    network.refusals["PRIVMSG"] = [f":net 404 Dealer {CHANNEL} :Cannot send"]
    do("/bet Bram 7")
    heard(notes, "may not speak")
    network.settle()
    network.refusals.clear()
    network.sent.clear()
    network.send(f":Op!op@op.test MODE {CHANNEL} +v Dealer")
    network.wait_for(CHANNEL, "Bram 7 gp")


def test_off_says_goodbye_and_stays_off_after_a_restart(gm, network, open_table, do):
    open_table(network)
    # An answer that is still on its way would reset the closed connection, and the goodbye would be lost with it.
    heard(network.sent, "PING")
    network.settle()
    do("/irc off")
    heard(network.sent, "QUIT")
    gm.restart()
    gm.hub.sources.reopen_hosts()
    assert not gm.hub.sources


def test_the_dealer_asks_again_at_a_table_where_the_gm_is_not(network, open_table, do):
    open_table(network)
    do("/rig 10H 9H 10S 8S", "/bet Cole 5", "/deal", "/at cellar")
    network.wait_for(CHANNEL, "Cole, hit")
    network.drop()
    until(lambda: "Cole, hit" in network.told(CHANNEL).partition("nobody has touched the table")[2])


def test_a_login_service_that_is_down_is_not_taken_for_a_wrong_password(network, open_table, notes, copied):
    copied(network.password)
    open_table(network, "password")
    network.refusals["AUTHENTICATE PLAIN"] = [":net 904 * :Failed"]
    network.drop()
    until(lambda: network.connections > 2)
    network.refusals.clear()
    network.wait_for(CHANNEL, "The dealer is back")
    assert not any("refused the password" in note for note in notes)


def test_a_server_may_spell_the_channel_in_its_own_way_and_give_whox_a_value(network, do, notes):
    network.refusals["CAP END"] = [f":net {line}" for line in ("001 Dealer :Hi", "005 Dealer WHOX=2 :ok", "422 Dealer")]
    network.refusals["JOIN"] = [":Dealer!gmtools@dealer.test JOIN #INN{1}"]
    do(f"/irc 127.0.0.1:{network.port} #inn[1] plain pace=0")
    heard(notes, "dealing in #inn[1]")
    assert "WHO #inn[1] %uhna" in network.sent
