"""What is refused as too large. Each limit is above what a table needs; docs/reference/limits.md lists them."""

LINE_LENGTH = 1_000
NAME_LENGTH = 40
AMOUNT_DIGITS = 15
SEATS = 40
TABLES = 20
BETS = 200
KNOCKS = 20
COINS = 8
RIGGED = 1_000
ANSWERS_A_COMMAND = 5_000
FILE_BYTES = 100_000_000
SCRIPT_LINES = 10_000
HELD_MESSAGES = 10_000
ASIDES = 20
WATCHED_CHARACTERS = 1_000_000
MACRO_DEPTH = 8
OWN_GAMES = 100
# How often one player can make a live table talk, moves and new bets apart, and how many players are kept count of.
ANSWERS_A_PLAYER, ANSWER_SECONDS, TALKERS_KEPT = 8, 30, 5_000
