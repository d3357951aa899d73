"""The dealer in an IRC channel."""
