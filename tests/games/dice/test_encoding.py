"""The action numbers and observations of every dice game."""

from random import Random

from bluffhouse.core.messages import History
from bluffhouse.games.dice.encoding import dice_encoding
from tests.contract.tables import many_positions
from tests.games.dice.editions import every_dice_game

pytestmark = every_dice_game


def sequences(encoding, view, pending=()):
    for action in encoding.legal(view, pending):
        longer = (*pending, action)
        if encoding.complete(view, longer):
            yield longer
        else:
            yield from sequences(encoding, view, longer)


def test_each_legal_move_has_exactly_one_sequence(game):
    encoding = dice_encoding(game)
    for match in many_positions(game, 14):
        for view in map(match.view, range(match.players)):
            moves = [*view.legal, None] if view.seat in view.may_interrupt else view.legal
            found = list(sequences(encoding, view))
            assert found == sorted(found)
            assert len(found) == len(moves)
            assert {encoding.move(view, actions): actions for actions in found} == {
                move: encoding.spell(view, move) for move in moves
            }


def test_observations_keep_their_bounds_and_hold_no_secret(game):
    rng, encoding = Random(0), dice_encoding(game)
    high = encoding.high
    for match in many_positions(game, 14):
        for seat in (None, *range(match.players)):
            view = match.view(seat)
            seen = encoding.observe(view)
            assert seen.shape == high.shape
            assert ((seen >= 0) & (seen <= high)).all()
            other = match.game.view(match.game.sample(view, rng), seat, History())
            assert encoding.observe(other).tobytes() == seen.tobytes()
