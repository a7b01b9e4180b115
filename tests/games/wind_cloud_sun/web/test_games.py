"""Whole games of Wind Cloud Sun, played through the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import caught_up, next_to_move, press, tab_to
from tests.browser.checks import LAPTOP, PHONE, button, dialog, inspect, status
from tests.games.wind_cloud_sun.web.steps import (
    commit,
    main_button,
    play_up_to,
    play_weather,
    position,
    sit,
    tile,
    tray,
)
from tests.server.harness import WEATHER, ok, wait_for

ITEMS = ["coins", "triangles", "xs", "plant", "clovers", "total"]


def plays_itself(now):
    view = now["view"]
    both_sides = {view["seller"], view["acting"]} == {view["farmer"], view["players"]}
    return len(now["legal"]) == 1 or (view["phase"] == "answer" and both_sides)


def decide(page, person):
    """Take what the page suggests, or else its first choice."""
    now = person.get()
    if now["legal"] and not plays_itself(now):
        caught_up(page, person)
        for card in tray(page).locator(".wcs-held").all():
            press(page, card)
        tray(page).locator(".primary, .wcs-layout, .wcs-keep").first.click()

    def answered():
        later = person.get()
        return later["turn"] != now["turn"] or not later["legal"]

    wait_for(lambda: not now["legal"] or answered())


@pytest.mark.parametrize(
    ("players", "size", "lang", "wins"),
    [(3, PHONE, "zh-TW", "獲勝"), (4, LAPTOP, "en", "wins")],
    ids=["three-phone-chinese", "four-laptop-english"],
)
def test_two_people_and_bots_play_to_the_end(visit, server, players, size, lang, wins):
    people = server.party(WEATHER, players, people=2, options={"rounds": 2})
    pages = {person.seat: visit(person.link, size=size, lang=lang) for person in people}
    while person := next_to_move(people):
        decide(pages[person.seat], person)

    view = people[0].get()["view"]
    names = people[0].get("/record")["players"]
    for page in pages.values():
        expect(status(page)).to_contain_text(wins)
        rows = dialog(page).locator(".wcs-standings tbody tr")
        expect(rows.first).to_contain_text(names[view["winner"]])
        for name, standing in zip(names, view["standings"], strict=True):
            row = rows.filter(has=page.get_by_text(name, exact=True))
            expect(row.get_by_role("cell")).to_have_text([str(standing[item]) for item in ITEMS])
    inspect(page, f"wcs-result-{lang}")


def test_a_round_is_played_by_keyboard_alone_and_read_out(visit, server):
    page, ann, *others = sit(visit, server, position("weather", 2, rounds=2), size=LAPTOP)
    heard = page.locator("#announcer")

    def enter(name):
        tab_to(page, tile(page, name))
        page.keyboard.press("Enter")

    enter("^cloud against Bo")
    expect(tray(page)).to_be_focused()
    play_weather(others, 2)
    expect(heard).to_contain_text("Ann's cloud beats Bo's sun.")
    play_up_to(page, ann, others)
    expect(heard).to_contain_text("Sell at home")

    page.keyboard.press("Tab")
    expect(tile(page, "^Corn")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    enter("^Sell pays 1")
    expect(heard).to_contain_text("Ann sells sugar for 1 coin.")
    play_up_to(page, ann, others)
    enter("^No offer")
    enter("^Use clover pays 3")
    expect(status(page)).to_contain_text("Ann wins")
    expect(heard).to_contain_text("Ann scores 6")


def test_the_guided_game_teaches_each_lesson_in_its_turn(visit, server):
    record = position("stash", 1, rounds=2)
    page, ann, bo, cy, dee = sit(visit, server, record, setup={"guided": True})
    others = [bo, cy, dee]
    tip = page.locator(".strip.tip")

    def read(*lessons):
        for lesson in lessons:
            expect(tip).to_contain_text(lesson)
            expect(page.locator("[data-tip]")).to_be_in_viewport()
            button(tip, "Got it").click()
        expect(tip).to_be_hidden()

    expect(tip).to_be_visible()
    inspect(page, "wcs-tip")
    read("richest after 2 rounds", "This is your market", "You are the farmer")
    commit(page, main_button(page))
    read("Sun beats wind")
    play_weather([ann, *others], 1)
    read("A win grew a plant", "Two Xs made a clover")
    press(page, tile(page, "^Card 1"))
    commit(page, main_button(page))

    for person, move in (bo, "pass"), (cy, "pass"), (dee, "pass"), (bo, "offer sugar@0"):
        ok(person.move(move))
    read("A rival wants to sell", "Losing has its luck")
    commit(page, main_button(page))

    # The story goes on at another table, since this one would deal its markets at random.
    ann, *others = server.seat_record(position("weather", 2, rounds=2), guided=True)
    page.goto(ann.link)
    read("two layouts are left", "Last round!")
    play_weather([ann, *others], 2)
    for *lessons, move in [
        ("A win grew a plant", "Time to earn", "^Don't sell"),
        ("Plants left over", "^No offer"),
        ("Your clover is ready", "^Use clover"),
    ]:
        play_up_to(page, ann, others)
        read(*lessons)
        commit(page, tile(page, move))
    expect(status(page)).to_contain_text("wins")
