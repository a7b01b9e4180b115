"""Exact chances from the dice that one player can see, taking nothing from the bidding."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.messages import Message
from bluffhouse.core.text_input import fold
from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.engine.parsing import read_dice
from bluffhouse.games.dice.engine.refusals import bad_bid
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Dice
from bluffhouse.games.dice.rules.rule_set import MODES, PALIFICO, Bidding, RuleSet


def facts(view: View) -> dict[str, Any]:
    if view.seat is None or not view.to_move or not view.scores[view.seat]:
        return {}
    sight, bid = Sight.of(view), view.bid
    expected = None if bid is None else round(sight.expected(bid.suit), 2)
    return {"chances": dict(_chances(sight, view.bidding)), "expected": expected}


@lru_cache(maxsize=4096)  # a seat is sent the same ones at every bid of a round
def _chances(sight: Sight, bidding: Bidding) -> dict[str, float]:
    return {bid.spelling: _rounded(sight.chance_true(bid)) for bid in sight.rules.bids(bidding)}


def _rounded(chance: float) -> float:
    """Short, but 0 or 1 only when the dice settle it."""
    return min(max(round(chance, 4), 0.0001), 0.9999) if 0 < chance < 1 else chance


class DiceOdds:
    """For a table of real dice: the chances of a bid, and of the lowest raise on each suit."""

    def __init__(self, game: DiceGame) -> None:
        self.game = game

    def work_out(
        self, options: Mapping[str, Any], bid: str, dice: int, mine: str, mode: str | None
    ) -> tuple[dict[str, Any], list[Message]]:
        rules, standing = self.game.rules(options), self._read_bid(bid)
        cup = read_dice(type(rules), mine)
        hidden = _hidden_cups(rules, dice, cup)
        number = rules.mode_after(_read_mode(rules, mode), standing.suit)
        last_die = number == PALIFICO and len(cup) == 1
        bidding = Bidding(dice, len(hidden) + bool(cup), number, last_die)
        if standing not in rules.bids(bidding):
            raise bad_bid(rules, bidding, None, standing)
        sight = Sight(rules, number, cup, (), hidden)
        raises = rules.lowest_bids(bidding, standing)
        by_suit = sorted(raises, key=lambda other: rules.SUITS.index(other.suit))
        chances = {other: sight.chance_true(other) for other in by_suit}
        result = {
            "bid": standing.spelling,
            "dice": dice,
            "mine": rules.spell(cup),
            "held": sight.held(standing.suit),
            "expected": sight.expected(standing.suit),
            "chance": sight.chance_true(standing),
            "exact": sight.chance_exact(standing),
            "raises": {other.spelling: chance for other, chance in chances.items()},
        }
        return result, _in_words(rules, standing, result, chances)

    def _read_bid(self, text: str) -> Bid:
        try:
            if isinstance(bid := self.game.read_move(text), Bid):
                return bid
        except BluffhouseError as error:
            if error.reason != f"{self.game.name}.unreadable":
                raise
        example = Message(f"{self.game.name}.bid-example")
        raise BluffhouseError("coach.odds.not-a-bid", text=excerpt(text), example=example)


def _hidden_cups(rules: RuleSet, dice: int, cup: Dice) -> tuple[int, ...]:
    """Where dice are lost the other cups' sizes are unknown, but there they make no difference."""
    if not 1 <= dice <= rules.MOST_DICE:
        raise BluffhouseError("coach.odds.dice", dice=excerpt(dice), most=rules.MOST_DICE)
    if len(cup) > dice:
        raise BluffhouseError("coach.odds.too-many", mine=len(cup), dice=dice)
    if rules.SCORE == "dice":
        return (dice - len(cup),)
    players, spare = divmod(dice, rules.dice)
    if spare or players not in rules.PLAYERS or len(cup) not in (0, rules.dice):
        raise BluffhouseError("coach.odds.whole-cups", size=rules.dice, most=rules.PLAYERS[-1])
    if not rules.stands(cup):
        raise BluffhouseError("coach.odds.straight")
    return (rules.dice,) * (players - bool(cup))


def _read_mode(rules: RuleSet, text: str | None) -> int:
    names = [MODES[mode] for mode in rules.modes]
    if (name := names[0] if text is None else fold(text)) not in names:
        raise BluffhouseError("coach.odds.round", kind=excerpt(text), kinds=names)
    return MODES.index(name)


def _in_words(
    rules: RuleSet, bid: Bid, result: Mapping[str, Any], raises: Mapping[Bid, float]
) -> list[Message]:
    def line(key: str, **args: object) -> Message:
        return Message(f"coach.odds.{key}", args)

    chance = result["chance"]
    return [
        line("true", bid=rules.name(bid), dice=result["dice"], chance=_percent(chance)),
        line("split", exact=_percent(result["exact"]), false=_percent(1 - chance)),
        line("held", held=result["held"], expected=f"{result['expected']:.1f}"),
        line("raises") if raises else Message(f"{rules.GAME}.no-raise-left"),
        *(
            line("raise", chance=f"{_percent(raises[other]):>8}", bid=rules.name(other))
            for other in sorted(raises, key=lambda other: -raises[other])
        ),
    ]


def _percent(chance: float) -> str:
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"
