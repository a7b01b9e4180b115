import pytest

from bluffhouse.games.dice.duel.solver.positions import read_position


@pytest.mark.parametrize("text", ["2 vs 1", "2 VS. 1", "２對１", "2 对 1"])
def test_a_position_may_be_typed_in_any_language(text):
    assert read_position(text) == read_position("2v1")
