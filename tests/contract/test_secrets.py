"""Two games that differ only in what a seat may not know give that seat the same bytes."""

from itertools import permutations
from random import Random

import msgspec
import pytest

from bluffhouse import BluffhouseError
from bluffhouse.core.playthrough import Playthrough
from tests.contract.tables import DICE, MARKET, any_table, played

PROBES = {
    DICE: ["bid 1x1", "bid 31x*", "calza", "reveal 1111111", "reveal"],
    MARKET: ["use basic blank", "use port", "draw stash 20", "stash tax tax tax tax", "sell x x"],
}


def told(game, seat):
    """Everything that reaches a seat: its view, its history, its turn and its refusals."""
    view = game.view(seat)
    refusals = []
    for move in PROBES[game.game.name] if seat is not None else ():
        try:
            game._try_move(seat, move)
        except BluffhouseError as error:
            refusals.append((type(error).__name__, error.message))
    fields = msgspec.structs.asdict(view) | {"history": list(view.history)}
    return msgspec.json.encode([fields, game.game.present(view), game.turn, refusals])


def replayed(record, steps):
    return Playthrough.from_record(record | {"steps": steps})


def test_other_cups_are_secret():
    rng = Random(0)
    compared = 0
    for seed in range(120):
        record = played(any_table(DICE, seed), "easy", seed).record()
        steps = record["steps"][: rng.randrange(2, len(record["steps"]))]
        calls = [n for n, step in enumerate(steps) if step.endswith(("challenge", "calza"))]
        seat = rng.choice([None, *range(len(record["players"]))])
        twin = list(steps)
        for number in range(max(calls, default=0), len(steps)):
            verb, roller, *dice = steps[number].split()
            revealed = any(step.startswith(f"{roller} reveal") for step in steps[number:])
            if verb == "roll" and int(roller) != seat and not revealed:
                twin[number] = f"roll {roller} {''.join(rng.choices('12345*', k=len(dice[0])))}"
        first, second = replayed(record, steps), replayed(record, twin)
        compared += first.state != second.state
        assert told(first, seat) == told(second, seat)
    assert compared > 80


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
                assert told(first, seat) == told(second, seat)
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
    assert {seat for seat in seats if told(first, seat) != told(second, seat)} == who_knows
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
    assert [s for s in (None, 0, 1, 2, 3) if told(first, s) != told(second, s)] == [2]
