"""A round followed by its public moves, without knowing the cups. Ones stand in for hidden dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.games.dice.engine import steps
from bluffhouse.games.dice.engine.state import State, still_in
from bluffhouse.games.dice.engine.view import View, view
from bluffhouse.games.dice.rules.moves import DOUBLE, REDOUBLE, Dice, Move, Reveal
from bluffhouse.games.dice.rules.rule_set import ONES_BID, ORDINARY, RuleSet, Scores

NO_HISTORY = History()


def opening(rules: RuleSet, scores: Scores, opener: int, mode: int) -> State:
    cups, bidding = (
        tuple((1,) * n for n in rules.sizes(scores)),
        rules.bidding(scores, mode, opener),
    )
    return State(rules, scores, bidding, cups, ((),) * len(scores), 1, opener, to_move=(opener,))


def after(state: State, seat: int, move: Move) -> State:
    """For a move that does not end the round. Any dice that fit in the cup may be revealed."""
    if not isinstance(move, Reveal):
        return steps.apply(state, seat, move)[0]
    cup = state.cups[seat]
    state, _ = steps.apply(holding(state, seat, (move.dice + cup)[: len(cup)]), seat, move)
    rest = cup[len(move.dice) :]
    return steps.apply_outcome(state, state.options.ROLL(seat, rest))[0] if rest else state


def holding(state: State, seat: int, cup: Dice) -> State:
    return replace(state, cups=(*state.cups[:seat], cup, *state.cups[seat + 1 :]))


def seen(state: State, seat: int, cup: Dice) -> View:
    """The view of a seat that holds this cup."""
    return view(holding(state, seat, cup), seat, NO_HISTORY)


def opener_of(view: View) -> int:
    return view.bids[0][0] if view.bids else view.on_turn


def opening_mode(view: View) -> int:
    return ORDINARY if view.mode == ONES_BID else view.mode


def in_turn_order(view: View) -> list[int]:
    """The seats that are still in, the round's opener first."""
    opener = opener_of(view)
    return sorted(still_in(view.scores), key=lambda seat: seat < opener)


def moves_of(view: View) -> list[tuple[int, Move]]:
    """The round's moves so far, each with its seat."""
    moves: list[tuple[int, Move]] = [*view.bids]
    for bids, seat, dice in reversed(view.reveals):
        assert view.options.REVEAL
        moves.insert(bids, (seat, view.options.REVEAL(dice)))
    if view.doubler is not None:
        moves += [(view.doubler, DOUBLE), (view.bids[-1][0], REDOUBLE)][: view.stake // 2]
    return moves


def states_of(view: View) -> Iterator[State]:
    """The state before each of `moves_of`, and then the present one."""
    state = opening(view.options, view.scores, opener_of(view), opening_mode(view))
    yield state
    for seat, move in moves_of(view):
        yield (state := after(state, seat, move))
