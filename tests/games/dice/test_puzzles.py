"""Drills, and the reasons that solved endgames give."""

from random import Random

import pytest

from bluffhouse.coach.puzzles import drill
from bluffhouse.core.coaching import as_json, percent
from bluffhouse.core.registry import load_spec
from bluffhouse.games.dice.coach import puzzles
from bluffhouse.games.dice.coach.positions import view_of
from bluffhouse.games.dice.coach.reading import ExpertReading
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.rules.moves import CHALLENGE, Bid
from tests.coach.games import words
from tests.games.dice.editions import DICE_GAMES

SOLVED = [game for game in DICE_GAMES if solved.table_file(game).exists()]


@pytest.mark.parametrize("game", SOLVED)
def test_the_reading_of_a_bid_agrees_with_the_solved_value_of_challenging_it(game):
    match = load_spec(game).drill("endgame", Random(0))
    view = match.view(0)
    cups = dict(zip(*ExpertReading(view).ranges[1], strict=True))
    value = true = 0.0
    for cup, weight in cups.items():
        steps = [step for step in match.record()["steps"] if not step.startswith("roll 1")]
        steps.insert(2, f"roll 1 {view.options.spell(cup)}")
        twin = type(match).from_record(match.record() | {"steps": steps})
        twin.play(0, CHALLENGE)
        true += weight * (twin.state.showdown.verdict != "fewer")
        value += weight * winning_chance(twin)
    whole = sum(cups.values())
    assert value / whole == pytest.approx(puzzles.chances(view)[0][CHALLENGE], abs=0.005)
    assert percent(true / whole) in [
        line.args.get("read") for line in puzzles.reasons(view, CHALLENGE, True)
    ]


def winning_chance(match):
    """Seat 0's, between rounds."""
    if match.finished:
        return match.winner == 0
    opener, scores = match.to_move[0], match.scores
    value = solved.position_value(match.state.options, (scores[opener], scores[1 - opener]))
    return (1 + (-value if opener else value)) / 2


def on(face, *moves):
    return any(isinstance(move, Bid) and (move.face == face or move.suit.zhai) for move in moves)


ABOUT = {
    "endgame": lambda view, best: sum(view.scores) <= 3,
    "openings": lambda view, best: len(view.bids) <= 2,
    "challenge": lambda view, best: CHALLENGE in view.legal and len(view.legal) > 1,
    "stars": lambda view, best: on(6, view.bid, best),
    "aces": lambda view, best: on(1, view.bid, best),
    "zhai": lambda view, best: on(1, view.bid, best),
    "palifico": lambda view, best: view.mode and view.bidding.players > 2,
    "doubling": lambda view, best: view.options.doubling and not isinstance(best, Bid),
}


@pytest.mark.parametrize(
    ("game", "theme"), [(game, theme) for game in DICE_GAMES for theme in load_spec(game).themes]
)
def test_a_drill_keeps_to_its_theme_and_has_one_clear_answer(game, theme):
    made = [drill(game, theme, number) for number in range(2)]
    for puzzle in made:
        view, (best, second, *_) = view_of(puzzle.study), puzzle.moves
        assert ABOUT[theme](view, load_spec(game).engine().read_move(best.move))
        assert best.chance - second.chance > 0.049
        assert [move for move in puzzle.moves if move.sound] == [best]
        assert all(map(words, as_json(puzzle.reasons)))
    assert made[0].study != made[1].study
