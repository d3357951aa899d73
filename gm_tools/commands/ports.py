"""The ports on which the GM may have gm-tools listen."""

RANGE = "A port is 1024 to 65535"


def is_port(word: str) -> bool:
    return word.isdecimal() and len(word) <= 5 and 1024 <= int(word) <= 65_535
