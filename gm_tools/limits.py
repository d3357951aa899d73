"""What is refused as too large. Each limit is above what a table needs; docs/limits.md lists them."""

LINE_LENGTH = 1_000
NAME_LENGTH = 40
AMOUNT_DIGITS = 15
SEATS = 40
BETS = 200
COINS = 8
RIGGED = 1_000
ANSWERS_A_COMMAND = 5_000
FILE_BYTES = 100_000_000
SCRIPT_LINES = 10_000
MACRO_DEPTH = 8
