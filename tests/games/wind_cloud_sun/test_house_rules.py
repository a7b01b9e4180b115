from itertools import product

import pytest

from bluffhouse import Match, make_bot
from bluffhouse.core.encoding import load_encoding
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.wind_cloud_sun import measures
from bluffhouse.games.wind_cloud_sun.engine import phases
from bluffhouse.games.wind_cloud_sun.engine.markets import MARKETS, market_deck
from bluffhouse.locales import say
from tests.contract.tables import played, positions
from tests.games.wind_cloud_sun.node import call_each
from tests.games.wind_cloud_sun.positions import MARKET, duel, give, ready, table

DEAREST = {
    "bank": 1000,
    "coins": [20] * 4,
    "fee": 20,
    "wage": 20,
    "token_price": 20,
    "clover_points": [200],
    "powers": dict.fromkeys(("basic", "big", "tax", "black"), 20),
}


def told(game, kind):
    events = [event for event in game.events(None) if event.key.endswith(f".{kind}")]
    return [say(event.key, event.args, names="ABCD") for event in events]


def test_the_bank_pays_starting_coins_in_order_and_they_are_not_earnings():
    game = table(players=3, coins=[2, 0, 9, 9], bank=7)
    assert [seat.coins for seat in game.state.seats] == [2, 0, 5, 0]
    assert not any(seat.earned for seat in game.state.seats)
    assert told(game, "starting-coins") == ["A starts with 2 coins.", "C starts with 5 coins."]


@pytest.mark.parametrize(
    ("fee", "bank", "seller", "host"), [(0, 9, 2, 0), (2, 9, 0, 2), (5, 9, 0, 2), (2, 1, 0, 1)]
)
def test_the_fee_is_never_more_than_the_bank_paid(fee, bank, seller, host):
    game = table(fee=fee, bank=bank)
    give(game, 0, plants=("dye",))
    phases.away_sales(game.state, 0, [])
    assert game.view(0).pays(game.game.read_move("offer dye@3")) == seller
    game.apply_move(0, "offer dye@3")
    assert game.view(3).pays(game.game.read_move("accept")) == host
    game.apply_move(3, "accept")
    assert game.scores == [seller, 0, 0, host]
    assert told(game, "accept")[0].endswith(f"pays D {host}.")


@pytest.mark.parametrize(("wage", "up", "paid"), [(3, 1, 0), (3, 2, 2), (3, 5, 3), (0, 5, 0)])
def test_the_wage_is_never_more_than_the_npc_is_up(wage, up, paid):
    game = table(players=3, wage=wage)
    give(game, 3, coins=up)
    phases.clovers(game.state, 0, [])
    assert game.scores[0] == paid


def test_an_earlier_tie_goes_to_the_first_farmer_and_says_so():
    game = table(ties="earlier", rounds=1, clover_points=[4, 9])
    give(game, 0, clovers=ready("tax") * 3)
    give(game, 2, coins=9)
    events = []
    phases.finish_round(game.state, events)
    assert (game.winner, game.scores) == (0, [9, 0, 9, 0])
    assert "earlier" in say(events[-1].key, events[-1].args)


@pytest.mark.parametrize(
    ("name", "card", "title"),
    [
        ("corn-sugar", (0, 0, 7), "Dye Market"),
        ("corn-sugar", (0, 1, 3), "Dye & Sugar"),
        ("corn-sugar", (3, 2, 0), "Corn & Sugar"),
        ("sugar-corn", (1, 1, 0), "Sugar & Corn"),
        ("x-bazaar", (2, 2, 2), "Flat Market"),
        ("flat", (1, 1, 1, "x"), "X Bazaar"),
        ("夜市", (0, 0, 7), "夜市"),
    ],
)
def test_an_edited_card_is_called_what_it_now_is(name, card, title):
    fields = dict(zip(("corn", "sugar", "dye", "bazaar"), card, strict=False))
    markets = MARKETS | {name: fields}
    game = Playthrough(MARKET, 4, {"markets": markets})
    for step in (*table().record()["steps"][:2], f"market 0 {name}"):
        game.apply_step(step)
    assert told(game, "market")[0].startswith(f"A draws {title}:")
    assert game.record()["steps"][-1] == f"market 0 {name}"


def test_the_form_names_a_card_as_the_engine_will():
    cards = [
        (name, {"corn": corn, "sugar": sugar, "dye": dye, "bazaar": bazaar})
        for name in (*MARKETS, "corn-corn", "夜市")
        for corn, sugar, dye, bazaar in product(range(3), range(3), range(3), (None, "x"))
    ]
    titles = call_each("card-title.js", "titleFor", cards)
    for (name, card), title in zip(cards, titles, strict=True):
        assert (title or name) == market_deck({name: card}, 2)[0].title


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_bots_follow_the_house_rules(level):
    def choice(game, seat=0):
        return str(make_bot(MARKET, level, 1).choose(game.view(seat)))

    for black, move in (2, "use basic black"), (9, "use black dye"):
        game = table("corn-dye", powers={"basic": 4, "black": black})
        give(game, 0, clovers=ready("black"), plants=("dye",))
        phases.clovers(game.state, 0, [])
        assert choice(game) == move
    game = table("triangle-bazaar", token_price=9, rounds=1, clover_points=[0])
    give(game, 1, coins=12)
    duel(game, "sun", "wind", "wind")
    assert choice(game) == "sell triangle triangle"
    for fee, move in (0, "refuse"), (2, "accept"):
        game = table(fee=fee)
        give(game, 0, plants=("dye",))
        phases.away_sales(game.state, 0, [])
        game.apply_move(0, "offer dye@3")
        assert choice(game, 3) == move


@pytest.mark.parametrize("players", [3, 4])
def test_observations_stay_in_bounds_under_the_dearest_rules(players):
    match = Match(MARKET, players, DEAREST, seed=players)
    encoding = load_encoding(MARKET, players, match.options)
    for position in positions(match, "easy"):
        seen = encoding.observe(position.view(0))
        assert seen.shape == (385,) and (seen >= 0).all() and (seen <= encoding.high).all()


def test_income_adds_up_to_the_scores():
    options = DEAREST | {"fee": 2, "wage": 3}
    match = played(Match(MARKET, 3, options, seed=5), "normal")
    again = Playthrough.before(match.record())
    states = [again.state for _ in again.follow(match.record()["steps"]) if again.to_move]
    values = measures.summarise(match, [*states, match.state]).values
    income = {name: total for (group, name), (total, _) in values.items() if group == "income"}
    assert income["start"] == 60
    assert sum(income.values()) == sum(match.scores)
