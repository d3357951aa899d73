"""The modules that declare commands, in the order of /help and each with its heading there. A new one is added here."""

HEADINGS = {
    **dict.fromkeys(("seating", "betting", "tables"), "Playing"),
    "choices": "Choices",
    **dict.fromkeys(("entrants", "stepping", "rulings"), "Rulings"),
    **dict.fromkeys(("skills", "rerolls", "cheating", "scrutiny", "speaking"), "Characters"),
    **dict.fromkeys(("rolling", "rigging"), "Dice"),
    **dict.fromkeys(("looking", "helping"), "Looking"),
    **dict.fromkeys(("purses", "items", "loans", "ledger"), "Money"),
    **dict.fromkeys(("statistics", "chances"), "Figures"),
    **dict.fromkeys(("names", "npcs"), "Players"),
    "chat_input": "Chat",
    "copying": "Clipboard",
    "macros": "Macros",
    **dict.fromkeys(("foundry_link", "actor_sheets"), "Foundry"),
    "web": "Web",
    "irc": "IRC",
    "discord": "Discord",
    **dict.fromkeys(("settings", "house", "own_games"), "Settings"),
    **dict.fromkeys(("undoing", "campaigns"), "Campaign"),
}
