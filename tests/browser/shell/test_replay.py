import json
import re

import pytest
from playwright.sync_api import expect

from bluffhouse.core.registry import GAMES
from tests.browser.acting import shortest
from tests.browser.checks import LAPTOP, NARROW, button, dialog, inspect
from tests.browser.shell.steps import choose_file, record, shared_link
from tests.server.harness import ok, play_out

# Bo holds a two, so his challenge cannot win.
BLUNDER = record("0 bid 1x2", "1 challenge", cups=["3", "2"])
COMPOSED_KEY = """() => dispatchEvent(
  new KeyboardEvent("keydown", { key: "ArrowRight", isComposing: true }))"""


def test_anyone_with_the_link_steps_through_a_finished_game(visit, server):
    ann, bo = server.seat_record(record("0 bid 1x2", cups=["3", "2"]))
    page = visit(f"{shared_link(ann)}/replay", size=LAPTOP)
    expect(page.locator(".problem")).to_be_visible()
    expect(page.locator(".board")).to_have_count(0)

    ok(bo.move("challenge"))
    page.goto(shared_link(ann))
    page.get_by_role("link", name="Replay").click()
    caption, place = page.locator(".caption"), page.get_by_role("slider")
    expect(caption).to_contain_text("Ann rolls 3. Bo rolls 2.")
    page.evaluate(COMPOSED_KEY)
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Ann bids 1 two.")
    button(page, "Next move").click()
    expect(page.locator(".legend li")).to_have_text(["Ann1", "Bo0"])
    inspect(page, "replay-laptop")

    page.get_by_role("img", name="dice over time").click(position={"x": 5, "y": 50})
    expect(place).to_have_value("0")
    button(page, "Play").click()
    expect(place).to_have_value("2")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes())["steps"] == BLUNDER["steps"]


def test_a_record_opens_in_the_viewer_with_its_turning_points(visit):
    page = visit("/replay", size=NARROW, review=True)
    broken = BLUNDER | {"steps": [*BLUNDER["steps"][:3], "1 challenge"]}
    choose_file(page, "Choose a file", "<b>.json", json.dumps(broken).encode())
    expect(page.locator(".problem")).to_have_text(re.compile(r"^<b>\.json: Step 4"))
    inspect(page, "open-record")

    choose_file(page, "Choose a file", "game.json", json.dumps(BLUNDER).encode("utf-16"))
    button(page, "Chart and review").click()
    moment = dialog(page).locator(".turning-point", has_text="Challenge").last
    expect(moment).to_be_visible()
    words = moment.locator("p").all_inner_texts()
    inspect(page, "review")
    moment.get_by_role("button").click()
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(page.locator(".caption.turning p")).to_have_text(words)
    expect(page.locator(".caption.turning")).to_contain_text("Bo · Round 1")
    expect(page.get_by_label("Watch from the seat of")).to_have_value("Bo")
    expect(page.locator(".mark.seat-1")).to_be_visible()
    inspect(page, "replay")


@pytest.mark.parametrize("game", GAMES)
def test_the_replay_is_drawn_from_the_viewers_seat_or_a_chosen_one(visit, server, game):
    people = server.party(game, **shortest(game))
    play_out(people)
    page = visit(people[1].link, size=LAPTOP)
    page.get_by_role("link", name="Replay").click()
    chosen = page.get_by_label("Watch from the seat of")

    def place_of(seat):
        box = page.locator(f'.board [data-seat="{seat}"]').first.bounding_box()
        return pytest.approx((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), abs=60)

    expect(chosen).to_have_value("Bo")
    nearest = place_of(1)
    chosen.select_option("Ann")
    assert place_of(0).expected == nearest != place_of(1).expected
