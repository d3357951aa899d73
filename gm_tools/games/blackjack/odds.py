"""Blackjack from a freshly shuffled shoe. Hitting, standing and doubling are exact, and splitting is close."""

from functools import lru_cache
from itertools import combinations_with_replacement

from gm_tools.analysis.fairness import fair_rule
from gm_tools.analysis.figures import Figure, Odds, Prospect, Prospects, Setup
from gm_tools.analysis.in_hand import InHand
from gm_tools.analysis.spreads import Spread, chance_of_profit, mixed, scaled
from gm_tools.engine.actions import Choice
from gm_tools.engine.game import Game
from gm_tools.engine.house_rules import Rules
from gm_tools.engine.requests import Choose, Seat
from gm_tools.engine.run import Run
from gm_tools.games.blackjack import BLACKJACK, GambleView, View, has_turn, may_split, splits_by
from gm_tools.games.blackjack.odds_hands import Exact, Quick, nets_of
from gm_tools.games.blackjack.odds_shoe import VALUES, Shoe, draws_from, full_shoe, put_back, without
from gm_tools.games.blackjack.odds_splits import Split
from gm_tools.games.common.twenty_one import Hand, is_natural
from gm_tools.games.common.twenty_one_odds import Values, all_hands

_BASIS = "From a freshly shuffled shoe, with the best choice at every turn and all winnings taken."
_NEARLY = f"{_BASIS} Splits are worked out closely, not exactly."
# With one deck and the usual multipliers, in stakes: the lead that a quick value needs, and how far out a split and a
# glance at the whole game may be.
_SURE_LEAD, _SPLIT_ERROR, _GLANCE_ERROR = 0.025, 0.04, 0.006
# A hand, its split and the House may want this many cards.
_FEWEST_CARDS = 12


def _roughness(rules: Rules) -> float:
    """The factor on the error of an estimate. It falls with more decks, and rises where Five Cards pays more."""
    decks: int = rules["decks"]
    return max(1, float(rules.times("five-cards") - 1) / 2) / decks


def _resplits(splits_made: int, rules: Rules) -> int | None:
    return None if rules["splits"] is None else rules["splits"] - splits_made - 1


def before(game: Game, setup: Setup) -> Odds:
    return _before(game, setup.rules, setup.at_a_glance)


@lru_cache(16)
def _before(game: Game, rules: Rules, at_a_glance: bool) -> Odds:
    net = wins = splitting = 0.0
    # The chance of being dealt a Blackjack, by the strength that the House ends with.
    naturals: list[tuple[int, float]] = []
    for shown, shown_chance in draws_from(shoe := full_shoe(rules["decks"])):
        solver = (Quick if at_a_glance else Exact)(without(shoe, (shown,)), shown, rules)
        for dealt in combinations_with_replacement(VALUES, 2):
            chance = shown_chance * _chance_of(dealt, solver.shoe)
            if is_natural(dealt):
                naturals += [(end, chance * share) for end, share in solver.house(dealt).items()]
                continue
            worth = solver.best(dealt)[0]
            if may_split(Hand(0, 0, dealt), 0, rules):
                quick = solver if isinstance(solver, Quick) else Quick(without(solver.shoe, dealt), shown, rules)
                split = Split(quick, quick.shoe, dealt[0], _resplits(0, rules))
                if split.net > worth[0] and at_a_glance:
                    worth, splitting = (split.net, worth[1]), splitting + chance
                elif split.net > worth[0]:
                    nets = mixed((split.against(end), share) for end, share in quick.house_ends.items())
                    worth, splitting = (split.net, chance_of_profit(nets)), splitting + chance
            net, wins = net + chance * worth[0], wins + chance * worth[1]

    def net_under(changed: Rules) -> float:
        return net + sum(chance * nets_of(BLACKJACK, changed)[end] for end, chance in naturals)

    wins += sum(chance for end, chance in naturals if nets_of(BLACKJACK, rules)[end] > 0)
    margin = (splitting * _SPLIT_ERROR + (_GLANCE_ERROR if at_a_glance else 0)) * _roughness(rules)
    fair = fair_rule(game, rules, "blackjack", net_under)
    return Odds((Figure(game.id, 1 + net_under(rules), wins, margin, fair),), _NEARLY if margin else _BASIS)


def _chance_of(dealt: Values, shoe: Shoe) -> float:
    one, two = dealt
    return shoe[one] * (shoe[two] - 1 if one == two else 2 * shoe[two]) / (shoe[0] * (shoe[0] - 1))


def now(run: Run, in_hand: InHand) -> Prospects:
    """The prospects at a choice. The table draws cards by itself, so a round waits for nothing else."""
    assert isinstance(run.request, Choose)
    view, net = run.request.view, run.net()
    if isinstance(view, GambleView):
        taken = tuple(Prospect(who, float(net[who] > 0), net[who]) for who in run.deal.seats)
        return Prospects(taken, "With all winnings taken.")
    players = tuple(
        _prospect(view, who, net[who], run.deal.rules) if who in run.round.still_in else Prospect(who, 0, net[who])
        for who in run.deal.seats
    )
    return Prospects(players, _NEARLY if any(player.margin for player in players) else _BASIS)


def _prospect(view: View, who: Seat, net_so_far: int, rules: Rules) -> Prospect:
    shoe = _unseen(view, rules["decks"])
    live = [(place, hand) for place, hand in enumerate(view.hands) if hand.who == who and not hand.is_bust]
    settled = net_so_far + sum(hand.stake for _, hand in live)
    quick, splits_made = Quick(shoe, view.shown, rules), splits_by(view.hands, who)
    net, wins, is_exact = float(settled), 0.0, len(live) == 1 and not settled
    spreads: list[dict[int, Spread]] = []
    for place, hand in live:
        plays = place >= view.turn and has_turn(hand)
        exact = Exact(put_back(shoe, hand.values), view.shown, rules)
        each, wins = exact.best(hand.values)[0] if plays else exact.standing(hand.values)
        endings = quick.endings(hand.values, "" if plays else "stand")
        if hand.is_blackjack:
            endings, nets = {(BLACKJACK, 1): 1}, nets_of(BLACKJACK, rules)
            each, is_exact = sum(chance * nets[end] for end, chance in quick.house_ends.items()), False
        by_house = {end: quick.against(endings, end) for end in quick.house_ends}
        if plays and may_split(hand, splits_made, rules):
            split = Split(quick, shoe, hand.values[0], _resplits(splits_made, rules))
            if split.net > each:
                each, is_exact, splits_made = split.net, False, splits_made + 1
                by_house = {end: split.against(end) for end in quick.house_ends}
        net += each * hand.stake
        spreads.append({end: scaled(spread, hand.stake) for end, spread in by_house.items()})
    if is_exact:
        return Prospect(who, wins, net)
    whole = all_hands(settled, spreads, quick.house_ends)
    undecided = sum(hand.stake for place, hand in live if place >= view.turn and has_turn(hand))
    return Prospect(who, chance_of_profit(whole), net, undecided * _SPLIT_ERROR * _roughness(rules))


def _unseen(view: View, decks: int) -> Shoe:
    """The cards not in sight. A table that has all but used up the shoe is judged as if it had another deck."""
    shoe = without(full_shoe(decks), (view.shown, *(value for hand in view.hands for value in hand.values)))
    return shoe if shoe[0] >= _FEWEST_CARDS else _unseen(view, decks + 1)


def values(request: Choose, rules: Rules) -> dict[Choice, float]:
    """What each choice is worth to the hand in play, from its cards and the shown one. The gamble is fair."""
    if isinstance(request.view, GambleView):
        return {Choice(option.name): request.view.winnings for option in request.options}
    stake = request.view.hands[request.view.turn].stake
    return {Choice(option.name): stake * _net(request, option.name, rules, exactly=True) for option in request.options}


def best(request: Choose, rules: Rules) -> str:
    """The first of the best `values`. Only options that are close by a quick estimate are worked out in full."""
    if isinstance(request.view, GambleView):
        return request.options[0].name
    quick = {option.name: _net(request, option.name, rules, exactly=False) for option in request.options}
    close = [name for name, net in quick.items() if max(quick.values()) - net < _SURE_LEAD * _roughness(rules)]
    if len(close) == 1:
        return close[0]
    return max(close, key=lambda name: round(_net(request, name, rules, exactly=True), 12))


def _net(request: Choose, move: str, rules: Rules, exactly: bool) -> float:
    view: View = request.view
    hand = view.hands[view.turn].values
    shoe = without(full_shoe(rules["decks"]), (view.shown, *hand))
    held = hand[:1] if move == "split" else hand
    solver = _exact(put_back(shoe, held), view.shown, rules) if exactly else _quick(shoe, view.shown, rules)
    if move == "split":
        return Split(solver, shoe, hand[0], _resplits(splits_by(view.hands, request.who), rules)).net
    return solver.worth(hand, move)[0]


_exact, _quick = lru_cache(32)(Exact), lru_cache(256)(Quick)
