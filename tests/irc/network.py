"""A scripted IRC server on 127.0.0.1, for what ngircd lacks: SASL, accounts, and faults on demand."""

import re
import socket
from base64 import b64decode
from contextlib import suppress
from itertools import count
from threading import Thread

from irc.chatters import CHANNEL, until


class Network:
    """`sent` has every line from the dealer. `members` is who is in the channel: the account, or "0", by source.

    The lines in `refusals` take the place of the usual answer to a command.
    """

    def __init__(self, tls=None):
        self.abilities = ["multi-prefix account-notify extended-join", "sasl=PLAIN,EXTERNAL account-tag chghost"]
        self.members, self.refusals, self.sent, self.logins = {}, {}, [], []
        self.password, self.connections = "correct horse", 0
        self._tls, self._peer, self._tokens = tls, None, count()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        Thread(target=self._serve, daemon=True).start()

    def send(self, *lines):
        self.send_bytes("".join(f"{line}\r\n" for line in lines).encode())

    def send_bytes(self, data):
        self._peer.sendall(data)

    def say(self, source, text, to=CHANNEL):
        account = self.members.get(source, "0")
        self.send(f"{'' if account == '0' else f'@account={account} '}:{source} PRIVMSG {to} :{text}")
        self.settle()

    def join(self, source, account="0"):
        self.members[source] = account
        self.send(f":{source} JOIN {CHANNEL} {'*' if account == '0' else account} :Someone")
        self.settle()

    def quit(self, source):
        del self.members[source]
        self.send(f":{source} QUIT :gone")
        self.settle()

    def settle(self):
        """Returns once the dealer has read all that it was sent."""
        self.send(f"PING {(token := f'sync{next(self._tokens)}')}")
        until(lambda: f"PONG {token}" in self.sent)

    def told(self, target):
        starts = (f"PRIVMSG {target} ", f"NOTICE {target} ")
        return " ".join(line.partition(" :")[2] for line in self.sent if line.startswith(starts)).replace("\x02", "")

    def wait_for(self, target, piece):
        try:
            until(lambda: piece in self.told(target))
        except AssertionError:
            raise AssertionError(f"{piece!r} did not go to {target}: {self.sent}") from None

    def drop(self):
        with suppress(OSError, AttributeError):
            self._peer.shutdown(socket.SHUT_RDWR)

    def stop(self):
        self.drop()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _serve(self):
        with suppress(OSError):
            while True:
                peer = self._listener.accept()[0]
                peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.connections += 1
                with suppress(OSError), peer, self._tls.wrap_socket(peer, True) if self._tls else peer as self._peer:
                    self._talk()

    def _talk(self):
        with self._peer.makefile("rb") as lines:
            for data in lines:
                line = data.decode(errors="replace").removesuffix("\r\n")
                words = line.replace(" :", " ", 1).split()
                answer = self.refusals.get(line, self.refusals.get(words[0]))
                self.send(*(self._answer(words) if answer is None else answer))
                self.sent.append(line)

    def _answer(self, words):
        match words:
            case ["CAP", "LS", _]:
                self._nick = self._has_ended_cap = None
                return [f":net CAP * LS * :{self.abilities[0]}", f":net CAP * LS :{self.abilities[1]}"]
            case ["CAP", "REQ", *wanted]:
                return [f":net CAP * ACK :{' '.join(wanted)}"]
            case ["AUTHENTICATE", "PLAIN"]:
                return ["AUTHENTICATE +"]
            case ["AUTHENTICATE", answer]:
                self.logins.append(b64decode(answer).decode().split("\0"))
                return [":net 903 * :Welcome" if self.logins[-1][2] == self.password else ":net 904 * :Failed"]
            case ["NICK", nick]:
                self._nick = nick
                return self._welcome()
            case ["CAP", "END"]:
                self._has_ended_cap = True
                return self._welcome()
            case ["JOIN", channel]:
                return [f":{self._nick}!gmtools@dealer.test JOIN {channel} * :dealer"]
            case ["WHO", channel, "%uhna"]:
                rows = ((*re.split("[!@]", source), account) for source, account in self.members.items())
                found = [f":net 354 {self._nick} {user} {host} {nick} {account}" for nick, user, host, account in rows]
                return [*found, f":net 315 {self._nick} {channel} :End"]
            case ["PING", token]:
                return [f":net PONG net :{token}"]
        return []

    def _welcome(self):
        lines = ("001 {} :Welcome", "005 {} WHOX :are supported", "422 {} :No MOTD")
        return [f":net {line.format(self._nick)}" for line in lines if self._nick and self._has_ended_cap]
