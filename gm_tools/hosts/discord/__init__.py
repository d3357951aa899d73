"""The Discord dealer. Only `connection` and what it imports need discord.py, and they load on its own thread."""
