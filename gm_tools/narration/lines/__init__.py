"""The built-in wording: `table.toml` for what games share, and a file a game."""
