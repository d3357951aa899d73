"""A real gm-tools process whose discord.py is pointed at the fake."""

import os
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from threading import Thread

from discord_dealer.fake import TOKEN


class Program:
    """Its input is left open, and `output` has the lines that it has printed."""

    def __init__(self, discord, *arguments):
        self.discord, self.arguments, self.output = discord, arguments, []
        self.start()

    def start(self):
        launcher = [sys.executable, Path(__file__).with_name("launcher.py"), str(self.discord.port)]
        command = [*launcher, "--no-copy", "--seed", "3", *self.arguments]
        environment = {**os.environ, "GM_TOOLS_DISCORD_TOKEN": TOKEN}
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, env=environment, encoding="utf-8")
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def says(self, text):
        """Waits for it, and gives all the lines that have it."""
        return self.discord.until(lambda: [line for line in self.output if text in line])

    def kill(self):
        with self.process:
            self.process.kill()
            self._reader.join()
        self.discord.until(lambda: not self.discord.socket)

    def kill_and_restart(self):
        self.kill()
        edits = len(self.discord.history)
        self.start()
        self.discord.until(lambda: self.discord.socket and len(self.discord.history) > edits)

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line)
