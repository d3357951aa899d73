"""Pages without a browser: bare WebSockets on 127.0.0.1, for tests and the benchmark."""

import json
import socket
from itertools import count

from websockets.sync.client import connect

from gm_tools.hosts.web import tokens

PATIENCE_SECONDS = 15
_ids = count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def open_socket(port, origin=None, **options):
    host = f"127.0.0.1:{port}"
    plain = socket.create_connection(("127.0.0.1", port))
    return connect(f"ws://{host}/socket", sock=plain, origin=origin or f"http://{host}", **options)


class Wire:
    """`frames` has all that was read so far, and `shown` the latest view or doorstep among them."""

    def __init__(self, stack, port, role="player", token="", **options):
        self.token = token or (tokens.gms_secret() if role == "gm" else "")
        self.socket, self.frames, self.shown = stack.enter_context(open_socket(port, **options)), [], {}
        self.send("hello", role=role, token=self.token)
        self.until(lambda: self.shown)
        self.token = self.token or self.frames[0]["token"]

    @property
    def view(self):
        return self.shown.get("view")

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, is_so):
        while not (found := is_so()):
            self.frames.append(frame := json.loads(self.socket.recv(PATIENCE_SECONDS)))
            if frame["type"] in ("door", "shown"):
                self.shown = frame
        return found

    def catch_up(self):
        """Reads all that has been sent so far."""
        start = len(self.frames)
        self.send("ping")
        self.until(lambda: {"type": "ping"} in self.frames[start:])

    def notices(self, kind, start=0):
        found = (frame["lines"] for frame in self.frames[start:] if frame.get("kind") == kind)
        return ["\n".join("".join(text for text, _ in line) for line in lines) for lines in found]

    def do(self, line, **fields):
        """Gives the refusal, if there is one."""
        start, fields = len(self.frames), {"id": str(next(_ids)), "link": self.shown["link"]} | fields
        self.send("input", line=line, **fields)
        self.until(lambda: {"type": "done", "id": fields["id"]} in self.frames[start:])
        return "".join(self.notices("refusal", start))

    def sit(self, hub, name):
        self.send("knock", name=name)
        self.until(lambda: self.shown["doorstep"]["waits_as"])
        hub.submit(f"/admit {name}")
        self.until(lambda: self.view)
        return self
