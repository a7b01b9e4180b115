"""Why a move is not allowed."""

from typing import NoReturn

from bluffhouse.core.errors import IllegalMove, OutOfTurn
from bluffhouse.games.dice.engine.state import State
from bluffhouse.games.dice.rules.moves import FACES, Bid, Call, Calza, Dice
from bluffhouse.games.dice.rules.rule_set import ANSWERS, PALIFICO, Bidding, RuleSet, Scores


def refuse_bid(state: State, seat: int, bid: Bid) -> NoReturn:
    _check_turn(state, seat)
    if state.stake > 1:
        raise _must_answer(state)
    raise bad_bid(state.options, state.bidding, state.bids[-1][1] if state.bids else None, bid)


def bad_bid(rules: RuleSet, bidding: Bidding, standing: Bid | None, bid: Bid) -> IllegalMove:
    """Says why, and names the lowest bid that would do: on the same suit or face, if one is."""
    if not 1 <= bid.count <= bidding.dice:
        return IllegalMove(f"{rules.GAME}.count-range", dice=bidding.dice)
    allowed = rules.next_bids(bidding, standing)
    if not allowed:
        return IllegalMove(f"{rules.GAME}.no-raise-left")
    lowest = min(allowed, key=lambda other: (other.suit != bid.suit, other.face != bid.face))
    args = {f"next_{name}": value for name, value in rules.bid_args(lowest).items()}
    if standing is not None:
        args = rules.bid_args(standing) | args
    return IllegalMove(f"{rules.GAME}.{rules.refusal(bidding, standing, bid)}", **args)


def check_call(state: State, seat: int, call: Call) -> None:
    rules = state.options
    if seat in state.to_move:
        if call in rules.calls and state.bids and not state.must_raise and state.stake == 1:
            return
    elif seat in state.may_interrupt and call in rules.interruptions:
        return
    if isinstance(call, Calza):
        _refuse_calza(state, seat, call)
    _check_turn(state, seat)
    if state.stake > 1:
        if call not in ANSWERS[state.stake]:
            raise _must_answer(state)
    elif call in ANSWERS[2]:
        raise IllegalMove(f"{rules.GAME}.nothing-to-answer")
    elif call not in rules.calls:
        raise IllegalMove(f"{rules.GAME}.{call}-is-off")
    else:
        _check_bid_awaits_answer(state)


def check_reveal(state: State, seat: int, dice: Dice) -> None:
    rules = state.options
    _check_turn(state, seat)
    _check_bid_awaits_answer(state)
    if not rules.reveals:
        raise IllegalMove(f"{rules.GAME}.reroll-is-off")
    if not rules.next_bids(state.bidding, state.bids[-1][1]):
        raise IllegalMove(f"{rules.GAME}.no-raise-left")
    if not dice:
        raise IllegalMove(f"{rules.GAME}.reveal-nothing")
    if any(dice.count(face) > state.cups[seat].count(face) for face in FACES):
        raise IllegalMove(f"{rules.GAME}.not-in-cup")


def check_position(
    rules: RuleSet, players: int, scores: Scores, opener: int, palifico: bool
) -> None:
    """That a round can start so."""
    if len(scores) != players:
        raise IllegalMove("dice.position.players", players=players, given=len(scores))
    if not 1 <= min(scores) <= max(scores) <= rules.highest_score:
        raise IllegalMove(f"dice.position.{rules.SCORE}", most=rules.highest_score)
    if sum(rules.sizes(scores)) > rules.MOST_DICE:
        raise IllegalMove("dice.position.box", most=rules.MOST_DICE)
    if palifico and PALIFICO not in rules.modes:
        raise IllegalMove("dice.position.no-palifico")
    if palifico and rules.opening_mode(players, scores[opener], True, False) != PALIFICO:
        raise IllegalMove("dice.position.palifico")


def _refuse_calza(state: State, seat: int, call: Calza) -> NoReturn:
    game = state.options.GAME
    if not state.scores[seat]:
        raise OutOfTurn(f"{game}.you-are-out")
    if call not in state.options.interruptions:
        raise IllegalMove(f"{game}.calza-is-off")
    if seat == state.on_turn:
        raise IllegalMove(f"{game}.calza-on-turn")
    if not state.bids:
        raise OutOfTurn(f"{game}.calza-no-bid")
    if state.must_raise:
        raise OutOfTurn(f"{game}.calza-after-reveal")
    if seat == state.bids[-1][0]:
        raise OutOfTurn(f"{game}.calza-own-bid")
    raise OutOfTurn(f"{game}.calza-{'palifico' if state.mode == PALIFICO else 'full-hand'}")


def _check_turn(state: State, seat: int) -> None:
    if not state.scores[seat]:
        raise OutOfTurn(f"{state.options.GAME}.you-are-out")
    if seat not in state.to_move:
        raise OutOfTurn("core.out-of-turn", seats=state.to_move)


def _check_bid_awaits_answer(state: State) -> None:
    if not state.bids:
        raise IllegalMove(f"{state.options.GAME}.must-open")
    if state.must_raise:
        raise IllegalMove(f"{state.options.GAME}.must-raise")


def _must_answer(state: State) -> IllegalMove:
    call = "double" if state.stake == 2 else "redouble"
    return IllegalMove(f"{state.options.GAME}.must-answer-{call}")
