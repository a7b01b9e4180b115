"""What holds of every dice game, under any options."""

import json
import pickle
from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from bluffhouse import BluffhouseError, Match
from bluffhouse.core.options import Flag
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.compiled import position
from bluffhouse.games.dice.compiled.records import for_python, game_of
from bluffhouse.games.dice.encoding import DiceEncoding, dice_encoding
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.rules.arrays import rule_table
from bluffhouse.games.dice.rules.moves import FACES
from bluffhouse.games.dice.rules.probability import cup_ways, cups, ways
from bluffhouse.locales import LANGUAGES, say
from tests.contract.tables import any_table, many_positions
from tests.games.dice.editions import every_dice_game

pytestmark = every_dice_game


def bidding_views(game, games):
    for match in many_positions(game, games):
        if match.to_move and match.state.stake == 1:
            yield match, match.view(match.to_move[0])


def test_a_raise_always_comes_later_among_the_rounds_bids(game):
    for _, view in bidding_views(game, 20):
        order = {bid: place for place, bid in enumerate(view.options.bids(view.bidding))}
        places = [order[bid] for bid in view.options.next_bids(view.bidding, view.bid)]
        assert places == sorted(places)
        assert all(place > order.get(view.bid, -1) for place in places)


def test_a_refused_bid_names_the_lowest_that_would_do(game):
    rng, named = Random(0), 0
    for match, view in bidding_views(game, 30):
        bid = view.options.bid(rng.randint(1, view.bidding.dice), rng.choice(view.options.SUITS))
        if bid in view.legal:
            continue
        with pytest.raises(BluffhouseError) as refused:
            match.play(view.seat, bid)
        args = refused.value.message.args
        assert all(say(refused.value.reason, args, lang) for lang in LANGUAGES)
        if allowed := view.options.next_bids(view.bidding, view.bid):
            fields = {name: args[f"next_{name}"] for name in bid.__struct_fields__}
            same_suit = [other for other in allowed if other.suit == bid.suit]
            assert type(bid)(**fields) in (same_suit[:1] or allowed)
            named += 1
    assert named > 300


def test_any_call_that_is_not_legal_is_refused_in_words(game):
    for match in many_positions(game, 12):
        for seat, call in product(range(match.players), match.state.options.CALLS):
            if call not in match.legal(seat):
                with pytest.raises(BluffhouseError) as refused:
                    match.play(seat, call)
                assert str(refused.value)


def test_scores_change_only_as_a_showdown_says(game):
    before = None
    for match in many_positions(game, 60):
        state = match.state
        assert min(state.scores) >= 0
        assert state.bidding.dice == sum(state.options.sizes(state.scores))
        if not match.finished:
            held = [len(cup + shown) for cup, shown in zip(state.cups, state.shown, strict=True)]
            assert held == list(state.options.sizes(state.scores))
            assert all(map(state.options.stands, state.cups))
            assert all(state.scores[seat] for seat in state.to_move + state.may_interrupt)
        if state.showdown:
            changes = [now - then for now, then in zip(state.scores, before.scores, strict=True)]
            ended = state.showdown is not before.showdown
            assert changes == (list(state.showdown.changes) if ended else [0] * match.players)
        before = state


def test_the_board_is_told_the_raises_and_can_recount_a_showdown(game):
    for match, view in bidding_views(game, 12):
        shown = json.loads(msgspec.json.encode(match.game.present(view)))
        offered = {
            (count, suit["face"], suit["zhai"])
            for suit in shown["suits"]
            if suit["low"]
            for count in range(suit["low"], suit["high"] + 1)
        }
        assert offered == {(bid.count, *bid.suit) for bid in view.legal if hasattr(bid, "count")}
        if last := shown["showdown"]:
            assert sum(tally["found"] for tally in last["tallies"]) == last["found"]
            for cup, open_dice, tally in zip(
                last["cups"], last["shown"], last["tallies"], strict=True
            ):
                marked = sum(die in last["counts"] for die in cup + open_dice)
                assert tally["found"] == (0 if tally["straight"] else marked + tally["bonus"])


def test_the_arrays_allow_the_bids_that_the_engine_does(game):
    for _, view in bidding_views(game, 4):
        rules, bidding = view.options, view.bidding
        table, record, allowed = for_python(rule_table(rules)), game_of(view), set()
        for number, suit in enumerate(rules.SUITS):
            low, high = position.next_counts(record, table, number)
            allowed |= {rules.bid(count, suit) for count in range(low, high + 1)}
        assert allowed == set(rules.next_bids(bidding, view.bid))


def test_the_odds_of_a_cup_are_those_of_counting_every_roll(game):
    rolled = {
        size: Counter(tuple(sorted(it)) for it in product(FACES, repeat=size)) for size in (2, 5, 6)
    }
    for seed, size in product(range(10), rolled):
        rules = any_table(game, seed).state.options
        standing = {cup: n * rules.stands(cup) for cup, n in rolled[size].items()}
        assert cup_ways(rules, size) == tuple(standing[cup] for cup in cups(size))
        for target in {*rules.targets[0].values()}:
            found = Counter()
            for cup, n in standing.items():
                found[rules.count(cup, target)] += n
            assert Counter(dict(enumerate(ways(rules, (size,), target)))) == found


def test_a_view_and_its_moves_survive_pickling(game):
    match = any_table(game, 1)
    view = match.view(match.to_move[0])
    assert pickle.loads(pickle.dumps(view)) == view


def test_an_option_that_code_does_not_know_of_fails_loudly(game):
    old = load_game(game).rule_set

    class New(old, frozen=True, kw_only=True):
        novelty: bool = False

        @classmethod
        def schema(cls, players):
            return (*old.schema(players), Flag("novelty", False))

    known = Match(game).options
    rule_set(game).check_handled(known)
    with pytest.raises(NotImplementedError, match="novelty"):
        New(**known).check_handled(known)
    entries = ["=".join(filter(None, entry)) for entry in dice_encoding(game)._options]
    with pytest.raises(NotImplementedError, match="novelty"):
        DiceEncoding(New, entries)
    choice = next(entry for entry in entries if "=" in entry)
    with pytest.raises(NotImplementedError, match=choice.partition("=")[0]):
        DiceEncoding(old, [entry for entry in entries if entry != choice])
