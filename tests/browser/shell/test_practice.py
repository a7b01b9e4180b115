import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from bluffhouse.coach import puzzles
from bluffhouse.locales import say
from tests.browser.checks import (
    NARROW,
    assert_fits,
    button,
    dialog,
    inspect,
    screenshot,
)
from tests.browser.shell.steps import challenge, close_dialog, open_menu, record, unfold
from tests.coach.games import play
from tests.games.dice.web.steps import GO_WITHOUT_LOADING
from tests.server.harness import DICE, WEATHER, Player, ok, play_out

FAIR = "Are the dice fair?"


def link(scope, name):
    return scope.get_by_role("link", name=re.compile(f"^{name}"))


def also_at(page, size, name):
    """Check that the screen fits another size too."""
    before = page.viewport_size
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    screenshot(page, name)
    assert_fits(page)
    page.set_viewport_size(before)


def remember(name, value):
    text = json.dumps(json.dumps(value))
    return lambda page: page.add_init_script(
        f"if (location.host) localStorage['bluffhouse.{name}'] ??= {text}"
    )


def test_play_bots_starts_the_table_that_was_last_set(visit, server):
    stale = {"dice": {"level": "retired", "players": 40}}
    page = visit(size=NARROW, prepare=remember("bot-tables", stale))
    box = page.get_by_role("region", name="Liar's Dice")
    box.get_by_text("Normal bots · 4 players · Coach on").click()
    expect(box.get_by_label("Bot level")).to_have_value("Normal")
    expect(box.get_by_label("Table size")).to_have_value("4")
    box.get_by_label("Bot level").select_option("Easy")
    box.get_by_label("Table size").select_option("3")
    box.get_by_label("Coach").uncheck()
    screenshot(page, "bot-table")

    page.reload()
    expect(box.locator("summary")).to_have_text("Easy bots · 3 players · Coach off")
    button(box, "Play bots").click()
    expect(page.locator(".bar.mine")).to_be_visible()
    table = Player(server, page.url.rpartition("/")[2]).get()["table"]
    assert [seat["bot"] for seat in table["seats"]] == [None, "easy", "easy"]
    assert not table["coach"]

    button(open_menu(page), FAIR).click()
    expect(dialog(page)).to_contain_text("whoever runs the server could read them")


@pytest.mark.also_on_site
def test_a_blunder_is_reviewed_tried_again_and_counted_once(visit, server):
    # Bo holds a two, so his challenge cannot win.
    _, bo = server.seat_record(record("0 bid 1x2", cups=["3", "2"]), bots={0: "easy"})
    page = visit(bo.link, review=True)
    expect(challenge(page)).to_be_visible()
    screenshot(page, "table-with-fair-dice")
    button(page, FAIR).click()
    expect(dialog(page)).to_contain_text("When the game is over")
    expect(dialog(page).locator("table")).to_have_count(0)
    close_dialog(page)
    challenge(page).click()

    review = dialog(page).locator(".own-review")
    expect(review).to_contain_text("Won 0 of 1 challenge.")
    expect(link(review, "Try it again")).to_be_visible()
    assert "Bid" not in review.inner_text(), "the puzzle's answer is given away"
    inspect(page, "result-review")
    unfold(review, "Show the better move")
    heading = review.locator(".advice")
    expect(heading).to_have_text(
        re.compile(r"The coach's move: Bid .*Round 1\s+winning chance .\d+%")
    )
    cost = re.search(r"(\d+)%", heading.inner_text())[1]
    inspect(page, "result-advice")
    link(review, "See it on the board").click()
    expect(page.locator(".caption.turning")).to_contain_text("The move made: Challenge.")
    page.go_back()
    link(review, "Try it again").click()
    expect(page.locator("h1")).to_have_text("Turning point")
    page.go_back()  # to the result, which must not count the game again
    link(review, "Try it again").click()

    expect(page.locator("h1")).to_have_text("Turning point")
    challenge(page).click()
    expect(dialog(page).locator("h2")).to_have_text("There was a better move")
    expect(dialog(page).locator(".chosen")).to_have_text(
        re.compile(r"Challenge\s*your answer\s*in the game\s*0%")
    )
    link(dialog(page), "Practice").click()
    expect(page.locator(".meters li")).to_have_text([re.compile(r"Easy\s*0 of 1")])
    expect(page.locator(".tiles li").last).to_contain_text("0 of 1")
    expect(page.locator(".losses li")).to_have_text([cost])
    expect(page.get_by_text("0 of 1 right at the first try.")).to_be_visible()
    expect(link(page, "Your turning points")).to_have_count(0)


@pytest.mark.also_on_site
def test_a_game_counts_once_its_player_is_knocked_out_and_is_reviewed_when_it_ends(visit, server):
    game = record("0 bid 1x2", names=["Ann", "Bo", "Cy"], cups=["2", "2", "4"])
    ann, bo, cy = server.seat_record(game)
    page = visit(bo.link, review=True)
    challenge(page).click()
    expect(page.locator(".ld-next")).to_be_visible()
    page.goto("/practice")
    wins = page.locator(".meters li")
    expect(wins).to_have_text([re.compile(r"With people\s*0 of 1")])
    expect(page.get_by_text("You are out of 1 game that is not over yet.")).to_be_visible()
    expect(page.locator(".problem, .losses")).to_have_count(0)
    screenshot(page, "progress-unfinished")

    play_out([ann, cy])
    page.reload()
    expect(page.locator(".losses li")).to_have_count(1)
    expect(wins).to_have_text([re.compile(r"With people\s*0 of 1")])
    expect(page.get_by_text("not over yet")).to_have_count(0)


@pytest.mark.also_on_site
def test_the_puzzle_of_the_day_goes_by_the_date_and_keeps_the_first_answer(visit):
    day = next(
        day
        for day in range(1, 29)
        if puzzles.drill(DICE, "endgame", 20310200 + day).moves[0].move == "challenge"
    )
    puzzle = puzzles.drill(DICE, "endgame", 20310200 + day)
    page = visit(prepare=lambda page: page.clock.set_system_time(datetime(2031, 2, day, 12)))
    link(page, "Puzzle of the day").click()
    expect(page.locator("h1")).to_have_text("Puzzle of the day")
    expect(challenge(page)).to_be_visible()
    screenshot(page, "puzzle")
    also_at(page, (568, 320), "puzzle-sideways")
    challenge(page).click()

    answer = dialog(page)
    expect(answer.locator("h2")).to_have_text("Right!")
    expect(answer).to_contain_text(say(puzzle.reasons[0].key, puzzle.reasons[0].args))
    texts = answer.locator(".meters strong").all_text_contents()
    shown = [int(text[:-1].replace("<1", "0").replace(">99", "100")) for text in texts]
    assert shown == [int(100 * move.chance + 0.5) for move in puzzle.moves]
    inspect(page, "puzzle-answer")

    button(answer, "See the board").click()
    page.locator('.ld-face[aria-disabled="false"]').first.click()
    page.locator(".ld-confirm").click()
    expect(answer.locator("h2")).to_have_text("There was a better move")
    link(answer, "Next puzzle").click()
    expect(page.locator("h1")).to_have_text("Endgames")
    link(page, "Practice").click()
    expect(link(page, "Puzzle of the day")).to_contain_text("Solved.")

    page.evaluate(GO_WITHOUT_LOADING, "/puzzle?game=liars-dice&number=")
    expect(page.locator(".problem")).to_have_text(say("practice.bad-link"))


def finished(server, record):
    """A table at which this record's last move has just been made."""
    people = server.seat_record(record | {"steps": record["steps"][:-1]})
    seat, move = record["steps"][-1].split(" ", 1)
    ok(people[int(seat)].move(move))
    return people


@pytest.mark.parametrize(
    "game, players, options", [(DICE, 6, {"dice": 1}), (WEATHER, 4, {"rounds": 2})]
)
def test_a_phone_held_sideways_shows_every_score_and_the_way_on(
    visit, server, game, players, options
):
    people = finished(server, play(game, ["random"] * players, options, 2).record())
    page = visit(people[0].link, size=(568, 320))
    rematch = button(dialog(page), "Rematch")
    expect(rematch).to_be_in_viewport(ratio=1)
    screenshot(page, f"result-sideways-{game}")
    rows = dialog(page).locator(".winner + *").locator("li, tbody tr")
    expect(rows).to_have_count(players)
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=0.9)
        box = row.bounding_box()
        assert box["x"] + box["width"] <= rematch.bounding_box()["x"]
    assert_fits(page)


def test_an_opening_bids_puzzle_opens_on_its_own_round_with_nothing_picked(visit, server):
    first = "0 bid 1x2", "1 challenge"
    game = record(*first, "roll 0 55", "roll 1 3", "1 bid 3x4", "0 challenge", cups=["22", "34"])
    table = finished(server, game)[0].table
    page = visit(f"/puzzle?table={table}&game=1&step=8")
    expect(page.locator(".ld-table")).to_be_visible()
    assert page.locator('.ld-verdict, .board [aria-pressed="true"], .hinted').count() == 0
    expect(page.locator(".ld-confirm")).to_have_attribute("aria-disabled", "true")


def test_progress_catches_up_on_reviews_and_outlasts_deleted_tables(visit, server):
    market = play(WEATHER, ["random"] * 3, {"rounds": 2}, 2).record()
    stats = {"bids": 10, "bluffs": 3, "challenges": 4, "challenges_won": 1}
    base = {"table": "0" * 24, "game": DICE, "seat": 0, "players": 4, "at": 1.9e12}
    played = [
        base
        | {"number": number, "level": ["normal", "expert", None][number % 3], "won": number > 8}
        | {"review": {"lost": (14 - number) / 50, "stats": stats, "steps": []}}
        for number in range(14)
    ]
    unreviewed = {"game": WEATHER, "number": 1, "level": "", "won": False}
    played[:0] = [
        base | unreviewed | {"table": "1" * 24},
        base | unreviewed | {"table": finished(server, market)[0].table},
    ]
    page = visit("/practice", review=True, prepare=remember("played", played))
    expect(page.locator(".meters strong")).to_have_text(["2 of 4", "2 of 4", "1 of 4"])
    expect(page.locator(".tiles strong")).to_have_text(["30%", "25%"])
    expect(page.get_by_text("13% a game")).to_be_visible()
    page.locator(".losses").scroll_into_view_if_needed()
    inspect(page, "progress")
    also_at(page, NARROW, "progress-narrow")

    page.get_by_label("Wind Cloud Sun").check()
    expect(page.locator(".meters li")).to_have_text([re.compile(r"Mixed bots\s*0 of 2")])
    expect(link(page, "Your turning points")).to_contain_text("to make again")
    expect(page.locator(".problem")).to_have_count(0)
    link(page, "Your turning points").click()
    expect(page.locator(".puzzle .board [data-seat]").first).to_be_visible()
    screenshot(page, "puzzle-market")
    assert_fits(page)
    page.locator('.wcs-tile[aria-disabled="false"]').first.click()
    page.locator('.wcs-commit:not([aria-disabled="true"])').first.click()
    expect(dialog(page).locator(".chosen")).to_contain_text("your answer")
    screenshot(page, "puzzle-market-answer")


@pytest.mark.also_on_site
def test_every_roll_is_counted_once_and_an_unusual_count_is_marked(visit, server):
    moves = ["0 bid 1x2", "1 reveal 5", "roll 1 1234", "1 bid 9x5", "0 challenge"]
    game = record(*moves, cups=["22222", "1345*"], names=["Ann", "<b>Bo"], reroll=True)
    page = visit(finished(server, game)[0].link, size=NARROW)
    button(dialog(page), FAIR).click()
    rows = dialog(page).locator("tbody tr")
    expect(rows.locator(".name")).to_have_text(["Ann", "<b>Bo", "Everyone"])
    expect(rows.locator("td")).to_have_text([*"050000", *"212211", *"262211"])
    expect(rows.locator("small")).to_have_text(["0.8 (0–3)", "1.5 (0–4)", "2.3 (0–5)"])
    expect(rows.locator("mark")).to_have_text(["5", "6"])
    rows.last.scroll_into_view_if_needed()
    inspect(page, "fair-dice")
    button(dialog(page), "Close").click()
    expect(dialog(page).locator("h2")).to_have_text("Result")
