"""What rivals' bids say about their cups."""

from functools import lru_cache

from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import CHALLENGE, Suit
from bluffhouse.games.dice.rules.probability import TYPICAL_TARGETS, Spread, add, spread
from bluffhouse.games.dice.rules.rule_set import RuleSet, Target

# What a rival has said of a face, and how much likelier that is for each die of it in their cup.
SILENT, PASSED_OVER, NAMED, DOUBTED, FEARED = range(5)
TILTS = (1.0, 0.95, 5.0, 0.4, 5.0)
BLUFFS = 0.1  # the share of bids that say nothing


class Rivals:
    """The other cups, and the faces that each of their players has bid."""

    def __init__(self, view: View) -> None:
        self.rules, self.targets = view.options, view.options.targets[view.mode]
        # Nobody need jump in, so whoever might does well to fear the best of the bidder's cup.
        jumping = view.seat in view.may_interrupt and CHALLENGE in view.legal
        marked = {view.bidder: FEARED} if jumping else {view.doubler: DOUBTED}
        self.cups = []
        for seat, dice in enumerate(view.sizes):
            shown = view.shown[seat]
            if seat != view.seat and dice > len(shown):
                # Whoever has revealed has rolled again, and had to raise whatever came up.
                faces = [bid.face for bidder, bid in view.bids if bidder == seat and not shown]
                self.cups.append((dice - len(shown), faces, marked.get(seat)))

    def spread(self, suit: Suit) -> Spread:
        """What they count for a suit. Where only calls can be made, it must be the bid's."""
        cups = []
        for dice, faces, mark in self.cups:
            said = NAMED if suit.face in faces else PASSED_OVER if faces else SILENT
            cups.append((dice, mark or said))
        typical = TYPICAL_TARGETS[self.targets[suit].wild > 0]  # so that suits share the cache
        return _together(self.rules, tuple(sorted(cups)), typical)


@lru_cache(maxsize=16384)
def _together(rules: RuleSet, cups: tuple[tuple[int, int], ...], target: Target) -> Spread:
    if not cups:
        return (1.0,)
    return add(_together(rules, cups[:-1], target), _one_cup(rules, *cups[-1], target))


def _one_cup(rules: RuleSet, dice: int, said: int, target: Target) -> Spread:
    prior = spread(rules, (dice,), target)
    # A face is named for being the best in the cup, and beyond half the cup it always is.
    most = len(prior) if said == FEARED else dice // 2 + 1
    honest = [chance * TILTS[said] ** min(k, most) for k, chance in enumerate(prior)]
    total = sum(honest)
    return tuple(BLUFFS * p + (1 - BLUFFS) * h / total for p, h in zip(prior, honest, strict=True))
