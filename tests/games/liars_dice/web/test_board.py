"""The Liar's Dice board, one behaviour at a time."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acting import caught_up, press
from tests.browser.checks import NARROW, assert_fits, button, dialog, inspect, status
from tests.browser.shell.steps import close_dialog
from tests.games.liars_dice.web.steps import (
    CUPS,
    NAMES,
    confirm,
    face,
    faces_in_hand,
    hand,
    moves_of,
    next_round,
    overflow,
    position,
    seat,
    submit,
    toast,
    track,
    verdict,
)
from tests.server.harness import ok, play_out

ANNS_DICE = ["A one", "A two", "A four", "A four", "A star"]
GO_WITHOUT_LOADING = """(link) => {
  history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


@pytest.fixture
def sit(visit, server):
    """Sit at a position, in the first seat unless told. Returns the page and every player."""

    def sit(record, seat=0, coach=False, guided=False, **how):
        players = server.seat_record(record, coach=coach, guided=guided)
        page = visit(players[seat].link, **how)
        caught_up(page, players[seat])
        return page, players

    return sit


def test_a_raise_takes_two_taps_and_any_raise_three(sit):
    page, (ann, bo) = sit(position("1 bid 3x4", cups=CUPS[:2], opener=1))
    smallest = ["4 ones", "4 twos", "4 threes", "4 fours", "3 fives", "2 stars"]
    for number, words in enumerate(smallest, 1):
        expect(face(page, number)).to_have_accessible_name(words)
    expect(page.locator(".ld-cell.marked")).to_have_accessible_name("Count 3")
    assert faces_in_hand(page) == ANNS_DICE

    press(page, face(page, 1))
    submit(page, button(page, "Bid 4 ones"))
    bo.move("bid 4x2")
    caught_up(page, ann)

    press(page, face(page, 3))
    press(page, button(track(page), "Count 6"))
    inspect(page, "dice-raise")
    submit(page, button(page, "Bid 6 threes"))
    bo.move("bid 7x1")
    caught_up(page, ann)

    press(page, page.locator(".ld-standing"))
    expect(dialog(page).get_by_role("listitem")).to_have_count(5)
    expect(dialog(page).locator(".ld-raise")).to_have_count(len(ann.get()["legal"]) - 1)
    inspect(page, "dice-all-bids")
    press(page, button(dialog(page), "9 stars"))
    submit(page, button(page, "Bid 9 stars"))
    assert [bid for bid in moves_of(ann) if bid[0] == 0] == [(0, 4, 1), (0, 6, 3), (0, 9, 6)]

    bo.move("bid 10x*")
    expect(toast(page)).to_have_text("No raise is left, so you challenge.")
    expect(status(page)).to_contain_text("Ann wins")


def test_a_move_that_is_not_allowed_says_why_and_a_piece_explains_itself(sit):
    page, (ann, *_) = sit(position("3 bid 3x4", calza=True))
    for control, why in [
        (button(track(page), "Count 2"), "That does not beat 3 fours"),
        (button(page, "Calza"), "The player on turn cannot call Calza"),
        (confirm(page), "First tap the face"),
    ]:
        press(page, control)
        expect(toast(page)).to_contain_text(why)

    ann.move("bid 4x1")
    caught_up(page, ann)
    for control, why in [
        (face(page, 5), "waiting for Bo"),
        (button(page, "Calza"), "your own bid"),
        (button(page, "Challenge"), "waiting for Bo"),
    ]:
        press(page, control)
        expect(toast(page)).to_contain_text(why)
    assert moves_of(ann) == [(3, 3, 4), (0, 4, 1)]

    for piece, words in [
        (button(page, "A star"), "Stars are wild"),
        (seat(page, 3).get_by_role("button"), "Dee has 5 dice. Last bid: 3 fours."),
        (button(track(page), "3 stars"), "Only stars count"),
        (button(track(page), "Count 4"), "the standing bid: Ann's 4 ones"),
    ]:
        press(page, piece)
        expect(dialog(page)).to_contain_text(words)
        assert_fits(page)
        close_dialog(page)
    press(page, seat(page, 1).get_by_role("button"))
    inspect(page, "dice-explanation")


def test_a_showdown_marks_the_dice_and_stays_long_enough_to_read(sit):
    page, players = sit(
        position("3 bid 9x4"), motion=True, prepare=lambda page: page.clock.install()
    )
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 120"))
    button(page, "Challenge").tap(force=True)
    expect(verdict(page)).to_contain_text("Dee bid 2 too many, and loses 2 dice.")
    expect(page.locator(":is(.ld-dice, .ld-hand) .ld-die")).to_have_count(20)
    expect(page.locator(":is(.ld-dice, .ld-hand) .counts")).to_have_count(7)
    expect(page.locator(".ld-change")).to_have_text(["−2"])
    expect(seat(page, 3).locator(".ld-tally .lost")).to_have_count(2)
    assert faces_in_hand(page) == ANNS_DICE
    assert page.evaluate("document.getAnimations().length")

    page.clock.run_for(6000)
    expect(verdict(page)).to_be_visible()
    page.clock.resume()
    expect(verdict(page)).to_be_hidden()
    expect(seat(page, 3)).to_contain_text("Dee has 3 dice.")
    expect(page.locator(".ld-rivals .ld-dice .ld-die")).to_have_count(0)

    # Called back, it has no timer, and the rail under it is live all the same.
    press(page, button(page, "Previous round"))
    expect(verdict(page)).to_be_visible()
    press(page, face(page, 2))
    expect(verdict(page)).to_be_hidden()
    submit(page, confirm(page))
    assert moves_of(players[0]) == [(0, 1, 2)]


VERDICTS = [
    ("5x4", "0 challenge", {}, "There are 2 more than bid, so the challenger, Ann, loses 2 dice."),
    ("5x4", "0 challenge", {"penalty": "one"}, "loses 1 die.The Perudo rule takes only one."),
    ("9x*", "0 challenge", {}, "Dee bid 6 too many, and loses 5 dice.Dee is out."),
    ("7x4", "0 challenge", {}, "so everyone but Dee loses a die."),
    ("7x4", "0 challenge", {"exact": "transfer"}, "so Ann gives Dee a die."),
    ("7x4", "0 challenge", {"exact": "transfer", "cap": True}, "the challenger, Ann, loses a die."),
    ("3x*", "1 calza", {"calza": True}, "so Bo gains a die."),
    ("3x*", "1 calza", {"calza": True, "cap": True}, "lets Bo gain none."),
    ("1x*", "1 calza", {"calza": True}, "The bid is off by 2, so Bo loses 2 dice."),
]


def test_every_way_that_a_round_can_end_is_put_into_words(visit, server):
    page = visit()
    for bid, call, options, words in VERDICTS:
        ann, *_ = server.seat_record(position(f"3 bid {bid}", call, **options))
        page.evaluate(GO_WITHOUT_LOADING, ann.link)
        expect(verdict(page)).to_contain_text(words)


def test_dice_are_picked_for_a_reveal_by_tapping_and_all_see_them(sit, visit):
    page, (ann, bo, *_) = sit(position("3 bid 3x4", reroll=True))
    rival = visit(bo.link)
    for index in (0, 2, 4, 0):
        press(page, hand(page).nth(index))
    # Bo's arrival and a pause are updates, and neither spoils the choice.
    caught_up(rival, bo)
    ok(ann.post("/pause"))
    expect(status(page)).to_contain_text(re.compile("paused", re.IGNORECASE))
    ok(ann.post("/resume"))
    expect(page.locator('.ld-hand [aria-pressed="true"]')).to_have_count(2)

    submit(page, button(page, "Reveal 2, re‑roll 3"))
    assert faces_in_hand(page)[3:] == ["A four, revealed", "A star, revealed"]
    expect(seat(rival, 0)).to_contain_text("Revealed: four, star.")
    expect(seat(rival, 0).locator(".ld-dice .ld-die")).to_have_count(2)
    press(page, button(page, "Challenge"))
    expect(toast(page)).to_have_text("After revealing dice you must raise.")


def test_the_coach_gives_each_chance_and_its_hint_is_ready_to_play(sit):
    page, (ann, _) = sit(position("1 bid 1x2", cups=["44", "25"], opener=1, dice=2), coach=True)
    # Each of Bo's two dice matches a number one time in three, and is a star one time in six.
    expect(page.locator(".ld-standing")).to_contain_text("56% true")
    expect(page.locator(".ld-face small")).to_have_text(["11%", "11%", "56%", "100%", "56%", "31%"])

    with page.expect_response("**/hint") as answer:
        press(page, button(page, "Ask the coach for a hint"))
    ready = page.locator('.hinted, .ld-confirm[aria-disabled="false"]')
    expect(ready).to_be_visible()
    press(page, button(page, "Close"))
    hint = answer.value.json()["move"]
    submit(page, button(page, "Challenge") if hint == "challenge" else ready)
    assert play_out([ann, _])["steps"][4] == f"0 {hint}"


def test_spectators_and_players_who_are_out_see_no_cup(sit, visit):
    rolls = [f"roll {seat} {cup}" for seat, cup in enumerate(CUPS[:3])]
    page, players = sit(position("3 bid 9x*", "0 challenge", *rolls, "0 bid 2x2"), seat=3)
    expect(seat(page, 3)).to_contain_text("You are out, and watching.")
    watcher = visit(f"/t/{players[0].table}")
    expect(watcher.locator(".ld-hand .hidden")).to_have_count(5)
    for each in (page, watcher):
        expect(each.locator(":is(.ld-dice, .ld-hand) .ld-die:not(.hidden)")).to_have_count(0)
        expect(each.locator(".ld-rail")).to_be_hidden()
    inspect(watcher, "dice-spectator")

    # The track is taken away under the focus, which stays on the table.
    watcher.locator(".ld-cell.marked").focus()
    players[1].move("challenge")
    expect(button(watcher, "Next round")).to_be_focused()


def test_a_shared_phone_hides_the_dice_and_takes_no_move_under_its_cover(sit):
    page, (ann, bo) = sit(position("1 bid 3x4", cups=CUPS[:2], opener=1), coach=True)
    page.goto(bo.link)
    expect(page.get_by_text("Pass to Ann").first).to_be_visible()
    assert faces_in_hand(page) == []
    assert "In the cup" not in page.content()
    expect(page.locator(".ld-chance")).to_be_hidden()
    # The cover lies over the rail, but a keyboard still reaches it.
    button(page, "Challenge").press("Enter")
    expect(toast(page)).to_contain_text("your dice are covered")

    press(page, button(page, "That's me"))
    expect(hand(page)).to_have_count(5)
    assert overflow(page) == 0
    submit(page, button(page, "Challenge"))
    expect(verdict(page)).to_be_visible()
    press(page, button(page, "That's me"))
    expect(verdict(page)).to_be_hidden()
    expect(hand(page)).to_have_count(ann.get()["view"]["scores"][0])


def test_a_replay_opens_every_cup(visit, server):
    players = server.seat_record(position("3 bid 9x4"))
    play_out(players)
    page = visit(f"/t/{players[0].table}/replay")
    expect(seat(page, 2)).to_contain_text("In the cup: two, four, five, five, star.")
    expect(page.locator(":is(.ld-dice, .ld-hand) .ld-die")).to_have_count(20)
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(verdict(page)).to_contain_text("Dee bid 2 too many")
    press(page, button(page, "Next round"))
    expect(page.locator(":is(.ld-dice, .ld-hand) .ld-die")).to_have_count(18)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".ld-cell.marked")).to_have_accessible_name("Count 9")

    # A jump, as to a turning point, shows what the opener faced.
    page.keyboard.press("Home")
    page.get_by_role("slider").fill("2")
    expect(page.locator(".ld-standing")).to_contain_text("Round 2")


def crowded_table():
    """Six long names. The second seat has won all of the third's dice, one exact bid at a time."""
    names = [
        "Maximiliana Featherstone",
        "W" * 24,
        "小白",
        "陳大文與他的好朋友們一起來玩",
        *NAMES[:2],
    ]
    record = position(cups=["11111"] * 6, names=names, exact="transfer", calza=True, reroll=True)
    steps = ["start 1"]
    for won in range(5):
        cups = ["1" * 5, "1" * (3 + won) + "55", "1" * (5 - won), *["1" * 5] * 3]
        steps += [f"roll {seat} {cup}" for seat, cup in enumerate(cups)]
        if won:
            steps += [f"{seat % 6} bid 1x{seat - 1}" for seat in range(2, 7)]
        steps += ["1 bid 2x5", "2 challenge"]
    steps += [f"roll {seat} {'11233455**' if seat == 1 else '1244*'}" for seat in (0, 1, 3, 4, 5)]
    return record | {"steps": [*steps, "3 bid 3x3", "4 bid 4x5", "5 bid 20x4"]}


def test_six_long_names_and_ten_dice_fit_the_narrowest_phone(sit, visit):
    page, players = sit(crowded_table(), coach=True, size=NARROW)
    rich = visit(players[1].link, size=NARROW, lang="zh-TW", dark=True)
    expect(hand(rich)).to_have_count(10)
    inspect(rich, "dice-crowded")
    assert overflow(rich) == 0
    expect(hand(rich).last).to_be_in_viewport(ratio=1)
    expect(button(rich, "Calza")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert overflow(page) == 0
    press(page, page.locator(".ld-standing"))
    assert_fits(page)
    page.keyboard.press("Escape")

    submit(page, button(page, "Challenge"))
    next_round(page)
    press(page, button(page, "Previous round"))
    expect(seat(page, 1).locator(".ld-dice .ld-die")).to_have_count(10)
    assert not page.evaluate("document.getAnimations().length"), "motion is reduced"
    assert overflow(page) == 0
    inspect(page, "dice-crowded-showdown")


def test_on_a_short_screen_the_track_is_one_row_and_the_rivals_stay_in_sight(sit):
    page, (ann, *_) = sit(position("3 bid 7x4"), coach=True, guided=True, size=NARROW)
    spaces = track(page).get_by_role("button")
    expect(spaces).to_have_count(7)
    expect(spaces.nth(1)).to_have_attribute("aria-current", "step")
    expect(seat(page, 2)).to_be_in_viewport(ratio=1)
    assert overflow(page) == 0
    inspect(page, "dice-short")

    press(page, spaces.last)
    expect(confirm(page)).to_have_accessible_name("Bid 10 fours")
    for tip in ("1 / 4", "2 / 4", "3 / 4", "4 / 4"):
        expect(button(page, "Got it")).to_contain_text(tip)
        press(page, button(page, "Got it"))
    expect(spaces).to_have_count(18)
    submit(page, button(page, "Bid 10 fours"))
    assert moves_of(ann)[-1] == (0, 10, 4)


def test_the_rules_are_illustrated_with_the_tables_own_penalties(sit):
    page, _ = sit(position(penalty="one", exact="transfer"), size=NARROW)
    press(page, button(page, "Rules"))
    figures = dialog(page).get_by_role("figure")
    expect(figures).to_have_count(12)
    expect(figures.filter(has_text="The bidder loses 1")).to_have_count(1)
    expect(figures.filter(has_text="the challenger gives the bidder 1")).to_have_count(1)
    inspect(page, "dice-rules")
