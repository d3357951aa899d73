"""Sends one line through each way in, and waits until its reply is whole."""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from gm_tools.hosts.hub import Hub

PROGRAM = str(Path(sys.executable).with_name("gm-tools"))
# prompt_toolkit turns bracketed paste on when it is ready for a line.
_READY = b"\x1b[?2004h"
_REFUSED = "✗".encode()
# As between two keys of a very quick typist. Any sooner, and the prompt waits to see whether this is a paste.
_BEFORE_ENTER_SECONDS = 0.05


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def percentile(samples, share):
    return sorted(samples)[min(int(len(samples) * share), len(samples) - 1)]


@contextmanager
def python(campaign):
    with closing(Hub(campaign, 1)) as hub:
        hub.is_at_prompt = True
        yield hub.submit


@contextmanager
def pipe(campaign, cache=None):
    """`cache` is a folder to use in place of the user's cache folder."""
    command = [PROGRAM, "--json", "--no-copy", "--seed", "1", "--campaign", campaign]
    environment = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    ends = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **ends, text=True, bufsize=1, env=environment) as process:

        def send(line):
            process.stdin.write(f"{line}\n")
            return json.loads(process.stdout.readline())

        send.pid = process.pid
        yield send


@contextmanager
def prompt(campaign):
    """On a pseudo-terminal, so not on Windows. A line is done when the prompt is ready for the next."""
    import pty

    ours, theirs = pty.openpty()
    command = [PROGRAM, "--no-copy", "--seed", "1", "--campaign", campaign]
    environment = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def until_ready():
        shown = b""
        while _READY not in shown:
            shown += os.read(ours, 1 << 16)
        # Otherwise the lines after a fault would be timed as they were refused.
        assert _REFUSED not in shown, shown.decode()

    def type_in(line):
        os.write(ours, line.encode())
        # Nobody types a thousand keys a second, so the echo of a long line is given time to catch up.
        while select.select([ours], [], [], _BEFORE_ENTER_SECONDS + len(line) / 1000)[0]:
            os.read(ours, 1 << 16)

    def send(_):
        os.write(ours, b"\r")
        until_ready()

    send.prepare, send.pid = type_in, process.pid
    try:
        until_ready()
        yield send
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
