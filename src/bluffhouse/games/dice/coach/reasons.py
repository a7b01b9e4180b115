"""Why a move is advised. Hints, reviews and puzzles share these sentences.

Each is chosen by testing what it claims against the position.
"""

from collections.abc import Mapping
from functools import reduce

from bluffhouse.core.coaching import percent
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import View, out_if_wrong
from bluffhouse.games.dice.rules.moves import (
    ACCEPT,
    CALZA,
    CHALLENGE,
    CONCEDE,
    DOUBLE,
    REDOUBLE,
    SPOT_ON,
    Bid,
    Call,
    Move,
    Reveal,
)

SOUND = 0.05  # a move that the expert makes this often is part of sound play
CLEAR = 0.05  # a difference between two chances that a reader would want explained


def say(key: str, **args: object) -> Message:
    return Message(f"coach.dice.{key}", args)


class Reading:
    """What is known of a decision where there is no expert to ask: the dice in sight."""

    def __init__(self, view: View) -> None:
        self.view, self.sight = view, Sight.of(view)

    def strategy(self) -> Mapping[Move | None, float]:
        """The expert's chance of making each move."""
        return {}

    def chance_true(self, bid: Bid) -> float:
        return self.sight.chance_true(bid)

    def chance_exact(self, bid: Bid) -> float:
        return self.sight.chance_exact(bid)

    def chance_challenged(self, bid: Bid) -> float:
        """By the next player, if the seat makes this bid."""
        return 0.5


def is_bluff(sight: Sight, move: Move | None) -> bool:
    return isinstance(move, Bid) and sight.chance_true(move) < 0.5


def chance_right(view: View, odds: Sight | Reading, move: Move | None) -> float:
    """That a bid is true, or that a call or keeping quiet turns out to be right."""
    if isinstance(move, Bid):
        return odds.chance_true(move)
    bidder, bid = view.bids[-1]
    if move in (CALZA, SPOT_ON):
        return odds.chance_exact(bid)
    if move is None and CALZA in view.legal:
        return 1 - odds.chance_exact(bid)
    wins = odds.chance_true(bid) if view.seat == bidder else 1 - odds.chance_true(bid)
    return 1 - wins if move in (None, CONCEDE) else wins


def why(reading: Reading, move: Move | None) -> Message:
    """What to do, and the reason."""
    view, sight = reading.view, reading.sight
    do = {} if move is None else {"move": load_game(view.options.GAME).describe(move)}
    if isinstance(move, Reveal):
        return say("why-reveal" if len(move.dice) < len(view.cup) else "why-reveal-all", **do)
    if isinstance(move, Bid):
        sentences = [*_what_bid(reading, move, do["move"]), _why_this_bid(reading, move)]
        return reduce(lambda first, reason: say("and-then", first=first, reason=reason), sentences)
    _, bid = view.bids[-1]
    exactly = move in (CALZA, SPOT_ON) or (move is None and CALZA in view.legal)
    chance, read = (
        (it.chance_exact if exactly else it.chance_true)(bid) for it in (sight, reading)
    )
    if move is None:
        key = "no-calza" if exactly else "no-jump"
    elif exactly:
        key = "exact-read" if read > chance + CLEAR else "exact" if chance else "unexplained"
    else:
        key = _why_call(reading, move)
    more = {"read": percent(read)} if key.endswith("-read") else {}
    return say(f"why-{key}", **do, bid=view.options.name(bid), chance=percent(chance), **more)


def how_often(reading: Reading) -> list[Message]:
    """The share of the expert's moves here that are bluffs, if it makes any."""
    share = sum(p for move, p in reading.strategy().items() if is_bluff(reading.sight, move))
    return [say("why-how-often", often=percent(round(share, 5)))] if share else []


def _what_bid(reading: Reading, bid: Bid, move: Message) -> list[Message]:
    chance = percent(reading.sight.chance_true(bid))
    if not is_bluff(reading.sight, bid):
        return [say("why-likely", move=move, chance=chance)]
    if (read := reading.chance_true(bid)) >= 0.5 + CLEAR:
        return [say("why-backed", move=move, chance=chance, read=percent(read))]
    return [say("why-bluff", move=move, chance=chance), *how_often(reading)]


def _why_this_bid(reading: Reading, bid: Bid) -> Message:
    view, sight = reading.view, reading.sight
    others: list[Move] = [*view.options.lowest_bids(view.bidding, view.bid)]
    may_challenge = CHALLENGE in view.legal
    if may_challenge and chance_right(view, sight, CHALLENGE) > 0.5:
        others.append(CHALLENGE)
    safest = max(others, key=lambda other: chance_right(view, sight, other))
    if chance_right(view, sight, safest) > sight.chance_true(bid) + CLEAR:
        return rather_than(reading, bid, safest)
    forced = may_challenge and is_bluff(sight, bid) and CHALLENGE not in others
    loses = forced and chance_right(view, reading, CHALLENGE) < 0.5
    return say("why-no-way-out" if loses else "why-safest")


def rather_than(reading: Reading, advised: Move | None, other: Move) -> Message:
    """Why the advice is not `other`, which by the dice alone is more often right."""
    view = reading.view
    chance = percent(chance_right(view, reading.sight, other))
    if isinstance(other, Bid):
        safer = say("safer-bid", bid=view.options.name(other), chance=chance)
    else:
        safer = say("safer-call", move=load_game(view.options.GAME).describe(other), chance=chance)
    key = _drawback(reading, advised, other)
    read = {"read": percent(chance_right(view, reading, other))} if key == "read" else {}
    return say(f"rather-{key}", safer=safer, **read)


def _drawback(reading: Reading, advised: Move | None, other: Move) -> str:
    view, strategy = reading.view, reading.strategy()
    read, chosen = chance_right(view, reading, other), strategy.get(other, 0)
    if chance_right(view, reading, advised) > read:
        return "bidding"
    if chosen >= max(SOUND, strategy.get(advised, 0)):
        return "mix"
    if read < min(0.5, chance_right(view, reading.sight, other) - 2 * CLEAR):
        return "read"
    if isinstance(advised, Bid) and isinstance(other, Bid):
        if drawback := _drawback_of_bid(reading, advised, other):
            return drawback
    elif isinstance(advised, Bid):
        if reading.chance_challenged(advised) < 0.5:
            return "passes"
    elif view.stake > 1 or DOUBLE in (advised, other):
        return "stakes"
    return "mix" if chosen >= SOUND else "rare" if strategy else "worse"


def _drawback_of_bid(reading: Reading, advised: Bid, other: Bid) -> str | None:
    view, rules = reading.view, reading.view.options
    more_doubted = reading.chance_challenged(advised) - reading.chance_challenged(other)
    if more_doubted < -CLEAR:
        return "doubted"
    if more_doubted > CLEAR and reading.chance_true(advised) > 0.5:
        return "tempts"
    if view.cup.count(other.face) > view.cup.count(advised.face):
        return "tells"
    left, left_by_other = (len(rules.next_bids(view.bidding, it)) for it in (advised, other))
    return "room" if left < left_by_other else None


def _why_call(reading: Reading, call: Call) -> str:
    """The reason for a challenge, a double, or the answer to a double."""
    view = reading.view
    if call != CHALLENGE and out_if_wrong(view):
        return "unexplained" if call == CONCEDE else "last-life"
    if call == ACCEPT:
        return "accept"
    name = "double" if call == REDOUBLE else str(call)
    by_dice = chance_right(view, reading.sight, call)
    if by_dice > 0.5:
        doubtful = call == CHALLENGE and chance_right(view, reading, call) < 0.5
        return "challenge-read" if doubtful else name
    if chance_right(view, reading, call) > max(0.5, by_dice + CLEAR):
        return "call-read"
    if call == CHALLENGE and view.seat in view.to_move:
        raises = view.options.lowest_bids(view.bidding, view.bid)
        if raises and all(is_bluff(reading.sight, bid) for bid in raises):
            return "challenge-no-raise"
    if name == "double":
        rival = view.bidder if call == DOUBLE else view.doubler
        assert rival is not None
        # Conceding costs the stake as it is now, and nobody concedes their last life.
        return "double-anyway" if view.scores[rival] > view.stake else "unexplained"
    return f"{name}-anyway" if by_dice else "unexplained"
