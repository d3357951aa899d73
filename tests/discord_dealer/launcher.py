"""Points discord.py at the fake, and shortens the dealer's pauses. As a script, it then runs gm-tools:

python launcher.py PORT [ARGUMENT ...]
"""

import sys


def aim_at(port, assign=setattr):
    import discord
    import yarl

    from gm_tools.app import turn_timer
    from gm_tools.hosts.discord import connection, painter
    from gm_tools.hosts.live import feed

    # These are never put back, so that a dealer which outlives a failed test cannot reach the real Discord.
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/assets"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    for module, pause in (
        (painter, "EDIT"),
        (painter, "RETRY"),
        (painter, "FORBIDDEN"),
        (connection, "RETRY"),
        (connection, "LOST"),
        (feed, "SCENE"),
        (turn_timer, "HOUSE"),
    ):
        assign(module, f"{pause}_SECONDS", 0.03)


if __name__ == "__main__":
    from gm_tools.cli import main

    aim_at(int(sys.argv.pop(1)))
    sys.exit(main())
