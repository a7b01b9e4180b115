from itertools import permutations
from random import Random

import pytest

from bluffhouse import BluffhouseError
from tests.contract.tables import any_table, played
from tests.contract.twins import replayed, told

MARKET = "wind-cloud-sun"
PROBES = ["use basic blank", "use port", "draw stash 20", "stash tax tax tax tax", "sell x x"]


def own_cards(state, seat):
    """The specials that the rules let a seat look at."""
    farmer = seat == state.farmer
    hands = [n for n in range(4) if n == seat or (farmer and n >= state.players)]
    return (
        [state.seats[number].clovers for number in hands],
        [card for card in state.stash if seat is not None and card.by == seat],
        state.deck[:3] if farmer and state.phase == "stash" else (),
    )


def test_the_deck_the_stash_and_others_clovers_are_secret():
    rng = Random(0)
    with_other_clovers = 0
    for seed in range(100):
        match = played(any_table(MARKET, seed), "easy", seed)
        record, seat = match.record(), rng.choice([None, *range(match.players)])
        start, deck, *steps = record["steps"]
        cards = deck.split()[1:]
        for place in rng.sample(range(min(8, len(cards))), min(2, len(cards))):
            cards[place], cards[-1] = cards[-1], cards[place]
        first = replayed(record, [start, deck])
        second = replayed(record, [start, " ".join(["deck", *cards])])
        for step in steps:
            twin = step
            if step.split()[1] == "stash":  # the same places of the top three, whatever is there
                tops = (permutations(game.state.deck[:3]) for game in (first, second))
                same = {" ".join(a): " ".join(b) for a, b in zip(*tops, strict=True)}
                twin = step[:8] + same[step[8:]]
            first.apply_step(step)
            try:
                second.apply_step(twin)
            except BluffhouseError:
                break  # a card that differs has been played openly
            if own_cards(first.state, seat) != own_cards(second.state, seat):
                break
            if first.state.phase in ("stash", "weather", "clover"):
                assert told(first, seat, PROBES) == told(second, seat, PROBES)
                with_other_clovers += first.state.seats != second.state.seats
    assert with_other_clovers > 100


def market_game(players, *steps):
    deck = "deck " + " ".join(["port", "big", "tax", "black", "free"] * 5)
    record = {"format": 1, "game": MARKET, "players": list("ABCD"[:players])}
    return replayed(record | {"options": {"hidden_markets": True}}, ["start 0", deck, *steps])


@pytest.mark.parametrize(
    ("players", "changed", "who_knows"), [(4, 1, {1}), (4, 3, {3}), (3, 3, {0})]
)
def test_a_hidden_market_is_secret_until_the_weather(players, changed, who_knows):
    def game(market):
        names = ["corn-sugar", "corn-dye", "sugar-dye", "dye-corn"]
        names[changed] = market
        markets = [f"market {seat} {name}" for seat, name in enumerate(names)]
        return market_game(players, *markets, "0 stash port big tax", "1 weather sun wind cloud")

    first, second = game("flat"), game("x-bazaar")
    seats = [None, *range(players)]
    assert {
        seat for seat in seats if told(first, seat, PROBES) != told(second, seat, PROBES)
    } == who_knows
    for step in [f"{seat} weather sun wind cloud" for seat in first.to_move]:
        first.apply_step(step)
    if players == 3:
        first.apply_step("npc sun sun wind")
    assert first.view(None).seats[changed].market.name == "flat"


def test_weather_is_secret_until_all_are_in():
    markets = [
        f"market {n} {name}" for n, name in enumerate(["flat", "corn-dye", "dye-corn", "x-bazaar"])
    ]
    first, second = (
        market_game(4, *markets, "0 stash port big tax", f"2 weather {cards}")
        for cards in ("sun wind cloud", "cloud sun wind")
    )
    assert [s for s in (None, 0, 1, 2, 3) if told(first, s, PROBES) != told(second, s, PROBES)] == [
        2
    ]
