"""Dice puzzles: each move's winning chance, the reason for the best, and solved endgames."""

from random import Random

from msgspec.structs import replace

from bluffhouse.core.coaching import percent
from bluffhouse.core.match import Match
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.bots.expert.bot import move_values
from bluffhouse.games.dice.coach import words
from bluffhouse.games.dice.coach.judging import EFFORT
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.state import still_in
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Dice, Move
from bluffhouse.games.dice.rules.probability import cup_ways
from bluffhouse.games.dice.rules.probability import cups as every_cup

HANDS = ([2, 1], [1, 2])
CLEAR_LEAD = 0.1  # in winning chance, of an endgame's best move over every other
MOVES = range(4, 14)  # with more, a position is slow to value and seldom clear
SMALL_RAISES = 5
RAISES = 0.6  # the share of endgames whose answer is a bid


def chances(view: View) -> tuple[dict[Move | None, float], bool]:
    return move_values(view, effort=EFFORT), solved.win_chances(view) is not None


def reasons(view: View, best: Move | None, exact: bool) -> list[Message]:
    if not exact or view.bid is None:
        return [words.why(view, best)]
    rules, sight, cups = view.options, Sight.of(view), _rival_cups(view)

    def read(bid: Bid) -> float:
        target = rules.target(rules.mode_after(view.mode, bid.suit), bid.suit)
        needed = bid.count - rules.count(view.cup, target)
        true = sum(weight for cup, weight in cups.items() if rules.count(cup, target) >= needed)
        return true / sum(cups.values())

    def line(key: str, bid: Bid) -> Message:
        plain, informed = percent(sight.chance_true(bid)), percent(read(bid))
        args = {"bid": rules.name(bid), "plain": plain, "read": informed}
        return Message(f"coach.dice.puzzle.{key}{'-plain' * (plain == informed)}", args)

    lines = [line("standing", view.bid)]
    if not isinstance(best, Bid):
        last = "call" if read(view.bid) < 0.5 else "call-anyway"
        return [*lines, Message(f"coach.dice.puzzle.{last}")]
    last = "sound" if read(best) >= 0.5 else "bluff"
    return [*lines, line("raise", best), Message(f"coach.dice.puzzle.{last}")]


def _rival_cups(view: View) -> dict[Dice, float]:
    """How likely each cup is to be rolled and then bid as it was, in proportion."""
    (rival,) = (seat for seat in still_in(view.scores) if seat != view.seat)
    size = view.sizes[rival]
    weights: dict[Dice, float] = dict(
        zip(every_cup(size), cup_ways(view.options, size), strict=True)
    )
    for made, (seat, bid) in enumerate(view.bids):
        if seat == rival:
            then = replace(view, seat=rival, bids=view.bids[:made], on_turn=rival, to_move=(rival,))
            for cup in weights:
                weights[cup] *= (solved.strategy(replace(then, cup=cup)) or {}).get(bid, 0)
    return weights


def endgame(game: str, rng: Random) -> Match:
    """Rounds against solved play, until seat 0 has one clearly best answer to a bid.

    Seat 0's own earlier bids are small raises at random, for variety.
    """
    raises = rng.random() < RAISES
    while True:
        match = Match(game, 2, {"hands": rng.choice(HANDS)}, seed=rng.getrandbits(32))
        while match.state.showdown is None:
            view = match.view(match.to_move[0])
            if view.seat == 0 and _is_puzzle(view, raises):
                return match
            small = dict.fromkeys(view.legal[:SMALL_RAISES], 1.0)
            moves = small if view.seat == 0 else solved.strategy(view)
            if not moves:
                break
            match.play(view.seat, rng.choices([*moves], [*moves.values()])[0])


def _is_puzzle(view: View, raises: bool) -> bool:
    """A bid that the player's own dice rule out is too easy to be one."""
    if not view.bid or len(view.legal) not in MOVES or not Sight.of(view).chance_true(view.bid):
        return False
    if not (values := solved.win_chances(view)):
        return False
    best, second = sorted(values, key=lambda move: -values[move])[:2]
    return isinstance(best, Bid) == raises and values[best] - values[second] >= CLEAR_LEAD
