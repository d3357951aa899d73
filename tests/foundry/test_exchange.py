"""The link's frames with no socket and no thread, as a browser would have to run them."""

import subprocess
import sys
import threading
from contextlib import closing
from unittest.mock import Mock

from gm_tools.hosts.foundry.exchange import Exchange
from gm_tools.hosts.foundry.protocol import Input, User, Users
from gm_tools.hosts.hub import Hub


def test_it_does_not_import_websockets():
    check = "import sys, gm_tools.hosts.foundry.exchange; sys.exit('websockets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_scenes_come_when_the_hub_says_so(tmp_path, monkeypatch):
    with closing(Hub(tmp_path / "frames.db", 1)) as hub:
        frames, hub.after = [], Mock()
        monkeypatch.setattr(threading.Thread, "start", Mock(side_effect=RuntimeError("can't start new thread")))
        exchange = hub.sources["foundry"] = Exchange(hub, lambda _tab, frame: frames.append(frame))
        exchange.joined("tab")
        exchange.received("tab", Users((User("gm", "Gamemaster", is_gm=True),)))
        exchange.received("tab", Input("1", frames[0].link, "gm", "/play fight Mira, Bram, Cole 5"))
        for _ in range(2):
            assert frames[-1].shown["gm"].view.status == "Wait for it..."
            _seconds, wake = hub.after.call_args.args
            wake()
        assert frames[-1].shown["gm"].view.phase == "over"
        assert sum(len(update.posts) for update in frames[1:]) == 3
