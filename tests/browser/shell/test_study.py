"""The study board, and the ways to it."""

import re

import pytest
from playwright.sync_api import expect

import bluffhouse
from bluffhouse.core.registry import load_game
from bluffhouse.locales import say
from tests.browser.checks import NARROW, assert_fits, button, dialog, inspect, screenshot, status
from tests.browser.shell.steps import close_dialog, record, unfold
from tests.browser.shell.test_practice import also_at, finished, link
from tests.games.dice.editions import round_of
from tests.games.dice.web.steps import GO_WITHOUT_LOADING, call, confirm, face, hand, submit, toast
from tests.server.harness import DICE


def choose(page, group, value):
    page.get_by_role("group", name=group, exact=True).get_by_label(str(value), exact=True).check()


def tap_in(scope, *faces):
    for name in faces:
        button(scope, f"Add: {name}").click()


def bid(page, number):
    """The lowest bid on a face."""
    face(page, number).click()
    submit(page, confirm(page))


def brief(page):
    return page.locator(".study-answer")


def shows_the_answer_for(page, view):
    best, game = bluffhouse.analyse(view)["moves"][0], load_game(view.options.GAME)
    words = game.describe(game.read_move(best["move"]))
    expect(brief(page).locator("strong").first).to_have_text(say(words.key, words.args))
    shown = re.search(r"\d+", brief(page).locator("strong").last.inner_text())[0]
    assert int(shown) == pytest.approx(100 * best["wins"], abs=0.6)


@pytest.mark.also_on_site
def test_a_position_is_tapped_in_answered_stepped_through_and_played_on(visit):
    page = visit()
    link(page, "Study board").click()
    page.get_by_label("Dudo (Perudo)").check()
    choose(page, "Players still in", 3)
    choose(page, "Player 1", 4)
    choose(page, "Player 3", 3)
    choose(page, "Which player are you?", 3)
    button(page, "Tap in the bids").click()
    expect(page.locator(".problem")).to_have_text("Tap in your cup first. It has 3 dice.")
    tap_in(page, "five", "three", "three")
    expect(page.locator(".problem")).to_have_count(0)
    inspect(page, "study-setup")
    also_at(page, NARROW, "study-setup-narrow")
    button(page, "Tap in the bids").click()

    expect(status(page)).to_have_text("Tap in Player 1's move")
    bid(page, 3)
    screenshot(page, "study-rival")
    bid(page, 2)
    cups, bids = ["2222", "22222", "335"], ["0 bid 1x3", "1 bid 2x2"]
    shows_the_answer_for(page, round_of("dudo", cups, *bids).view(2))
    expect(brief(page)).to_contain_text(re.compile(r"\d+% by your dice, about \d+% given the"))
    inspect(page, "study")
    for name, size in ("narrow", NARROW), ("sideways", (568, 320)), ("wide", (1280, 800)):
        also_at(page, size, f"study-{name}")

    call(page, "challenge").focus()
    call(page, "challenge").click()
    expect(dialog(page).locator(".chosen")).to_contain_text("Call Dudo")
    expect(dialog(page).locator(".holdings .name")).to_have_text(["Player 1", "Player 2"])
    inspect(page, "study-details")
    dialog(page).locator(".meters button").first.click()
    expect(brief(page)).to_contain_text("That is the best move.")
    button(page, "Previous move").click()
    button(page, "Cup").click()
    tap_in(dialog(page), "six", "six", "six")
    expect(hand(page).and_(page.locator(".face-6"))).to_have_count(3)

    page.reload()
    shows_the_answer_for(page, round_of("dudo", [*cups[:2], "666"], *bids).view(2))
    expect(button(page, "Next move")).not_to_have_attribute("aria-disabled", "true")
    button(page, "Play on from here").click()
    expect(page.locator(".bar.mine")).to_be_visible()
    expect(hand(page).and_(page.locator(".face-6"))).to_have_count(3)
    expect(page.locator(".ld-standing").get_by_role("img", name="2 twos")).to_be_visible()

    button(page, "Ask the coach for a hint").click()
    screenshot(page, "hint-with-alternatives")
    button(page, "Other moves").click()
    inspect(page, "hint-alternatives")
    link(dialog(page), "Study this position").click()
    shows_the_answer_for(page, round_of("dudo", [*cups[:2], "666"], *bids).view(2))


def test_a_duel_shows_other_cups_and_the_rivals_answer(visit):
    address = (
        "/study?scores=2-3&you=2&cup=11456&bids=3x5&options=%7B%22doubling%22:true%7D&game=dahua)."
    )
    page = visit(address, lang="zh-TW")
    expect(brief(page)).to_contain_text("最好的一步")
    screenshot(page, "study-duel")
    brief(page).click()
    unfold(dialog(page), "高手拿別的骰子會怎麼做")
    expect(dialog(page).locator(".by-cup > li:has(.tag)")).to_contain_text("手上有 3 顆符合")
    dialog(page).locator(".holdings").evaluate("it => it.scrollIntoView()")
    inspect(page, "study-by-cup")
    close_dialog(page)
    call(page, "double").focus()
    submit(page, call(page, "double"))
    brief(page).click()
    expect(dialog(page).locator(".meters")).to_contain_text("反劈")  # with two lives, it is free
    screenshot(page, "study-answers")


def test_open_dice_are_entered_as_reveals_and_each_cup_is_kept(visit):
    page = visit(
        f"/study?scores=3-2&you=1&cup=25%2A&bids=1x2&options=%7B%22reroll%22:true%7D&game={DICE}"
    )
    button(page, "Reveal").click()
    tap_in(dialog(page), "four")
    button(dialog(page), "Lay these open").click()
    expect(page.locator('[data-seat="1"] .revealed.face-4')).to_be_visible()
    bid(page, 4)
    page.locator(".ld-hand button").last.click()
    confirm(page).click()
    tap_in(dialog(page), "one", "one")
    steps = "0 bid 1x2", "1 reveal 4", "roll 1 4", "1 bid 1x4"
    before = round_of(DICE, ["25*", "44"], *steps, reroll=True, dice=5)
    after = round_of(DICE, ["25*", "44"], *steps, "0 reveal *", "roll 0 11", reroll=True, dice=5)
    expect(dialog(page)).to_have_count(0)
    shows_the_answer_for(page, after.view(0))
    button(page, "Previous move").click()
    expect(hand(page)).to_have_count(3)
    expect(page.locator(".ld-hand .face-5")).to_be_visible()
    shows_the_answer_for(page, before.view(0))


def test_what_is_impossible_says_why_and_can_be_mended(visit):
    page = visit("/study?scores=2-2&you=1&cup=35&bids=3x3-2x3&game=dudo", size=NARROW)
    expect(page.locator(".problem")).to_contain_text("Move 2, “2x3”: That does not beat 3 threes.")
    assert_fits(page)
    button(page, "Clear the moves so far").click()
    button(page, "Tap in the bids").click()
    page.locator(".ld-face:has(.face-1)").click(force=True)
    expect(toast(page)).to_contain_text("aces")
    page.evaluate(GO_WITHOUT_LOADING, "/study?scores=2-2&you=1&cup=35&bi")
    expect(page.locator(".problem")).to_have_text(say("study.bad-link"))


def test_a_replay_a_puzzle_and_a_habit_open_on_the_board(visit, server):
    # Bo holds a four, so his challenge cannot win.
    _, bo = finished(server, record("0 bid 1x4", "1 challenge", cups=["3", "4"]))
    blunder = round_of(DICE, ["3", "4"], "0 bid 1x4").view(1)
    page = visit(bo.link, review=True)
    link(dialog(page), "Try it again").click()
    call(page, "challenge").focus()
    call(page, "challenge").click()
    link(dialog(page), "Study this position").click()
    shows_the_answer_for(page, blunder)
    expect(brief(page)).to_contain_text("solved")

    page.goto(f"/t/{bo.table}/replay?game=1")
    button(page, "Next move").click()
    screenshot(page, "replay-with-study")
    button(page, "Study this position").click()
    shows_the_answer_for(page, blunder)
    button(page, "Back").click()
    expect(page.locator(".caption")).to_contain_text(re.compile("1 four|The move made"))

    page.goto("/practice")
    unfold(page, "Challenging too soon")
    page.locator(".habits").scroll_into_view_if_needed()
    inspect(page, "habits")
    page.locator(".habits .fold a").click()
    shows_the_answer_for(page, blunder)
    page.go_back()
    screenshot(page, "practice")
    link(page, "Drill: Challenge or raise").click()
    expect(page.locator("h1")).to_have_text("Challenge or raise")


def test_a_table_without_a_coach_offers_no_way_there(visit, server):
    ann, _ = server.seat_record(record())
    page = visit(ann.link)
    expect(page.locator(".bar.mine")).to_be_visible()
    expect(page.get_by_label(re.compile("hint|Study"))).to_have_count(0)
    expect(page.locator('a[href*="study"]')).to_have_count(0)


def test_a_game_that_is_played_on_counts_neither_as_progress_nor_as_rolls(visit):
    page = visit("/study?scores=5-1&you=1&cup=22222&bids=1x2-6x6&game=dudo")
    button(page, "Play on from here").click()
    expect(page.locator(".bar.mine")).to_be_visible()
    call(page, "challenge").focus()
    call(page, "challenge").click()
    button(dialog(page), "Are the dice fair?").click()
    expect(dialog(page).locator("tbody tr").last.locator("td")).to_have_text(["0"] * 6)
    page.goto("/practice")
    expect(page.get_by_text("Finish a game")).to_be_visible()


def test_a_late_answer_leaves_the_next_page_alone(visit):
    page, held = visit("/study?scores=3-3&you=1&cup=335&game=dudo"), []
    face(page, 3).click()
    page.route("**/api/study", lambda route: held.append(route))
    with page.expect_request("**/api/study"):
        confirm(page).click()
    button(page, "Back").click()
    expect(page.locator("h1")).to_have_text("Practice")
    with page.expect_response("**/api/study") as answered:
        held[0].continue_()
    answered.value.finished()
    page.evaluate("new Promise((done) => setTimeout(done, 100))")
    assert page.url.endswith("/practice")


def test_a_replays_later_round_opens_without_those_who_are_out(visit, server):
    first = "0 bid 3x5", "1 challenge", "roll 1 23", "roll 2 45"
    later = "1 bid 1x2", "2 bid 2x4", "1 bid 4x2", "2 challenge"
    game = record(*first, *later, names=["Ann", "Bo", "Cy"], cups=["11", "22", "33"])
    table = finished(server, game)[0].table
    page = visit(f"/t/{table}/replay?game=1&step=10")
    button(page, "Study this position").click()
    expect(page).to_have_url(re.compile(r"scores=2-2&you=2&cup=45&bids=1x2-2x4-4x2&at=1&"))
    shows_the_answer_for(page, round_of(DICE, ["23", "45"], "0 bid 1x2").view(1))
