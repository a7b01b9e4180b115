"""A round under any rule set: what may be done in a position, and what follows from it."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

from msgspec.structs import replace

from bluffhouse.core.errors import IllegalMove, UnreadableMove, excerpt
from bluffhouse.core.game import Deal
from bluffhouse.core.messages import Event
from bluffhouse.games.dice.engine import refusals
from bluffhouse.games.dice.engine.showdown import Result, new_round, open_cups
from bluffhouse.games.dice.engine.state import State, first_in, still_in
from bluffhouse.games.dice.rules.moves import (
    FACES,
    Bid,
    Call,
    Dice,
    Double,
    Move,
    Outcome,
    Redouble,
    Reveal,
    Roll,
    Start,
    Suit,
)
from bluffhouse.games.dice.rules.rule_set import (
    MODES,
    RuleSet,
    Scores,
    next_bids,
    stake_of,
)


@lru_cache(maxsize=1024)
def initial(players: int, rules: RuleSet) -> State:
    scores = rules.starting_scores(players)
    return State(rules, scores, rules.bidding(scores), ((),) * players, ((),) * players)


def deal(state: State) -> Deal:
    if not state.round:
        return Deal("start", range(len(state.scores)), 1, lambda seats: Start(seats[0]))
    seat = state.to_roll[0]
    again = [other for other, _ in state.straights].count(seat) if state.straights else 0
    return _roll(
        state.options, state.round, seat, state.scores[seat], len(state.shown[seat]), again
    )


@lru_cache(maxsize=4096)
def _roll(rules: RuleSet, number: int, seat: int, score: int, shown: int, again: int) -> Deal:
    key, count = f"{number} roll {seat} {shown}" + " again" * again, rules.cup_size(score) - shown
    return Deal(key, FACES, count, partial(_sorted_roll, rules.ROLL, seat), True)


def _sorted_roll(roll: type[Roll], seat: int, dice: Sequence[int]) -> Roll:
    return roll(seat, tuple(sorted(dice)))


def apply_outcome(state: State, outcome: Outcome) -> Result:
    if not state.round:
        if not isinstance(outcome, Start):
            raise IllegalMove("core.other-chance-is-due", step="start")
        if not 0 <= outcome.seat < len(state.scores):
            raise IllegalMove("core.no-such-seat", seat=outcome.seat, last=len(state.scores) - 1)
        return _start(state, outcome)
    rules, seat, later = state.options, state.to_roll[0], state.to_roll[1:]
    if not isinstance(outcome, Roll) or outcome.seat != seat:
        raise IllegalMove("core.other-chance-is-due", step=f"roll {seat}")
    dice, due = outcome.dice, rules.cup_size(state.scores[seat]) - len(state.shown[seat])
    if len(dice) != due:
        raise IllegalMove(f"{rules.GAME}.wrong-roll", seat=seat, due=due, count=len(dice))
    args = {"seat": seat, "dice": dice}
    if rules.has_cup_rules and not rules.stands(dice):
        shown = replace(state, straights=(*state.straights, (seat, dice)))
        return shown, [Event(f"{rules.GAME}.event.straight", args)]
    cups = [*state.cups]
    cups[seat] = dice
    rolled = replace(state, cups=(*cups,), to_roll=later, to_move=() if later else (state.on_turn,))
    return rolled, [Event(f"{rules.GAME}.event.roll", args, seat)]


def _start(state: State, start: Start) -> Result:
    rules, scores = state.options, start.scores or state.scores
    if start.scores:
        refusals.check_position(rules, len(state.scores), scores, start.seat, start.palifico)
    # A palifico round is opened by a player who has just lost a die.
    before = tuple(n + (start.palifico and seat == start.seat) for seat, n in enumerate(scores))
    told = [Event(f"{rules.GAME}.event.set-up")] if start.scores else []
    return new_round(replace(state, scores=before), scores, start.seat, None, told)


def legal(state: State, seat: int) -> tuple[Move, ...]:
    rules = state.options
    if seat not in state.to_move:
        return rules.interruptions if seat in state.may_interrupt else ()
    if not state.bids:
        return next_bids(rules, state.bidding, None).bids
    if state.stake > 1:
        return rules.calls_at(state.stake)
    moves = next_bids(rules, state.bidding, state.bids[-1][1])
    if state.must_raise:
        return moves.bids
    if rules.reveals and moves.bids:
        return moves.with_calls + _reveals(rules.REVEAL, state.cups[seat])
    return moves.with_calls


@lru_cache(maxsize=512)
def _reveals(reveal: type[Reveal], cup: Dice) -> tuple[Reveal, ...]:
    per_face = [[(face,) * count for count in range(cup.count(face) + 1)] for face in FACES]
    picks = sorted((sum(pick, ()) for pick in product(*per_face)), key=lambda d: (len(d), d))
    return tuple(map(reveal, picks[1:]))


def apply(state: State, seat: int, move: Move) -> Result:
    rules = state.options
    if isinstance(move, rules.BID):
        return _bid(state, seat, move)
    if isinstance(move, Reveal) and rules.REVEAL:
        return _reveal(state, seat, move)
    if not isinstance(move, Call) or move not in rules.CALLS:
        raise UnreadableMove("core.not-a-move", value=excerpt(repr(move)))
    refusals.check_call(state, seat, move)
    if isinstance(move, Double | Redouble):
        return _double(state, seat, move)
    return open_cups(state, move, seat)


def _double(state: State, seat: int, call: Call) -> Result:
    """The bidder answers a double, and the doubler a redouble."""
    rules, (bidder, bid), stake = state.options, state.bids[-1], stake_of(call, state.stake)
    args: dict[str, Any] = {"seat": seat, "stake": stake}
    if state.doubler is None:
        doubler, asked, args = seat, bidder, args | {"bidder": bidder, **rules.bid_args(bid)}
    else:
        doubler = asked = state.doubler
    doubled = replace(
        state, stake=stake, doubler=doubler, on_turn=asked, to_move=(asked,), may_interrupt=()
    )
    return doubled, [Event(f"{rules.GAME}.event.{call}", args)]


def _bid(state: State, seat: int, bid: Bid) -> Result:
    rules, scores, bidding, bids = state.options, state.scores, state.bidding, state.bids
    suit, mode, key, args = _about(rules, bidding.mode, seat, bid)
    allowed = next_bids(rules, bidding, bids[-1][1] if bids else None).counts[suit]
    if seat not in state.to_move or state.stake > 1 or bid.count not in allowed:
        refusals.refuse_bid(state, seat, bid)
    events = [Event(key, args.copy())]
    following = (seat + 1) % len(scores)
    if not scores[following]:
        following = first_in(scores, following)
    raised = replace(state, bids=(*bids, (seat, bid)), on_turn=following, to_move=(following,))
    if mode:
        if mode != bidding.mode:
            events.append(Event(f"{rules.GAME}.event.{MODES[mode]}", {"seat": seat}))
        raised = replace(raised, bidding=rules.bidding(scores, mode, following))
    if rules.interruptions or state.must_raise:
        callers = _interrupters(rules, mode, scores, seat) if rules.interruptions else ()
        raised = replace(raised, may_interrupt=callers, must_raise=False)
    return raised, events


@lru_cache(maxsize=4096)
def _about(rules: RuleSet, mode: int, seat: int, bid: Bid) -> tuple[Suit, int, str, dict[str, Any]]:
    """A bid's suit, the mode after it, and its event. Most steps are bids, so this is kept."""
    key = f"{rules.GAME}.event.bid"
    return bid.suit, rules.mode_after(mode, bid.suit), key, {"seat": seat, **rules.bid_args(bid)}


@lru_cache(maxsize=4096)
def _interrupters(rules: RuleSet, mode: int, scores: Scores, bidder: int) -> tuple[int, ...]:
    others = set(still_in(scores)) - {bidder, first_in(scores, bidder + 1)}
    return tuple(seat for seat in sorted(others) if rules.may_interrupt(mode, scores[seat]))


def _reveal(state: State, seat: int, reveal: Reveal) -> Result:
    dice = reveal.dice
    refusals.check_reveal(state, seat, dice)
    rest = len(state.cups[seat]) - len(dice)
    revealed = replace(
        state,
        cups=_with(state.cups, seat, ()),
        shown=_with(state.shown, seat, tuple(sorted(state.shown[seat] + dice))),
        to_roll=(seat,) if rest else (),
        to_move=() if rest else (seat,),
        may_interrupt=(),
        must_raise=True,
        reveals=(*state.reveals, (len(state.bids), seat, dice)),
    )
    key = f"{state.options.GAME}.event.{'reveal' if rest else 'reveal-all'}"
    return revealed, [Event(key, {"seat": seat, "dice": dice, "rest": rest})]


def _with(by_seat: tuple[Dice, ...], seat: int, dice: Dice) -> tuple[Dice, ...]:
    changed = list(by_seat)
    changed[seat] = dice
    return tuple(changed)
