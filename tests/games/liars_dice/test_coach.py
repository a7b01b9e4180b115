from bluffhouse.games.dice.coach.words import knew, why
from bluffhouse.games.liars_dice import Bid, Challenge
from bluffhouse.locales import say
from tests.games.dice.editions import round_of


def test_advising_a_long_shot_over_a_sound_challenge_names_the_earlier_bids():
    bids = ["0 bid 2x4", "1 bid 2x5", "0 bid 4x4"]
    view = round_of("liars-dice", ["4444*", "12355"], *bids).view(1)
    lines = [say(line.key, line.args) for line in knew(view, Challenge(), Bid(5, 4))]
    assert "5% likely" in lines[1]
    assert "the earlier bids (2 fours, 4 fours)" in lines[-1]
    hint = why(view, Bid(5, 5))
    assert say(hint.key, hint.args).startswith("Bid 5 fives, though it is only 21% likely")
