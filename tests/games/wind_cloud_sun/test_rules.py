from collections import Counter

import pytest
from msgspec.structs import replace

from bluffhouse import IllegalMove, Match, UnreadableMove
from bluffhouse.core.registry import load_game
from bluffhouse.games.wind_cloud_sun.engine import phases
from bluffhouse.games.wind_cloud_sun.engine.markets import MARKETS
from tests.contract.tables import many_positions, played
from tests.games.wind_cloud_sun.positions import MARKET, duel, give, ready, spelt, table


def test_faq_1_two_triangles_and_three_ties_bring_five():
    game = table("triangle-bazaar")
    give(game, 0, triangles=2)
    duel(game, "sun", "wind", "cloud")
    game.apply_move(0, "sell triangle triangle")
    assert game.scores[0] == 5


def test_faq_1_three_plants_and_two_triangles_bring_ten():
    game = table("triangle-bazaar")
    give(game, 0, triangles=2)
    duel(game, "wind", "cloud", "sun")
    game.apply_move(0, "sell triangle dye corn triangle sugar")
    assert game.scores[0] == 10
    assert game.record()["steps"][-1] == "0 sell corn sugar dye triangle triangle"


def test_faq_3_a_later_tax_collector_taxes_an_earlier_one():
    game = table()
    give(game, 0, clovers=ready("tax"))
    give(game, 1, clovers=ready("tax"))
    phases.clovers(game.state, 0, [])
    game.apply_move(0, "use tax")
    game.apply_move(1, "use tax")
    assert game.scores == [3, 1, 0, 0]


def test_faq_4_an_unusable_port_is_shown_and_kept():
    game = table()
    give(game, 0, clovers=ready("port"), won=("corn",))
    phases.clovers(game.state, 0, [])
    assert game.view(1).seats[0].clovers[0].special is None
    assert spelt(game) == {"pass"}
    game.apply_move(0, "pass")
    assert game.view(1).seats[0].clovers[0].special == "port"


def test_faq_5_an_empty_pile_ends_the_game_without_clovers():
    game = table()
    game.state.pile = 1
    give(game, 0, clovers=ready("tax"))
    duel(game, "cloud", "wind", "cloud")
    while not game.finished:
        assert game.view().phase in ("sell", "offer")
        game.apply_move(game.to_move[0], "pass")
    assert (game.view().ending, game.view().round) == ("pile", 1)


def test_the_bank_pays_what_it_can_and_then_the_game_ends():
    game = table("x-bazaar", bank=3)
    duel(game, "wind", "cloud", "sun")
    game.apply_move(0, "sell corn sugar")
    assert (game.view().ending, game.view().seats[0].coins) == ("bank", 3)


@pytest.mark.parametrize(
    ("special", "move", "coins"),
    [
        ("port", "use port dye", 1),
        ("big", "use big", 2),
        ("black", "use black corn dye dye", 6),
        ("free", "use free dye@3 corn@1 dye@2", 5),
        ("tax", "use basic tax", 2),
    ],
)
def test_what_clovers_pay(special, move, coins):
    game = table("sugar-corn")
    held = {"plants": ("corn", "dye", "dye"), "won": ("dye",), "sold": 1, "sold_at_home": 1}
    give(game, 0, clovers=ready(special), **held)
    phases.clovers(game.state, 0, [])
    assert game.view(0).pays(game.game.read_move(move)) == coins
    game.apply_move(0, move)
    assert (game.scores[0], game.state.deck[-1]) == (coins, special)


def test_an_away_sale_needs_consent_and_costs_a_fee():
    game = table()
    give(game, 0, plants=("dye", "dye"))
    phases.away_sales(game.state, 0, [])
    assert spelt(game) == {"offer dye@2", "offer dye@3", "pass"}
    for step in ("0 offer dye@2", "2 refuse"):
        game.apply_step(step)
    with pytest.raises(IllegalMove, match="asked already"):
        game.apply_move(0, "offer dye@2")
    for step in ("0 offer dye@3", "3 accept"):
        game.apply_step(step)
    assert game.scores == [1, 0, 0, 1]


def test_the_clover_table():
    seat = table().state.seats[0]
    scores = [replace(seat, clovers=ready("tax") * count).score for count in range(11)]
    assert scores == [0, 1, 3, 6, 10, 15, 21, 28, 35, 35, 35]


def test_ties_go_to_the_later_player():
    ties = 0
    for seed in range(150):
        match = played(Match(MARKET, 3 + seed % 2, {"rounds": 1}, seed), seed=seed)
        first = match.view().first_farmer
        best = [seat for seat, score in enumerate(match.scores) if score == max(match.scores)]
        assert match.winner == max(best, key=lambda seat: (seat - first) % match.players)
        ties += len(best) > 1
    assert ties > 20


def test_three_players_always_have_the_balance_rule_and_nine_rounds():
    options = Match(MARKET, 3, {"balance": False}).record()["options"]
    assert (options["balance"], options["rounds"]) == (True, 9)


def test_weather_has_six_choices_and_then_two():
    counts = {
        (match.view().round > 1, len(match.legal(seat)))
        for match in many_positions(MARKET, 4)
        if match.view().phase == "weather"
        for seat in match.to_move
    }
    assert counts == {(False, 6), (True, 2)}


def test_coins_and_cards_are_conserved():
    endings = set()
    for match in many_positions(MARKET, 150):
        state = match.state
        clovers = [clover.special for seat in state.seats for clover in seat.clovers]
        coins = [state.bank, *(seat.coins for seat in state.seats)]
        assert sum(coins) == state.options.bank
        assert min(*coins, state.pile) >= 0
        being_turned = state.phase in ("harvest", "balance")
        assert state.pile + len(clovers) + sum(s.xs for s in state.seats) + being_turned == 18
        specials = Counter([*clovers, *state.deck, *(card.special for card in state.stash)])
        del specials["blank"]
        assert specials == Counter(state.options.specials)
        assert len({seat.market for seat in state.seats}) == 4
        endings.add(state.ending)
    assert endings >= {"rounds", "bank"}


def test_the_luckiest_player_keeps_seven_clovers():
    """Seat 1 draws all five Trade Ports first, and tries every number of losses in each round."""
    game = table()

    def after_round(xs, specials, deck, losses):
        state = game.state.copy()
        state.seats[1].xs, state.seats[1].clovers, state.deck = xs, ready(*specials), deck
        state.phase, state.due = "harvest", ((1, "x"),) * losses + ((1, "corn"),) * (losses < 3)
        phases.settle(state, [])
        while state.phase in ("sell", "clover"):
            move = min(state.choices, key=lambda move: ("port" in str(move), str(move) == "pass"))
            state, _ = game.game.apply(state, 1, move)
        seat = state.seats[1]
        return seat.xs, tuple(clover.special for clover in seat.clovers), state.deck

    hands = {(0, (), ("port",) * 5 + ("tax",) * 20)}
    for _ in range(8):
        hands = {after_round(*hand, losses) for hand in hands for losses in range(4)}
    assert max(len(specials) for _, specials, _ in hands) == 7


def greedy_games(markets, games):
    for seed in range(games):
        match = Match(MARKET, 4, {"markets": markets}, seed)
        yield played(match, "easy", seed).view()


def test_the_reconstructed_prices_reach_the_last_round_and_dearer_ones_do_not():
    assert sum(view.round == 8 for view in greedy_games(MARKETS, 100)) >= 98
    dearer = {
        name: card if len(set(card.values())) != 3 else {p: (0, 2, 3)[n] for p, n in card.items()}
        for name, card in MARKETS.items()
    }
    assert sum(view.ending == "bank" for view in greedy_games(dearer, 100)) > 20


@pytest.mark.parametrize(
    ("move", "typed"),
    [
        ("weather sun wind cloud", ["Sun, Wind, Cloud", "太陽 風 雲", "氣象太陽風雲"]),
        ("weather cloud sun wind", ["云 太阳 风", "天气云太阳风"]),
        ("sell corn dye x", ["SELL x dye corn", "賣染料玉米Ｘ", "卖玉米染料叉"]),
        ("offer corn@2", ["offer corn 2", "offer corn to seat 2", "外銷玉米＠２"]),
        ("use free corn@1 dye@3", ["use free trade dye@3 corn@1", "自由貿易 染料3 玉米1"]),
        ("use tax", ["tax collector", "使用稅官", "使用税务官"]),
        ("accept", ["yes", "接受"]),
    ],
)
def test_moves_are_read_as_people_type_them(move, typed):
    assert {str(load_game(MARKET).read_move(text)) for text in typed} == {move}


@pytest.mark.parametrize(
    "text", ["", "sell", "sell rice", "offer corn@-1", "use basic", "draw stash"]
)
def test_unreadable_moves(text):
    with pytest.raises(UnreadableMove):
        load_game(MARKET).read_move(text)
