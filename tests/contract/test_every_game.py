"""What must hold in any game, with any options."""

import copy
import json
import pickle
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffhouse import BluffhouseError, IllegalMove, Match, OutOfTurn, UnreadableMove
from bluffhouse.core.messages import History
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import GAMES
from bluffhouse.locales import LANGUAGES, catalogue, say
from tests.contract.tables import any_table, many_positions, played, positions

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_every_legal_move_applies_and_no_other_does(game):
    rng = Random(0)
    met = {
        str(move): move
        for match in many_positions(game, 30)
        for seat in match.to_move + match.may_interrupt
        for move in match.legal(seat)
    }
    known = list(met.values())
    reasons = set()
    for match in many_positions(game, 24):
        before = copy.deepcopy(match.state) if rng.random() < 0.1 else None
        for seat in range(match.players):
            legal = match.legal(seat)
            spelt = set(map(str, legal))
            assert len(spelt) == len(legal)
            assert bool(legal) == (seat in match.to_move + match.may_interrupt)
            for move in rng.sample(legal, min(12, len(legal))):
                assert match.game.read_move(str(move)) == move
                match.prepare(seat, move)
            for move in rng.sample(known, min(len(known), 40 if legal else 2)):
                if str(move) not in spelt:
                    with pytest.raises((IllegalMove, OutOfTurn)) as refusal:
                        match.play(seat, move)
                    if refusal.value.reason not in reasons:
                        reasons.add(refusal.value.reason)
                        for lang in LANGUAGES:
                            assert say(refusal.value.reason, refusal.value.message.args, lang)
        assert before in (None, match.state), "a step changed the state that it started from"
    assert len(reasons) > (8 if len(known) > 10 else 0)


def test_every_record_replays(game):
    for seed in range(60):
        match = played(any_table(game, seed), seed=seed)
        again = Playthrough.from_record(json.loads(json.dumps(match.record())))
        assert (again.state, again.record()) == (match.state, match.record())
        assert again.view(0) == match.view(0)


def test_a_record_may_stop_anywhere(game):
    record = played(any_table(game, 1), "easy").record()
    for stop in range(0, len(record["steps"]), 3):
        match = Match.from_record(record | {"steps": record["steps"][:stop]}, seed=stop)
        assert match.record()["steps"][:stop] == record["steps"][:stop]
        assert match.to_move or match.finished


def test_every_event_and_move_has_words_in_every_language(game):
    messages = {}
    for match in many_positions(game, 80):
        for seat in match.to_move:
            messages |= {m.key: m for m in map(match.game.describe, match.legal(seat))}
        if match.finished:
            messages |= {event.key: event for step in match.steps for event in step.events}
    assert len(messages) >= min(16, sum(f"{game}.event." in key for key in catalogue("en")))
    for message in messages.values():
        english, *others = (say(message.key, message.args, lang) for lang in LANGUAGES)
        assert english not in others
        assert not set("{}") & set("".join([english, *others]))


def test_a_sampled_state_looks_the_same_and_plays_on(game):
    rng = Random(0)
    differed = 0
    for match in many_positions(game, 20):
        seat = rng.choice([None, *range(match.players)])
        view = match.game.view(match.state, seat, History())
        state = match.game.sample(view, rng)
        assert match.game.view(state, seat, History()) == view
        differed += state != match.state
        for mover in state.to_move:
            match.game.apply(state, mover, rng.choice(match.game.legal(state, mover)))
    assert differed > 100


def test_a_view_keeps_its_history_as_play_goes_on(game):
    match = any_table(game, 3)
    views = [(view := m.view(0), list(view.history)) for m in positions(match, "easy")]
    assert all(list(view.history) == then for view, then in views)
    assert pickle.loads(pickle.dumps(views[5][0])) == views[5][0]


def test_views_can_be_sent_to_a_page(game):
    for match in many_positions(game, 4):
        for view in (match.view(0), match.view(None), match.game.open_view(match.state)):
            sent = json.loads(msgspec.json.encode(match.game.present(view)))
            assert sent["scores"] == match.scores
            assert "history" not in sent


def test_a_seats_own_part_is_all_that_a_spectator_lacks(game):
    for match in many_positions(game, 4):
        present, view = match.game.present, match.view(0)
        assert present(match.view(None)) | match.game.present_own(view) == present(view)


def test_one_seed_keeps_its_deals_when_play_differs(game):
    def deals(level):
        match = played(Match(game, seed=5), level)
        again, dealt = Playthrough(game), {}
        for step in match.steps:
            if step.seat is None:
                deal = again.game.deal(again.state)
                dealt[deal.key, deal.count, tuple(deal.pool)] = step.move
            again.apply_step(str(step))
        return dealt

    first, second = deals("random"), deals("normal")
    shared = first.keys() & second.keys()
    assert len(shared) > len(Match(game, seed=5).steps)
    assert all(first[deal] == second[deal] for deal in shared)
    assert len({str(Match(game).record()) for _ in range(40)}) > 1


def test_any_text_is_read_or_refused(game):
    match = Match(game, seed=1)
    words = [
        "bid",
        "reveal",
        "use",
        "free",
        "sell",
        "offer",
        "draw",
        "stash",
        "corn",
        "sun",
        "3",
        "99999",
        "²",
        "٣",
        "三",
        "十",
        "x",
        "*",
        "@",
        "個",
        "\n",
        "\x00",
    ]

    @settings(derandomize=True, max_examples=400, database=None, deadline=None)
    @given(st.text() | st.lists(st.sampled_from([*words, " "]), max_size=8).map("".join))
    def check(text):
        try:
            (step, _), *_ = match.prepare(match.to_move[0], text)
        except BluffhouseError as error:
            assert str(error).isprintable()
        else:
            assert step.move in match.legal(match.to_move[0])

    check()


@pytest.mark.parametrize("move", [None, 3, b"pass", ["bid"], "9" * 5000])
def test_what_is_no_move_is_unreadable(game, move):
    match = Match(game, seed=1)
    with pytest.raises(UnreadableMove):
        match.play(match.to_move[0], move)
