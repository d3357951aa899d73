"""What a sheet may not exceed. docs/reference/limits.md lists these."""

CHARACTERS = 50_000
RULE_LINES = 200
LINE_LENGTH = 500
DEPTH = 10
# Within one line: parts within parts, and looks at every player within looks at every player.
NESTING = 25
LOOKS_ROUND_THE_TABLE = 2
DICE_IN_HAND = 100
SIDES = 1_000_000
COUNTERS = 20
HOUSE_RULES = 20
WAGERS = 40
NUMBERS_IN_A_RANGE = 100
NUMBERS_IN_ALL_WAGERS = 300
DICE_TO_PICK_FROM = 10
# A count stops here, and a round is called off after this many steps in which nothing is rolled or chosen.
COUNT = 999_999_999
IDLE_STEPS = 10_000
# The lines of narration that say why a round is called off.
ENDLESS, TOO_MANY_DICE = "endless", "too-many-dice"
