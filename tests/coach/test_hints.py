from fractions import Fraction
from itertools import product

import pytest

from bluffhouse import BluffhouseError, Match, coach
from bluffhouse.core.coaching import as_json, percent
from bluffhouse.core.options import check_options
from bluffhouse.core.registry import load_game, load_spec
from tests.coach.games import dice_record, play, words

ALL_MOVES = {"dice": 3, "calza": True, "reroll": True}


def odds(bid, dice, mine=""):
    options = check_options(load_game("liars-dice").schema(2), {})
    return load_spec("liars-dice").odds().work_out(options, bid, dice, mine, None)[0]


def by_counting(bid, seen, unseen):
    """The chances that a bid is true and exact, from every roll of the unseen dice."""
    count, face = bid.split("x")
    rolls = [seen + "".join(roll) for roll in product("12345*", repeat=unseen)]
    found = [sum(die in (face, "*") for die in roll) for roll in rolls]
    true, exact = sum(n >= int(count) for n in found), found.count(int(count))
    return Fraction(true, len(rolls)), Fraction(exact, len(rolls))


def test_chances_count_the_cup_and_the_open_dice():
    steps = ["start 0", "roll 0 25*", "roll 1 134", "0 bid 1x2", "1 reveal 3", "roll 1 55"]
    match = Match.from_record(dice_record(*steps, "1 bid 2x3", dice=3, reroll=True))
    chances = coach.facts("liars-dice", match.view(0))["chances"]
    assert len(chances) == 36
    for bid, chance in chances.items():
        assert chance == pytest.approx(by_counting(bid, "25*3", 2)[0], abs=1e-4)


def test_only_what_the_dice_settle_is_called_certain():
    match = Match("liars-dice", 6, seed=1)
    chances = coach.facts("liars-dice", match.view(0))["chances"]
    assert 0 < chances["25x*"] < 0.001
    assert chances["30x*"] == 0
    shown = [percent(chance) for chance in (0, 1e-9, 0.5, 1 - 1e-9, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_spectators_and_finished_games_get_no_chances_and_no_hint():
    over = play("liars-dice", ["easy"] * 2, {"dice": 1}, 1)
    for view in Match("liars-dice", seed=1).view(None), over.view(over.winner):
        assert coach.facts("liars-dice", view) == {}
        with pytest.raises(BluffhouseError, match="no move"):
            coach.hint("liars-dice", view)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("liars-dice", 4, ALL_MOVES),
        ("liars-dice", 2, {}),
        ("wind-cloud-sun", 3, {"rounds": 4, "hidden_markets": True}),
    ],
)
def test_every_hint_is_legal_and_has_a_reason(game, players, options):
    reasons = set()

    def ask(match):
        for seat in match.to_move[:1] + match.may_interrupt:
            hint = coach.hint(game, match.view(seat))
            assert hint.move in match.legal(seat) or (seat not in match.to_move and not hint.move)
            assert words(hint.as_json()["why"])
            reasons.add(hint.why.args.get("reason", hint.why).key)

    play(game, ["normal"] * players, options, 3, ask)
    assert len(reasons) > 2


@pytest.mark.parametrize(
    ("game", "options"), [("liars-dice", ALL_MOVES), ("wind-cloud-sun", {"rounds": 5})]
)
def test_any_move_can_be_explained_and_set_beside_another(game, options):
    part = load_spec(game).coach()

    def explain(match):
        for seat in match.to_move + match.may_interrupt:
            view = match.view(seat)
            for move in (*view.legal, *[None] * (seat in match.may_interrupt)):
                said = [part.why(view, move), *part.knew(view, view.legal[0], move)]
                assert all(map(words, as_json(said)))

    play(game, ["random"] * 3, options, 2, explain)


def test_a_hint_depends_only_on_what_the_seat_sees():
    def hint(rival):
        match = Match.from_record(dice_record("start 0", "roll 0 1235*", f"roll 1 {rival}"))
        return coach.hint("liars-dice", match.view(0))

    assert hint("11111") == hint("2344*") == hint("*****")


def test_a_hopeless_bid_is_to_be_challenged():
    match = Match.from_record(dice_record("start 0", "roll 0 11234", "roll 1 11234", "0 bid 9x5"))
    hint = coach.hint("liars-dice", match.view(1)).as_json()
    assert hint["move"] == "challenge"
    assert "9 fives is only 0%" in words(hint["why"])


@pytest.mark.parametrize("bid", ["1x1", "3x5", "2x*", "6x2", "7x5"])
def test_odds_for_real_dice(bid):
    result = odds(bid, 7, "5*2")
    assert (result["chance"], result["exact"]) == pytest.approx(by_counting(bid, "25*", 4))
    for other, chance in result["raises"].items():
        assert chance == pytest.approx(by_counting(other, "25*", 4)[0])


def test_odds_list_the_lowest_raise_on_each_face():
    assert list(odds("3x4", 9)["raises"]) == ["4x1", "4x2", "4x3", "4x4", "3x5", "2x*"]
    assert odds("9x*", 9)["raises"] == {}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("challenge", 5), "coach.odds.not-a-bid"),
        (("", 5), "coach.odds.not-a-bid"),
        (("3x6", 5), "liars-dice.no-such-face"),
        (("3x5", 5, "16"), "liars-dice.no-such-face"),
        (("6x5", 5), "liars-dice.count-range"),
        (("0x5", 5), "liars-dice.count-range"),
        (("3x5", 31), "coach.odds.dice"),
        (("1x5", 2, "123"), "coach.odds.too-many"),
    ],
)
def test_bad_odds_are_refused(arguments, reason):
    with pytest.raises(BluffhouseError) as refusal:
        odds(*arguments)
    assert refusal.value.reason == reason
