"""What the coach says is true of the position, in every dice game."""

from random import Random

from bluffhouse import coach
from bluffhouse.core.coaching import as_json
from bluffhouse.games.dice.coach import words
from bluffhouse.locales import LANGUAGES, say
from tests.contract.tables import many_positions
from tests.games.dice.editions import every_dice_game

pytestmark = every_dice_game


def choices(game, games):
    """Views, each with a few of its moves: every call, and some of the rest."""
    rng = Random(0)
    for match in many_positions(game, games):
        for view in map(match.view, match.to_move + match.may_interrupt):
            calls = [move for move in view.legal if move in view.options.CALLS]
            waiting = [None] if view.seat in view.may_interrupt else []
            yield match, view, [*calls, *waiting, *view.legal[:2], rng.choice(view.legal)]


def test_a_hint_says_what_to_do_and_then_why(game):
    for match, view, moves in choices(game, 8):
        for move in moves:
            why = words.why(view, move)
            assert all(say(why.key, why.args, lang) for lang in LANGUAGES)
            action = move and match.game.describe(move)
            do = say(action.key, action.args) if action else "Stay quiet"
            said = say(why.key, why.args)
            assert said.startswith(do)
            assert len(said) > len(do) + 30


def test_advice_against_the_plain_odds_always_gives_its_reason(game):
    rng, reasons = Random(0), set()
    for _, view, moves in choices(game, 14):
        move, better = rng.choice([it for it in moves if it]), rng.choice(moves)
        made, advised = words.plain_chance(view, move), words.plain_chance(view, better)
        lines = as_json(words.knew(view, move, better))
        assert all(say(line["key"], line["args"], lang) for line in lines for lang in LANGUAGES)
        against = None not in (made, advised) and advised < made
        assert say(lines[-1]["key"], lines[-1]["args"]).startswith("By the dice alone") == against
        if against:
            reasons.add(lines[-1]["key"])
        if lines[-1]["key"] == "coach.dice.knew-earlier-bids":
            assert lines[-1]["args"]["bids"]
    assert reasons >= {"coach.dice.knew-earlier-bids", "coach.dice.knew-bolder"}


def test_the_chances_cover_every_legal_bid(game):
    for _, view, _ in choices(game, 4):
        chances = coach.facts(game, view)["chances"]
        assert {bid.spelling for bid in view.options.next_bids(view.bidding, view.bid)} <= {
            *chances
        }
