"""Changes what has happened in the latest round, and plays it again from there."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from gm_tools.campaign.records import Progress, Round, RoundSideBets, Seating
from gm_tools.engine.requests import HOUSE, CalledOff, Choose, Contestant, Draw, Roll, Ruling, Seat
from gm_tools.errors import Refusal
from gm_tools.table.earlier_play import FallenDice, Leftovers, MadeChoice
from gm_tools.table.latest_throw import Lying
from gm_tools.table.replay import RecordedRun, describe, mark_of
from gm_tools.table.supply import KEPT
from gm_tools.table.table import Table
from gm_tools.table.waits import InHand, as_others_see


def changeable_round(table: Table) -> RecordedRun:
    """The round in play or, for a while after its payout, the last."""
    if table.dealer.latest is None or not table.dealer.may_change:
        raise Refusal("No round is in play, and there is no last one that can still be changed.")
    return table.dealer.latest


def close_books(table: Table, seat: Seat | None = None) -> None:
    """The last round at each table can no longer be changed, or only those rounds in which this seat had money."""
    campaign = table.campaign
    for name in campaign.tables():
        with campaign.at(name):
            had_money = (*campaign.get(Progress).paid, *campaign.get(RoundSideBets).backers)
            if campaign.get(Progress).may_reopen and (seat is None or seat in had_money):
                campaign.update(Progress, may_reopen=False)


def has_another_person_chosen(table: Table, since: int, seat: Seat) -> bool:
    """Whether someone else who is no NPC has had a real choice since the answer at this place."""
    run = changeable_round(table)
    choices = (
        request
        for request, answer in zip(run.asked[since:], run.answers[since:], strict=True)
        if isinstance(request, Choose) and not isinstance(answer, Ruling) and request.options[1:]
    )
    return any(request.who != seat and not table.roster[request.who].style for request in choices)


def check_changeable(table: Table, lying: Lying) -> None:
    if changeable_round(table).has_shown_secrets_since(lying.place):
        raise Refusal("Secrets have been shown since that throw, so it can no longer change. /undo takes a step back.")


def change(table: Table, seat: Seat, changes: Mapping[Lying, int | str | None], *, unseen: bool = False) -> None:
    """Gives these dice or cards new faces, or with None has them rolled or drawn again.

    A change that is `unseen` leaves its owner's own choices standing, since to ask again would give it away.
    """
    if table.dealer.in_round:
        table.dealer.replace_seen_cards()
    old, first = changeable_round(table), min(changes, key=lambda lying: lying.place)
    answers: list[Any] = [*old.answers, table.dealer.progress.faces]
    if first.die is None:
        for lying, card in changes.items():
            answers[lying.place] = card
        in_hand: InHand = ()
        left = _leftovers(table, old, answers, first.place)
        left = replace(left, starts_at=first.place + (answers[first.place] is None))
    else:
        in_hand = _changed_hands(old, answers[first.place], changes)
        left = _leftovers(table, old, answers, first.place + 1)
    if first.is_secret and not unseen:
        left = replace(left, choices=tuple(made for made in left.choices if made.who != seat))
    with _playing_again(table, old, left, unseen=unseen):
        table.dealer.go_back(_first_answers(table, old, first.place), in_hand)


def throw_out(table: Table, who: Contestant) -> None:
    """A foul, also of someone who has played their part already. If it is the House's, every stake goes back."""
    old = changeable_round(table)
    if who in (*old.round.fouled, *old.deal.barred):
        raise Refusal("They have been thrown out of this round already.")
    if who == HOUSE:
        with _putting_money_right(table):
            table.dealer.reopen()
            table.dealer.call_off("house-caught")
        return
    if table.dealer.in_round and who in old.round.still_in:
        table.dealer.rule(Ruling("foul", who))
        return
    table.report.tell("foul", old.game, **old.round.about(who))
    table.campaign.update(Round, barred=(*old.deal.barred, who))
    try:
        run = _first_answers(table, old, len(old.answers))
    except CalledOff as reason:
        table.dealer.reopen()
        table.dealer.call_off(str(reason))
        return
    answers, is_whole = [*old.answers, table.dealer.progress.faces], len(run.answers) == len(old.answers)
    with _playing_again(table, old, _leftovers(table, old, answers, len(run.answers) + is_whole)):
        table.dealer.go_back(run, table.dealer.progress.faces if is_whole else ())


def _first_answers(table: Table, old: RecordedRun, count: int) -> RecordedRun:
    """The round with up to so many of its answers, for as long as it asks what it asked before."""
    run = RecordedRun(table.campaign)
    for request, answer in zip(old.asked[:count], old.answers, strict=False):
        if run.request is None or describe(run.request) != describe(request):
            break
        run.answer(answer)
    return run


def _changed_hands(old: RecordedRun, hands: InHand, changes: Mapping[Lying, Any]) -> InHand:
    changed = [[*faces] for faces in hands]
    for lying, face in changes.items():
        request = [*old.asked, old.request][lying.place]
        assert isinstance(request, Roll)
        if lying.is_total:
            changed[lying.throw] = [None] * len(request.throws[lying.throw].dice)
        else:
            changed[lying.throw][lying.slot] = face
    return tuple(map(tuple, changed))


def _leftovers(table: Table, old: RecordedRun, answers: list[Any], start: int) -> Leftovers:
    """All from the answer at `start` on, ahead of what an earlier change has left over."""
    dice, cards, choices, rulings = list[FallenDice](), list[tuple[Seat, str]](), list[MadeChoice](), []
    for place, (request, answer) in enumerate(zip([*old.asked, old.request], answers, strict=True)):
        if place < start or not answer:
            continue
        if isinstance(answer, Ruling):
            rulings.append((place, answer))
        elif isinstance(request, Draw):
            cards.append((request.who, answer))
        elif isinstance(request, Choose):
            choices.append(MadeChoice(request.who, old.seen(old.events_before[place]), answer))
        elif isinstance(request, Roll):
            dice += _fallen(request, answer)
    older = table.campaign.get(Leftovers)
    return Leftovers(
        start,
        (*dice, *older.dice),
        (*cards, *older.cards),
        (*choices, *older.choices),
        (*rulings, *older.rulings),
        tuple(map(mark_of, old.events)),
    )


def _fallen(request: Roll, hands: InHand) -> Iterator[FallenDice]:
    for throw, faces in zip(request.throws, hands, strict=True):
        if len(faces) < len(throw.dice):
            yield FallenDice(throw.who, throw.dice, sum(filter(None, faces)))
        else:
            pairs = zip(throw.dice, faces, strict=True)
            yield from (FallenDice(throw.who, (die,), face) for die, face in pairs if face is not None)


@contextmanager
def _playing_again(table: Table, old: RecordedRun, left: Leftovers, *, unseen: bool = False) -> Iterator[None]:
    """The body goes back. This plays on from there, and leaves in the report only what is new."""
    campaign, dealer, report = table.campaign, table.dealer, table.report
    was_over, told, rolled, moved = not dealer.in_round, len(report.tellings), len(report.rolls), report.tables_moved
    waited, owners = as_others_see(dealer.waits()), table.things.owners()
    # Whoever was thrown out stays out, even if the round now ends before the moment of the foul.
    fouled = (ruling.who for _, ruling in left.rulings if ruling.kind == "foul")
    campaign.update(Round, barred=tuple(dict.fromkeys((*campaign.get(Round).barred, *fouled))))
    campaign.put(left)
    with _putting_money_right(table) as differences:
        yield
        dealer.advance()
        run = dealer.latest
        stands = was_over and dealer.progress.may_reopen and not differences() and table.things.owners() == owners
        asks_the_same = as_others_see(dealer.waits()) == waited
        looks_the_same = run and asks_the_same and run.seen(len(run.events)) == old.seen(len(old.events))
        if run and (stands or looks_the_same):
            # What follows a payout, such as a side bet's, has been told already.
            own = set(map(id, run.events))
            report.tellings[told:] = [telling for telling in report.tellings[told:] if id(telling.event) in own]
    report.rolls[rolled:] = [each for each in report.rolls[rolled:] if each.origin != KEPT]
    if looks_the_same and unseen:
        report.tables_moved = moved
    elif stands or looks_the_same:
        report.tell("result-stands" if was_over else "nothing-changes")
    if dealer.in_round:
        _keep_unchanged_dice_quiet(table, old, left.starts_at)
        if was_over:
            _seat_again(table)


def _keep_unchanged_dice_quiet(table: Table, old: RecordedRun, next_answer: int) -> None:
    """While someone has yet to roll again, only what was told of that one throw is kept from being repeated."""
    told: tuple[int, ...] = ()
    if len(table.dealer.run.answers) < next_answer <= len(old.answers):
        ends = [*old.events_before, len(old.events) if old.request else 0]
        told = tuple(map(mark_of, old.events[ends[next_answer - 1] : ends[next_answer]]))
    table.campaign.update(Leftovers, told=told)


def _seat_again(table: Table) -> None:
    """A finished round is in play once more, so its game must be the open one, and its players free."""
    campaign, run = table.campaign, table.dealer.run
    for name in campaign.tables():
        with campaign.at(name):
            staked = campaign.staked_players()
        if name != campaign.table and (both := staked & {*run.deal.seats, *campaign.get(RoundSideBets).backers}):
            busy = f"{table.roster.name(min(both))} now has stakes at the table {name}"
            raise Refusal(f"The round would have to be played on, and {busy}.")
    if table.bets.seating.game != run.game.id:
        table.bets.hand_back(lambda _: True)
        campaign.update(Seating, game=run.game.id, rules={})
        table.report.note(f"{run.game.title} is open again, and any bets for the next round are handed back.")


@contextmanager
def _putting_money_right(table: Table) -> Iterator[Callable[[], dict[Seat, int]]]:
    """Tells what the body's moves come to for each player. It is handed a function that gives those sums."""
    report, start, was_over = table.report, len(table.report.moves), not table.dealer.in_round

    def differences() -> dict[Seat, int]:
        sums: Counter[Seat] = Counter()
        for move in report.moves[start:]:
            sums[move.source] -= move.amount
            sums[move.target] += move.amount
        return {seat: amount for seat, amount in sorted(sums.items()) if seat > HOUSE and amount}

    owners, told = table.things.owners(), len(report.tellings)
    had_moved = was_over or bool(table.dealer.run.moves)
    yield differences
    if had_moved and (changes := differences()):
        report.tell("put-right", profits=changes)
    named = {telling.event.facts.get("thing") for telling in report.tellings[told:]}
    for thing in table.things.all():
        if thing.owner != owners[thing.id] and thing.name not in named:
            report.tell("thing-back", who=thing.owner, thing=thing.name)
