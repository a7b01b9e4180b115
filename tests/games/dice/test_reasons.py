"""Every claim in a hint is true of the position, in experts' games under every preset."""

import re
from itertools import product
from random import Random

import pytest

from bluffhouse import Match, coach
from bluffhouse.core.coaching import percent
from bluffhouse.core.registry import load_game, load_spec
from bluffhouse.games.dice.bots.expert.bot import ExpertBot
from bluffhouse.games.dice.coach.reading import ExpertReading
from bluffhouse.games.dice.coach.reasons import why
from bluffhouse.games.dice.engine.sight import Sight, chance_true
from bluffhouse.games.dice.rules.moves import CHALLENGE, CONCEDE, Bid, Call
from bluffhouse.locales import LANGUAGES, catalogue, say
from tests.games.dice.editions import DICE_GAMES, round_of

GAMES_EACH = 25  # for each preset
LONGEST = 175  # letters, which a small phone shows over the board


def words(message, lang="en"):
    return say(message.key, message.args, lang)


@pytest.fixture(scope="module")
def hinted():
    """Games stopped at any move, each with the hint for the player on turn."""
    found, rng = [], Random(0)
    for game in DICE_GAMES:
        for options in [*load_game(game).presets.values()] * GAMES_EACH:
            seed = len(found)
            match = Match(game, rng.randint(2, 4), options | {"dice": rng.randint(2, 4)}, seed)
            bot, moves = ExpertBot(seed), rng.randrange(12)
            for _ in range(moves + 1):
                if not match.finished:
                    state, view = match.state, match.view(match.to_move[0])
                    match.play(view.seat, bot.choose(view))
            found.append((state, view, coach.hint(game, view)))
    return found


def check_bid(view, bid, text):
    strategy, reading = ExpertBot().strategy(view), ExpertReading(view)
    chances = {move: chance_true(view, move) for move in view.legal if isinstance(move, Bid)}
    challenge = 1 - chance_true(view, view.bid) if CHALLENGE in view.legal else 0
    assert percent(chances[bid]) in text
    assert ("a bluff" in text) == (chances[bid] < 0.5)
    if "as a bluff" in text:
        bluffs = sum(p for move, p in strategy.items() if chances.get(move, 1) < 0.5)
        assert (f"bluffs here {percent(round(bluffs, 5))} of the time" in text) == (bluffs > 0)
    if "given the bidding" in text:
        assert any(seat != view.seat for seat, _ in view.bids) and reading.chance_true(bid) > 0.5
    if not (named := re.search(r"“(.+)” is (likelier|more often right) \((.+?)\)", text)):
        assert "No other bid is much likelier" in text
        assert max(chances.values()) <= chances[bid] + 0.05
        assert "would probably lose" not in text or challenge <= 0.5
        return
    if named[2] == "likelier":
        other = next(it for it in chances if words(view.options.name(it)) == named[1])
        assert chances[bid] < chances[other] == max(chances.values())
        assert named[3] == percent(chances[other])
    else:
        other = CHALLENGE
        assert challenge > max(0.5, chances[bid]) and named[3] == percent(challenge)
    doubted = reading.chance_challenged
    claims = {
        "bidding is ignored": lambda: view.bids,
        "bidding cuts that": lambda: view.bids,
        "sound too": lambda: strategy[other] >= 0.05,
        "hardly ever": lambda: strategy.get(other, 0) < 0.05,
        "give the cup away": lambda: view.cup.count(other.face) > view.cup.count(bid.face),
        "more room": lambda: view.legal.index(other) < view.legal.index(bid),
        "challenged more often": lambda: doubted(other) > doubted(bid),
        "tempt a losing": lambda: doubted(other) < doubted(bid) and reading.chance_true(bid) > 0.5,
        "go unchallenged": lambda: doubted(bid) < 0.5,
    }
    (holds,) = (check for claim, check in claims.items() if claim in text)
    assert holds()


def check_challenge(view, text):
    standing = chance_true(view, view.bid)
    assert f" {percent(standing)} likely" in text
    assert ("is only" in text) == (
        max(standing, ExpertReading(view).chance_true(view.bid)) <= 0.5 != standing
    )
    if "every raise would be a bluff" in text:
        assert all(chance_true(view, it) < 0.5 for it in view.legal if isinstance(it, Bid))


def test_every_hint_is_true_of_its_position(hinted):
    reasons = set()
    for _, view, hint in hinted:
        text = words(hint.why)
        assert len(text) <= LONGEST and all(words(hint.why, lang) for lang in LANGUAGES)
        if len(view.legal) > 1 and isinstance(hint.move, Bid):
            check_bid(view, hint.move, text)
            reasons.add(hint.why.args["reason"].key)
        elif len(view.legal) > 1 and hint.move == CHALLENGE:
            check_challenge(view, text)
    assert len(reasons) >= 7


def decisions_with_calls():
    """Views in short, erratic games under every preset, half of them with every optional call."""
    rng = Random(0)
    for game in DICE_GAMES:
        rules = load_game(game)
        flags = {"calza", "spot_on", "jump", "doubling"} & {it.name for it in rules.schema(3)}
        for seed, preset in enumerate([*rules.presets.values()] * GAMES_EACH):
            options = preset | dict.fromkeys(flags if seed % 4 else (), True) | {"dice": 2}
            match = Match(game, 3, options, seed)
            while not match.finished and match.state.round <= 3:
                seat = match.to_move[0]
                if rng.random() < 0.25:
                    yield from map(match.view, (seat, *match.may_interrupt))
                legal = match.legal(seat)
                calls = [move for move in legal if isinstance(move, Call)]
                match.play(seat, rng.choice(calls if calls and rng.random() < 0.4 else legal[:8]))


def claims_of_call(reading, call):
    """For each reason that could be given for a call or for keeping quiet, whether it is true."""
    view, sight, name = reading.view, Sight.of(reading.view), str(call)
    bid, lives, legal = view.bid, view.scores[view.seat], [*map(str, view.legal)]
    true, read = sight.chance_true(bid), reading.chance_true(bid)
    wins, wins_read = (it if view.seat == view.bidder else 1 - it for it in (true, read))
    rival = view.doubler if view.seat == view.bidder else view.bidder
    raises = [chance_true(view, move) for move in view.legal if isinstance(move, Bid)]
    exactly, doubles = name in ("calza", "spot-on"), name in ("double", "redouble")
    # What the seat would pay for conceding, or for a plain challenge that fails.
    least = view.stake // 2 if "concede" in legal else 1
    concedes = name == "concede" and lives > least
    return {
        "challenge": name == "challenge" and true < 0.5 and read <= 0.5,
        "challenge-read": name == "challenge" and true < 0.5 < read,
        "challenge-anyway": name == "challenge" and 0.5 <= true < 1,
        "challenge-no-raise": name == "challenge" and raises and max(raises) < 0.5,
        "call-read": percent(true) != percent(read)
        and (wins_read < 0.5 <= wins if name == "concede" else wins <= 0.5 < wins_read),
        "exact": exactly and sight.chance_exact(bid) > 0,
        "exact-read": exactly and reading.chance_exact(bid) > sight.chance_exact(bid) + 0.01,
        "no-calza": call is None and "calza" in legal,
        "no-jump": call is None and "challenge" in legal and view.on_turn != view.seat,
        "double": doubles and wins > 0.5,
        "double-anyway": doubles and wins <= 0.5 and view.scores[rival] > view.stake,
        "last-life": (doubles or name == "accept") and lives <= least,
        "accept": name == "accept",
        "concede": concedes and wins < 0.5,
        "concede-anyway": concedes and 0.5 <= wins < 1,
        "unexplained": not (
            sight.chance_exact(bid)
            if exactly
            else (concedes and wins < 1) or (doubles and wins > 0.5)
        ),
    }


def test_whichever_call_is_advised_its_reason_is_true_of_the_position():
    given = set()
    for view in decisions_with_calls():
        reading, sight = ExpertReading(view), Sight.of(view)
        quiet = [None] * (view.seat in view.may_interrupt)
        for call in [move for move in view.legal if isinstance(move, Call)] + quiet:
            reason = why(reading, call)
            name, args = reason.key.removeprefix("coach.dice.why-"), reason.args
            claims = claims_of_call(reading, call)
            assert claims[name], (words(reason), view)
            odds = "chance_exact" if "exactly" in words(reason) else "chance_true"
            if "{chance}" in catalogue("en")[reason.key]:
                assert args["chance"] == percent(getattr(sight, odds)(view.bid))
            if "read" in args:
                assert args["read"] == percent(getattr(reading, odds)(view.bid))
            assert len(words(reason)) <= LONGEST and all(words(reason, it) for it in LANGUAGES)
            given.add(name)
    assert given == claims.keys()


def test_nobody_is_advised_to_concede_their_last_lives():
    concedes = {}
    for lives, cup in product((1, 2, 3), ("11234", "22335", "23356")):
        for moves in (["1 double"], ["1 double", "0 redouble"]):
            table = round_of("dahua", [cup, cup], "0 bid 6x4", *moves, doubling=True, lives=lives)
            view = table.view(table.to_move[0])
            fatal = lives <= view.stake // 2
            concedes[fatal] = concedes.get(fatal) or CONCEDE in ExpertBot().strategy(view)
    assert concedes == {True: False, False: True}


def test_the_bidding_tells_more_of_the_real_cups_than_the_dice_alone_do(hinted):
    by_dice = by_bidding = 0
    for state, view, _ in hinted:
        if bid := view.bid:
            target, hands = view.options.target(view.mode, bid.suit), (state.cups, state.shown)
            found = sum(view.options.count(cup, target, up) for cup, up in zip(*hands, strict=True))
            by_dice += (chance_true(view, bid) - (found >= bid.count)) ** 2
            by_bidding += (ExpertReading(view).chance_true(bid) - (found >= bid.count)) ** 2
    assert by_bidding < 0.9 * by_dice


def test_a_hint_a_review_and_a_puzzle_give_one_reason_for_a_bluff():
    view = round_of("dudo", ["12346", "22335", "44566"], "0 bid 3x2", "1 bid 5x6").view(2)
    spec, (bluff, likelier) = load_spec("dudo"), map(load_game("dudo").read_move, ("6x3", "6x4"))
    hint = spec.coach().why(view, bluff)
    reason = "“6 fours” is likelier (44%), but would give the cup away."
    assert words(hint).startswith("Bid 6 threes, as a bluff (8% likely). The expert bluffs here")
    assert words(hint).endswith(reason)
    assert words(spec.coach().knew(view, likelier, bluff)[-1]) == reason
    said, standing = spec.puzzles().reasons(view, bluff, False)
    assert said == hint and words(standing).startswith("By your dice alone, 5 sixes is")
