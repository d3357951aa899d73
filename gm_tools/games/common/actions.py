"""The actions of the games in which a player asks for more dice or cards."""

from gm_tools.engine.actions import Action, phrases

HIT = Action(
    "hit",
    "one more die or card",
    letter="h",
    letter_in_chat=True,
    sayings=phrases(
        "hit me, hitme, hit me up, take a hit, i'll take one, another, another one, another 1, once more, another "
        "card, another die, one more, 1 more, one more card, one more die, one more time, more, card, card me, draw, "
        "draw a card, draw again, twist, keep em coming, keep them coming, keep going, i'll hit that, next card, go "
        "again, deal me, deal me one, gimme one, give me one, keep it coming, draw one, another roll, one more roll, "
        "again please, again pls, other card, next die, next dice, another dice, throw again, roll again, small one "
        "please, low one please, add a die, give me a die, gimme a die, keep rolling, roll me again, hit me baby one "
        "more time, taking one, give us one, other one, next one please, next one pls, another throw, gimme a little "
        "one, gimme a small one, gimme a low one, give me a little one, give me a small one, give me a low one, keep "
        "em rolling, keep them rolling, roll me one, dice me"
    ),
    gestures=phrases("taps, tap, knocks, beckons"),
)
STAND = Action(
    "stand",
    "no more dice or cards",
    also=("stay",),
    letter="s",
    letter_in_chat=True,
    is_safe=True,
    sayings=phrases(
        "stand pat, stay put, hold, stick, i'll stop, stopping, pass, i'm good, i'm all good, i'm fine, i'm ok, i'm "
        "okay, i'm content, that will suffice, these will do, is enough, good enough, that's good enough, no card, no "
        "cards, i don't want more, i don't want any more, i'm done, i'm set, i'm all set, stop here, i'll leave it, "
        "enough, that's enough, that'll do, that will do, no more, no more cards, no more dice, no thanks, no thank "
        "you, keep it, keep these, keep those, keep them, keep them all, keep all, keep all of them, keep em, keep "
        "everything, keep my dice, no swap, no swaps, no change, keep my hand, keep what i have, i'm happy, good here, "
        "i'll sit, keep, i'll play these, good with these, fine with these, happy with these, i'm fine where i am, i'm "
        "good where i am, stay where i am, keep what i've got, keep what i got, keep this, keep my cards, no reroll, "
        "no rerolls, no hit, no more hits, that's it for me, lock it in, leave it there, stand firm, hold steady, "
        "that's plenty, sit tight, keep all 5, keep all five, keep em all, that's good for me, that's me done, good "
        "for now, that's all for me, that'll be all, none for me, nothing more, leave it at that, no changes, pass on "
        "the card, not rerolling, not rerolling anything, not swapping, not swapping anything, keep the lot, no "
        "further cards, no further dice, stand my ground, stop there, i don't want another, i don't want another card, "
        "leave them as they are"
    ),
    gestures=phrases("waves, shakes her head, shakes his head, shakes their head, holds"),
)
DOUBLE = Action(
    "double",
    "adds to the bet for one last die or card",
    also=("dd",),
    letter="d",
    letter_in_chat=True,
    amount="optional",
    sayings=phrases(
        "double down, doubledown, double up, double it, double me, double my bet, double the bet, double or nothing, "
        "double the stakes, dbl, dbl down, dubble, dubble down, double my stake, double my wager, double the wager, "
        "double me up, twice the bet, twice the wager, twice the stake, 2x my bet, 2x please, 2x pls, x2 please, x2 "
        "pls"
    ),
)
SPLIT = Action(
    "split",
    "plays a pair as two hands",
    letter="p",
    letter_in_chat=True,
    sayings=phrases("split the pair, split my hand"),
)
THROW = Action(
    "throw",
    "one more throw",
    sayings=phrases(
        "throw again, roll again, reroll, re-roll, rethrow, another throw, one more, one more throw, go again, try "
        "again"
    ),
)
SWAP = Action(
    "swap",
    "rolls the dice that are named again",
    takes_faces=True,
    sayings=phrases(
        "discard, reroll, re-roll, change, trade, trade in, exchange, replace, swap out, switch, toss, ditch, dump, "
        "drop, redo, redraw, throw away, throw back, get rid of, new dice for, throw, throw out, chuck, rethrow, "
        "scrap, bin, mulligan, yeet, go back in, goes back in, go back in the cup, goes back in the cup, back in the "
        "cup, fresh dice for, away with"
    ),
    opposites=phrases("keep, hold, stay, save, hold on to, hang on to, lock"),
)

# A rule sheet's choice of one of these names is that action.
USUAL_ACTIONS = {action.name: action for action in (HIT, STAND, DOUBLE, SPLIT, THROW, SWAP)}
