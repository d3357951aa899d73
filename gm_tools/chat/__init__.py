"""Chat as text: its formats, its names, and what has been read of it. Nothing here knows a game."""
