"""The table as web pages: one for each player, one for the GM, and one for a shared screen."""
