"""The statistics, on cases whose answers are known."""

from math import comb, sqrt
from random import Random
from statistics import mean, stdev

import pytest
from pytest import approx

from bluffhouse.lab.stats import Difference, PairedSums, Ratio, mark_noise, t_critical, t_p_value


def ratio(units):
    found = Ratio()
    for total, out_of in units:
        found.add(total, out_of)
    return found


def trials(wins, games):
    return ratio([(1, 1)] * wins + [(0, 1)] * (games - wins))


def difference(pairs):
    pairing = PairedSums()
    for a, b in pairs:
        pairing.add(a, b)
    return pairing.difference(ratio(a for a, _ in pairs), ratio(b for _, b in pairs))


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_a_share_of_games_has_wilsons_interval(wins, games, low, high):
    share = trials(wins, games).share()
    assert (share.low, share.high) == approx((low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "limit"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (10**6, 1.962)]
)
def test_students_t_matches_its_tables(freedom, limit):
    assert t_critical(freedom) == approx(limit, abs=1e-3)


def test_far_tails_match_the_tables_too():
    assert t_p_value(4.587, 10) == approx(0.001, rel=1e-3)
    assert t_p_value(-3.250, 9) == approx(0.01, rel=1e-3)


def test_a_mean_has_the_t_interval():
    values = [2, 4, 4, 5, 7, 9]
    estimate = ratio((value, 1) for value in values).mean()
    assert estimate.value == approx(mean(values))
    assert estimate.high - estimate.value == approx(2.5706 * stdev(values) / sqrt(6), rel=1e-4)


def test_too_little_data_claims_nothing():
    assert Ratio().share().value is None
    assert ratio([(7, 1)]).mean().low is None
    assert difference([((1, 1), (0, 1))]) is None


@pytest.mark.parametrize("chance", [0.02, 0.25, 0.5])
def test_the_exact_coverage_of_a_share_is_near_95_percent(chance):
    shares = [trials(wins, 200).share() for wins in range(201)]
    covered = sum(
        comb(200, wins) * chance**wins * (1 - chance) ** (200 - wins)
        for wins, share in enumerate(shares)
        if share.low <= chance <= share.high
    )
    assert 0.93 < covered < 0.97


def test_repeating_each_result_within_its_game_adds_no_certainty():
    once, tenfold = trials(300, 1000).share(), ratio([(10, 10)] * 300 + [(0, 10)] * 700).share()
    assert (tenfold.low, tenfold.high) == approx((once.low, once.high), abs=1e-4)


def test_shares_of_alike_events_within_games_still_cover():
    rng = Random(1)

    def game():
        events, chance = rng.randint(1, 10), rng.choice([0.1, 0.7])
        return sum(rng.random() < chance for _ in range(events)), events

    shares = [ratio(game() for _ in range(60)).share() for _ in range(1000)]
    assert 930 <= sum(share.low <= 0.4 <= share.high for share in shares) <= 970


def test_paired_differences_cover_and_are_narrower_than_unpaired_ones():
    rng = Random(2)

    def pair():
        luck = rng.randint(0, 40)
        seen = rng.random() < 0.8  # as when a measure does not apply to every game
        return (luck + rng.randint(0, 9), 1), (luck + rng.randint(2, 11), 1) if seen else (0, 0)

    found = [difference([pair() for _ in range(80)]) for _ in range(1000)]
    assert 930 <= sum(it.low <= 2 <= it.high for it in found) <= 970
    unpaired = 2 * 1.96 * sqrt(148 / 80 + 148 / 64)
    assert mean(it.high - it.low for it in found) < 0.5 * unpaired


def test_games_that_happen_to_agree_leave_some_doubt():
    found = difference([((1, 1), (1, 1))] * 50)
    assert found.low < 0 == found.value < found.high


def test_holms_method_stops_at_the_first_failure():
    found = [Difference(0, 0, 0, p) for p in (0.04, 0.005, 0.03, 0.015)]
    mark_noise(found, 100)
    assert [it.noise for it in found] == [True, False, True, False]
