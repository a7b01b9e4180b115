"""No game has both open dice and a bonus yet, but every form of the rules must agree on them."""

import pytest
from msgspec.structs import asdict, replace

from bluffhouse.core.messages import History
from bluffhouse.games.dice.compiled import position
from bluffhouse.games.dice.compiled.records import for_python, game_of
from bluffhouse.games.dice.duel.rounds import cups_of, round_of
from bluffhouse.games.dice.engine import steps
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import view
from bluffhouse.games.dice.rules.arrays import rule_table
from bluffhouse.games.dice.rules.moves import CHALLENGE
from bluffhouse.games.liars_dice import Bid, Rules


class WithBonus(Rules, frozen=True):
    def bonus(self, size, own, wilds):
        return 10 * (own == size == 3)


@pytest.mark.parametrize(("cup", "shown", "count"), [((2, 2, 2), (), 13), ((2,), (2, 2), 3)])
def test_open_dice_earn_no_bonus(cup, shown, count):
    rules, bid = WithBonus(**asdict(rule_set("liars-dice", {"dice": 3}))), Bid(1, 2)
    state = replace(
        steps.initial(2, rules),
        round=1,
        cups=(cup, (1, 3, 4)),
        shown=(shown, ()),
        bids=((1, bid),),
        to_move=(0,),
    )
    seen, round = view(state, 0, History()), round_of(rules, (3, 3))
    cups = cups_of(round, 3, shown)
    assert steps.apply(state, 0, CHALLENGE)[0].showdown.found == count
    assert Sight.of(seen).held(bid.suit) == count
    assert position.found(game_of(seen), for_python(rule_table(rules)), 1) == count
    assert cups.counts[round.targets.index((2, 6)), cups.dice.index(cup)] == count
