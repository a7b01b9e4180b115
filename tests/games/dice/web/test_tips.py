"""The guided games' tips, over hundreds of games: each is true, and comes before what it explains.

The player never dismisses a tip, so the shell shows one at a time and drops it when they play on.
"""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

import msgspec
import pytest

import bluffhouse
from bluffhouse import Match
from bluffhouse.core.registry import GAMES, load_spec
from bluffhouse.locales import catalogue, say

GAMES_EACH = 200
DICE_GAMES = [game for game in GAMES if load_spec(game).family == "dice"]
NAMES = ["You", "Bo", "Cy"]
LONGEST = 160


@dataclass
class Screen:
    """What the player has in front of them, and whether they then tap on."""

    view: object
    shown: dict
    stage: str | None
    plays_on: bool
    tips: list = None
    on_show: dict = None


def run_client(game, request=None):
    if not (node := shutil.which("node")):
        pytest.skip("Node is not installed")
    client = Path(bluffhouse.__file__).parent / "games" / game.replace("-", "_") / "web/index.js"
    command = [node, Path(__file__).with_name("tips.mjs"), client.as_uri()]
    sent = msgspec.json.encode(request) if request else b""
    return json.loads(subprocess.run(command, input=sent, stdout=-1, check=True).stdout)


def screens_of(game, table, seed):
    match, rng = Match(game, table["players"], table["options"], seed), Random(seed)
    easy = load_spec(game).levels()["easy"](seed)

    def screen(stage=None, plays_on=False):
        view = match.view(0)
        return Screen(view, match.game.present(view), stage, plays_on)

    while match.state.winner is None:
        seat, showdown = match.state.to_move[0], match.state.showdown
        move = easy.choose(match.view(seat))
        if seat == 0 and rng.random() < 0.2:  # a newcomer tries things
            move = rng.choice([*match.view(0).legal[:8], match.view(0).legal[-1]])
        if seat == 0 and str(move).startswith("bid"):
            yield from (screen(), screen("chosen", True))
        else:
            yield screen(plays_on=seat == 0)
        match.play(seat, move)
        if match.state.showdown is not showdown and match.state.winner is None:
            yield from (screen("counting"), screen("lifted", rng.random() < 0.5))


@pytest.fixture(scope="module", params=DICE_GAMES)
def played(request):
    """A game's name, and the screens of many guided games, each with the tip that is on show."""
    game = request.param
    table, coach = run_client(game), load_spec(game).coach()
    games = [list(screens_of(game, table, seed)) for seed in range(GAMES_EACH)]
    screens = [screen for each in games for screen in each]
    positions = [
        {
            "view": screen.shown,
            "coach": {"expected": coach.facts(screen.view).get("expected")},
            "stage": screen.stage,
            "seat": 0,
            "names": NAMES,
        }
        for screen in screens
    ]
    due = run_client(game, {"messages": catalogue("en"), "positions": positions})
    for screen, tips in zip(screens, due, strict=True):
        screen.tips = tips
    for each in games:
        read = set()
        for screen in each:
            screen.on_show = next((tip for tip in screen.tips if tip["id"] not in read), None)
            if screen.on_show and screen.plays_on:
                read.add(screen.on_show["id"])
    return game, games


def texts_shown(screens):
    return " ".join(screen.on_show["text"] for screen in screens if screen.on_show)


def before(screens, happens):
    """The screens up to the first on which something happens, or None if it never does."""
    return next((screens[: at + 1] for at, it in enumerate(screens) if happens(it)), None)


def test_bids_and_wild_dice_are_explained_before_the_first_move(played):
    for screens in played[1]:
        if early := before(screens, lambda screen: screen.plays_on and screen.stage != "lifted"):
            assert "claims at least" in texts_shown(early)
            assert "wild" in texts_shown(early) or len(early[-1].shown["counts"]) == 1


def test_who_loses_is_explained_before_the_first_cup_is_lifted(played):
    game, games = played
    for screens in games:
        early = texts_shown(before(screens, lambda screen: screen.stage == "counting")[:-1])
        assert re.search("(?i)fewer", early)
        assert "exact" in early or game != "liars-dice"


def test_whatever_is_new_on_the_table_is_explained_by_the_time_it_must_be_answered(played):
    game, games = played
    lessons = {
        "liars-dice": [(lambda view: len(view["counts"]) == 1, r"only stars count|\d stars? in")],
        "dudo": [
            (lambda view: view["mode"] == "palifico", "Palifico!"),
            (lambda view: view["counts"] == (1,) and view["wild"], r"aces alone|aces? \(suns\) in"),
        ],
        "dahua": [(lambda view: len(view["counts"]) == 1, "is pure|nothing wild")],
    }
    for is_new, words in lessons[game]:
        met = [
            before(screens, lambda it, new=is_new: it.view.legal and not it.stage and new(it.shown))
            for screens in games
        ]
        assert sum(map(bool, met)) > 10
        assert all(re.search(words, texts_shown(early)) for early in met if early)


def share_of(game, view, bid):
    """What the player's own dice count for a bid, and the chance that any other die does."""
    wild = {"liars-dice": 6, "dudo": 1, "dahua": 1}[game]
    plain = bid.face == wild or bid.suit.zhai or (game == "dudo" and view.mode)
    held = sum(die == bid.face or (die == wild and not plain) for die in view.cup)
    if game == "dahua" and held == 5:
        held += 1 + (set(view.cup) == {bid.face})
    return held, 1 / 6 if plain else 1 / 3


def check_losses(game, showdown):
    """The showdown went as the tips on who loses say."""
    losers = {seat for seat, change in enumerate(showdown.changes) if change < 0}
    if showdown.found < showdown.bid.count:
        assert losers == {showdown.bidder}
    elif showdown.found == showdown.bid.count and game == "liars-dice":
        assert losers == {seat for seat, cup in enumerate(showdown.cups) if cup} - {showdown.bidder}
    else:
        assert losers == {showdown.caller}
    assert game == "liars-dice" or sum(showdown.changes) == -1


def check(game, screen, tip):
    view, shown, name, text = screen.view, screen.shown, tip["id"], tip["text"]
    bid, dice = view.bid, sum(view.sizes)
    words = bid and say(f"{game}.bid.{bid.spelling.partition('x')[2]}", {"count": bid.count})
    lowest = {}
    for move in view.legal:
        if str(move).startswith("bid"):
            lowest[move.suit] = min(move.count, lowest.get(move.suit, dice))
    others = [count for suit, count in lowest.items() if suit.face != 1 and not suit.zhai]
    assert len(text) <= LONGEST
    if name in ("dice", "open"):
        assert f" {dice} dice" in text and shown["wild"] and not bid
        if example := re.search(r"“(\d) (four|five)s”", text):
            assert (
                f"bid {example[1]}x{example[2].replace('four', '4').replace('five', '5')}"
                in map(str, view.legal)
            )
    elif name == "claim":
        assert text.startswith(f"{NAMES[view.bidder]} claims at least {words} ")
        assert f"all {dice} dice" in text and "challenge" in map(str, view.legal)
        assert bool(re.search(r"(stars|\)|ones) wild", text)) == (
            share_of(game, view, bid)[1] > 0.3
        )
    elif name == "reckon":
        held, chance = share_of(game, view, bid)
        assert text.startswith(f"Believe {words}? Your own dice count {held} ")
        total = int(re.search(r"about (\d+)", text)[1])
        assert abs(total - held - chance * (dice - len(view.cup))) < 0.6
    elif name in ("raise", "counts", "track", "coach"):
        assert lowest and screen.stage in (None, "chosen")
    elif name == "showdown":
        assert screen.stage == "lifted"
    elif name == "exact":
        assert screen.stage == "lifted" and view.showdown.found == view.showdown.bid.count
    elif name == "out":
        assert not view.scores[0] and screen.stage != "counting"
    elif name == "star-bid":
        assert bid.face == 6
    elif name == "ace-bid":
        assert bid.face == 1 and set(others) <= {2 * bid.count + 1}
    elif name == "aces":
        assert bid is None or [n for s, n in lowest.items() if s.face == 1] == [-(-bid.count // 2)]
    elif name == "palifico":
        opener = view.bids[0][0] if bid else view.on_turn
        assert view.scores[opener] == 1 and not shown["wild"]
        assert not bid or view.scores[0] == 1 or {suit.face for suit in lowest} <= {bid.face}
    elif name == "pure-bid":
        assert (bid.suit.zhai or bid.face == 1) and set(others) <= {2 * bid.count}
    elif name == "zhai":
        pure = {count for suit, count in lowest.items() if suit.zhai}
        assert pure == ({max(bid.count, view.bidding.players + 1)} if bid else set(others))
    elif name == "straight":
        assert view.straights and all(len(set(cup)) == 5 for _, cup in view.straights)
    elif name == "full-cup":
        assert view.options.full_cups and set(view.sizes) <= {0, 5}
    else:
        assert name in ("stakes", "bluff", "ready"), f"nothing checks the tip {name}"


def test_every_tip_that_is_due_is_true(played):
    game, games = played
    seen = set()
    for screen in (screen for screens in games for screen in screens):
        if screen.stage == "lifted":
            check_losses(game, screen.view.showdown)
        for tip in screen.tips:
            check(game, screen, tip)
        seen.add(screen.on_show and screen.on_show["id"])
    own = {key.split(".")[3] for key in catalogue("en") if key.startswith(f"{game}.board.tip")}
    assert seen >= own | {"raise", "reckon", "showdown", "coach", "bluff", "ready", "out"}
