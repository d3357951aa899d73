"""People's IRC clients, and a real server, which the tests start on 127.0.0.1."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress
from threading import Thread

CHANNEL = "#tavern"
NGIRCD = shutil.which("ngircd") or shutil.which("ngircd", path="/usr/sbin")


def until(condition, seconds=20):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "what was waited for never came"
        time.sleep(0.002)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Ngircd:
    def __init__(self, folder):
        self.port, config = free_port(), folder / "ngircd.conf"
        config.write_text(
            f"[Global]\nName = irc.test\nInfo = test\nListen = 127.0.0.1\nPorts = {self.port}\nMotdPhrase = hello\n"
            "[Limits]\nMaxPenaltyTime = 0\nMaxConnectionsIP = 0\nMaxNickLength = 16\n"
            f"[Options]\nDNS = no\nIdent = no\nPAM = no\nIncludeDir = {folder / 'none'}\n"
        )
        (folder / "none").mkdir()
        self._process = subprocess.Popen([NGIRCD, "-n", "-p", "-f", config], stdout=subprocess.DEVNULL)
        until(self._answers)

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def stop(self):
        self._process.kill()
        self._process.wait()


class Chatter:
    """`public` has what the dealer said in the channel, and `private` what it said to this client alone."""

    def __init__(self, port, nick, user="", channel=CHANNEL):
        self.nick, self.raw, self.public, self.private = nick, [], [], []
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        Thread(target=self._read, daemon=True).start()
        self.send(f"NICK {nick}", f"USER {user or nick.lower()} 0 * :{nick}", *([f"JOIN {channel}"] if channel else []))
        self.wait_for_raw(b" 366 " if channel else b" 376 ")

    def send(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def say(self, text, to=CHANNEL):
        self.send(f"PRIVMSG {to} :{text}")

    def wait_for_raw(self, piece):
        until(lambda: any(piece in line for line in self.raw))

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _read(self):
        with suppress(OSError), self._socket.makefile("rb") as lines:
            for line in lines:
                head, _, text = line.decode().rstrip("\r\n").partition(" :")
                match head.split():
                    case ["PING"]:
                        self.send(f"PONG :{text}")
                    case [source, "PRIVMSG" | "NOTICE", to] if source.startswith(":Dealer"):
                        (self.public if to == CHANNEL else self.private).append(text.replace("\x02", ""))
                self.raw.append(line)


def heard(lines, piece):
    """Waits for a line that has this in it."""
    try:
        return until(lambda: next((line for line in lines if piece in line), None))
    except AssertionError:
        raise AssertionError(f"{piece!r} is not in {lines}") from None
