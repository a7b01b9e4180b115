"""What may be done in a position, and what follows from it."""

from functools import cache, lru_cache, partial
from itertools import product

from msgspec.structs import replace

from bluffhouse.core.errors import IllegalMove, OutOfTurn, UnreadableMove, excerpt
from bluffhouse.core.game import Deal
from bluffhouse.core.messages import Event
from bluffhouse.games.liars_dice import penalties
from bluffhouse.games.liars_dice.moves import (
    CALZA,
    CHALLENGE,
    FACES,
    Bid,
    Calza,
    Challenge,
    Dice,
    Move,
    Outcome,
    Reveal,
    Roll,
    Start,
)
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.state import Showdown, State, first_in, still_in
from bluffhouse.games.liars_dice.track import matching, raises

Result = tuple[State, list[Event]]


def initial(players: int, options: Options) -> State:
    return State(options, (options.dice,) * players, ((),) * players, ((),) * players)


def deal(state: State) -> Deal:
    if not state.round:
        return Deal("start", range(len(state.scores)), 1, lambda seats: Start(seats[0]))
    seat = state.to_roll[0]
    shown = len(state.shown[seat])
    key = f"{state.round} roll {seat} {shown}"
    return Deal(key, FACES, state.scores[seat] - shown, partial(_sorted_roll, seat), True)


def _sorted_roll(seat: int, dice: list[int]) -> Roll:
    return Roll(seat, tuple(sorted(dice)))


def apply_outcome(state: State, outcome: Outcome) -> Result:
    if not state.round:
        if not isinstance(outcome, Start):
            raise IllegalMove("core.other-chance-is-due", step="start")
        if not 0 <= outcome.seat < len(state.scores):
            raise IllegalMove("core.no-such-seat", seat=outcome.seat, last=len(state.scores) - 1)
        return _new_round(state, state.scores, outcome.seat, None, [])
    seat, later = state.to_roll[0], state.to_roll[1:]
    if not isinstance(outcome, Roll) or outcome.seat != seat:
        raise IllegalMove("core.other-chance-is-due", step=f"roll {seat}")
    due = state.scores[seat] - len(state.shown[seat])
    if len(outcome.dice) != due:
        raise IllegalMove("liars-dice.wrong-roll", seat=seat, due=due, count=len(outcome.dice))
    cups = _with(state.cups, seat, outcome.dice)
    rolled = replace(state, cups=cups, to_roll=later, to_move=() if later else (state.on_turn,))
    return rolled, [Event("liars-dice.event.roll", {"seat": seat, "dice": outcome.dice}, seat)]


def legal(state: State, seat: int) -> tuple[Move, ...]:
    if seat not in state.to_move:
        return (CALZA,) if seat in state.may_interrupt else ()
    dice = sum(state.scores)
    if not state.bids:
        return raises(dice, None)
    standing = state.bids[-1][1]
    if state.must_raise:
        return raises(dice, standing)
    answers = _answers(dice, standing)
    if state.options.reroll and len(answers) > 1:
        return answers + _reveals(state.cups[seat])
    return answers


@cache
def _answers(dice: int, standing: Bid) -> tuple[Move, ...]:
    return (*raises(dice, standing), CHALLENGE)


@lru_cache(maxsize=512)
def _reveals(cup: Dice) -> tuple[Reveal, ...]:
    per_face = [[(face,) * count for count in range(cup.count(face) + 1)] for face in FACES]
    picks = sorted((sum(pick, ()) for pick in product(*per_face)), key=lambda d: (len(d), d))
    return tuple(Reveal(dice) for dice in picks[1:])


def apply(state: State, seat: int, move: Move) -> Result:
    if not isinstance(move, (Bid, Challenge, Calza, Reveal)):
        raise UnreadableMove("core.not-a-move", value=excerpt(repr(move)))
    if not state.scores[seat]:
        raise OutOfTurn("liars-dice.you-are-out")
    if isinstance(move, Calza):
        return _calza(state, seat)
    if seat not in state.to_move:
        raise OutOfTurn("core.out-of-turn", seats=state.to_move)
    if isinstance(move, Bid):
        return _bid(state, seat, move)
    if not state.bids:
        raise IllegalMove("liars-dice.must-open")
    if state.must_raise:
        raise IllegalMove("liars-dice.must-raise")
    if isinstance(move, Reveal):
        return _reveal(state, seat, move.dice)
    return _open_cups(state, seat, calza=False)


def _bid(state: State, seat: int, bid: Bid) -> Result:
    scores = state.scores
    if not 1 <= bid.count <= sum(scores):
        raise IllegalMove("liars-dice.count-range", dice=sum(scores))
    if state.bids and bid.rank <= state.bids[-1][1].rank:
        raise _too_low(state, bid)
    following = first_in(scores, seat + 1)
    callers: tuple[int, ...] = ()
    if state.options.calza:
        callers = tuple([other for other in still_in(scores) if other not in (seat, following)])
    raised = replace(
        state,
        bids=(*state.bids, (seat, bid)),
        on_turn=following,
        to_move=(following,),
        may_interrupt=callers,
        must_raise=False,
    )
    args = {"seat": seat, "count": bid.count, "face": bid.face}
    return raised, [Event("liars-dice.event.bid", args)]


def _too_low(state: State, bid: Bid) -> IllegalMove:
    standing = state.bids[-1][1]
    higher = raises(sum(state.scores), standing)
    if not higher:
        return IllegalMove("liars-dice.no-raise-left")
    lowest = next((other for other in higher if other.face == bid.face), higher[0])
    return IllegalMove(
        "liars-dice.too-low",
        count=standing.count,
        face=standing.face,
        next_count=lowest.count,
        next_face=lowest.face,
    )


def _reveal(state: State, seat: int, dice: Dice) -> Result:
    cup = state.cups[seat]
    if not state.options.reroll:
        raise IllegalMove("liars-dice.reroll-is-off")
    if not raises(sum(state.scores), state.bids[-1][1]):
        raise IllegalMove("liars-dice.no-raise-left")
    if not dice:
        raise IllegalMove("liars-dice.reveal-nothing")
    if any(dice.count(face) > cup.count(face) for face in FACES):
        raise IllegalMove("liars-dice.not-in-cup")
    rest = len(cup) - len(dice)
    revealed = replace(
        state,
        cups=_with(state.cups, seat, ()),
        shown=_with(state.shown, seat, tuple(sorted(state.shown[seat] + dice))),
        to_roll=(seat,) if rest else (),
        to_move=() if rest else (seat,),
        may_interrupt=(),
        must_raise=True,
    )
    key = "liars-dice.event.reveal" if rest else "liars-dice.event.reveal-all"
    return revealed, [Event(key, {"seat": seat, "dice": dice, "rest": rest})]


def _calza(state: State, seat: int) -> Result:
    if seat in state.may_interrupt:
        return _open_cups(state, seat, calza=True)
    if not state.options.calza:
        raise IllegalMove("liars-dice.calza-is-off")
    if seat == state.on_turn:
        raise IllegalMove("liars-dice.calza-on-turn")
    if not state.bids:
        raise OutOfTurn("liars-dice.calza-no-bid")
    if state.must_raise:
        raise OutOfTurn("liars-dice.calza-after-reveal")
    raise OutOfTurn("liars-dice.calza-own-bid")


def _open_cups(state: State, caller: int, calza: bool) -> Result:
    options, scores = state.options, state.scores
    bidder, bid = state.bids[-1]
    found = matching(sum(state.cups + state.shown, ()), bid.face)
    surplus = found - bid.count
    if calza:
        changes = penalties.after_calza(options, scores, caller, surplus)
        opener = caller
    else:
        changes = penalties.after_challenge(options, scores, bidder, caller, surplus)
        opener = penalties.opener_after_challenge(options, bidder, caller, surplus)
    showdown = Showdown(
        state.round, caller, calza, bidder, bid, found, state.cups, state.shown, changes, state.bids
    )
    left = tuple([dice + change for dice, change in zip(scores, changes, strict=True)])
    return _new_round(state, left, opener, showdown, _tell_showdown(showdown, left))


def _tell_showdown(showdown: Showdown, left: tuple[int, ...]) -> list[Event]:
    bid, found = showdown.bid, showdown.found
    claim = {"bidder": showdown.bidder, "count": bid.count, "face": bid.face}
    call = "liars-dice.event.calza" if showdown.calza else "liars-dice.event.challenge"
    events = [Event(call, {"seat": showdown.caller, **claim})]
    for seat, cup in enumerate(showdown.cups):
        if dice := tuple(sorted(cup + showdown.shown[seat])):
            events.append(Event("liars-dice.event.cup", {"seat": seat, "dice": dice}))
    verdict = "exact" if found == bid.count else "more" if found > bid.count else "fewer"
    events.append(Event(f"liars-dice.event.found-{verdict}", {"found": found, **claim}))
    for seat, change in enumerate(showdown.changes):
        if change:
            key = "liars-dice.event.gain" if change > 0 else "liars-dice.event.lose"
            events.append(Event(key, {"seat": seat, "dice": abs(change), "left": left[seat]}))
            if not left[seat]:
                events.append(Event("liars-dice.event.out", {"seat": seat}))
    if not any(showdown.changes):
        events.append(Event("liars-dice.event.no-gain", {"seat": showdown.caller}))
    return events


def _new_round(
    state: State,
    scores: tuple[int, ...],
    opener: int,
    showdown: Showdown | None,
    events: list[Event],
) -> Result:
    players, opener = still_in(scores), first_in(scores, opener)
    empty: tuple[Dice, ...] = ((),) * len(scores)
    if len(players) == 1:
        events.append(Event("liars-dice.event.win", {"seat": opener}))
        over = State(
            state.options, scores, empty, empty, state.round, showdown=showdown, winner=opener
        )
        return over, events
    number = state.round + 1
    args = {"round": number, "seat": opener, "dice": sum(scores)}
    events.append(Event("liars-dice.event.round", args))
    return State(
        state.options, scores, empty, empty, number, opener, players, showdown=showdown
    ), events


def _with(by_seat: tuple[Dice, ...], seat: int, dice: Dice) -> tuple[Dice, ...]:
    changed = list(by_seat)
    changed[seat] = dice
    return tuple(changed)
