"""Resampling keeps all that a seat knows and nothing else, so it also tests for leaks."""

from collections import Counter
from random import Random

import pytest

from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.wind_cloud_sun import shuffling
from bluffhouse.games.wind_cloud_sun.shuffling import Clue, deal_to_fit
from bluffhouse.interop.openspiel import load_game
from tests.interop.tables import DICE, MARKET, SECRETIVE, at, by_name, states


def resampled(state, seat, seed):
    return state.resample_from_infostate(seat, Random(seed).random)


def known_to(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.current_player(),
        state.legal_actions() if state.current_player() == seat else None,
        state.returns(),
        Playthrough.from_record(state.record()).view(seat),
    )


def some_states(game, games, each):
    rng = Random(0)
    for seed in range(games):
        played = list(states(game, seed))
        for state in [*rng.choices(played[len(played) // 10 :], k=each), played[-1]]:
            yield state, rng.randrange(game.num_players())


@at(SECRETIVE)
def test_a_seat_cannot_tell_a_resampled_game_and_no_secret_survives(game, players, options):
    changed = 0
    for state, seat in some_states(load_game(game, players, options), games=3, each=12):
        other = resampled(state, seat, 1)
        assert known_to(other, seat) == known_to(state, seat)
        # Two games that differ only in their secrets must lead to the very same draw.
        assert resampled(other, seat, 2).history() == resampled(state, seat, 2).history()
        changed += other.record() != state.record()
    assert changed >= 15


def test_a_game_cut_short_within_a_reveal_stays_cut_short():
    state = load_game(DICE, 2, {"dice": 2, "reroll": True}, max_steps=2).new_initial_state()
    state = by_name(state, "start 0", "die 1", "die 1", "die 2", "die 3", "bid 1x1", "pick 2")
    for seat in range(2):
        assert known_to(resampled(state, seat, 0), seat) == known_to(state, seat)


def test_hidden_dice_are_fair_and_revealed_ones_stay():
    state = load_game(DICE, 2, {"dice": 2, "reroll": True}).new_initial_state()
    state = by_name(state, "start 0", "die 1", "die 1", "die 2", "die 3", "bid 1x1")
    state = by_name(state, "pick 2", "reroll", "die 5")
    steps = [resampled(state, 0, seed).record()["steps"] for seed in range(600)]
    assert {first for _, _, first, *_ in steps} == {
        f"roll 1 {dice}" for dice in ("12", "22", "23", "24", "25", "2*")
    }
    rolls = Counter(last for *_, last in steps)
    assert len(rolls) == 6
    assert all(65 < count < 135 for count in rolls.values())


def test_every_kind_of_secret_in_the_market_game_is_drawn_afresh():
    game = load_game(MARKET, 4, {"hidden_markets": True})
    state = next(
        state
        for state in states(game, seed=0)
        if state.current_player() == 3
        and "round 3 of 8, phase weather" in state.observation_string(3)
    )
    real = state.record()["steps"]
    changed = {
        next(word for word in step.split() if word.isalpha())
        for seed in range(10)
        for step, other in zip(real, resampled(state, 3, seed).record()["steps"], strict=True)
        if step != other
    }
    assert changed == {"deck", "stash", "market", "weather"}


def test_cards_are_dealt_with_the_probability_that_the_clues_give():
    # An `a` is seen, shuffled with the next two cards, and then an `a` is seen on top. Of the
    # other nine cards one is an `a`, so it is the same card 1 / (1 + 2/9) of the time.
    deck, clues = tuple("aabbbbbbbb"), (Clue((0,), "a"), Clue((0, 1, 2)), Clue((0,), "a"))
    rng = Random(0)
    deals = [deal_to_fit(deck, clues, rng) for _ in range(3000)]
    assert all(start[0] == order[0] == "a" for start, (order,) in deals)
    assert all(sorted(start[:3]) == sorted(order) for start, (order,) in deals)
    both = sum(order.count("a") == 2 for _, (order,) in deals) / len(deals)
    assert both == pytest.approx(4 / 11, abs=0.03)


def test_an_unlikely_layout_is_found_again_when_only_it_fits():
    clues = (Clue((0,), "a"), Clue((0, 1, 2)), Clue((0,), "b"), Clue((1,), "c"))
    assert list(shuffling._stages(tuple("abc"), clues, width=1)[-1]) == [("b", "c", "a")]
