"""Whole games of Liar's Dice, played through the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import caught_up, next_to_move, press, tab_to
from tests.browser.checks import LAPTOP, PHONE, button, dialog, inspect, status
from tests.games.liars_dice.web.steps import confirm, hand, overflow, position, submit, verdict
from tests.server.harness import ok, wait_for

# This bot never calls Calza, so a position stays put while a person is on turn.
STEADY = "odds"


def raise_least(page):
    press(page, page.locator('.ld-face[aria-disabled="false"]').first)
    submit(page, confirm(page))


@pytest.mark.parametrize(
    ("size", "lang", "challenge", "wins"),
    [(PHONE, "zh-TW", "挑戰", "獲勝"), (LAPTOP, "en", "Challenge", "wins")],
    ids=["phone-chinese", "laptop-english"],
)
def test_two_people_and_two_bots_play_to_the_end(visit, server, size, lang, challenge, wins):
    cups = ["14*", "235", "25*", "134"]
    record = position("3 bid 2x4", cups=cups, dice=3, calza=True, reroll=True, penalty="one")
    *people, third, _ = server.seat_record(record, bots={3: STEADY})
    ann, bo = pages = [visit(person.link, size=size, lang=lang) for person in people]

    caught_up(ann, people[0])
    press(ann, hand(ann).last)
    submit(ann, confirm(ann))
    expect(ann.locator(".ld-hand .revealed")).to_have_count(1)
    raise_least(ann)
    caught_up(bo, people[1])
    raise_least(bo)
    # The third seat gets its bot only now, so that this bid stands until the Calza.
    caught_up(ann, people[0])
    submit(ann, button(ann, "Calza"))
    for page in pages:
        expect(page.locator(".ld-again")).to_be_visible()
    ok(third.request("PUT", "/seats/2/bot", level=STEADY))

    while person := next_to_move(people):
        page = pages[person.seat]
        legal = caught_up(page, person)["legal"]
        assert overflow(page) == 0
        if legal == ["challenge"]:
            wait_for(lambda person=person: person.get()["legal"] != ["challenge"])
        elif "challenge" in legal:
            submit(page, button(page, challenge))
        else:
            raise_least(page)

    record = people[0].get("/record")
    assert {"0 reveal *", "0 calza"} <= set(record["steps"])
    winner = record["players"][people[0].get()["view"]["winner"]]
    for page in pages:
        expect(status(page)).to_contain_text(wins)
        expect(verdict(page)).to_be_visible()
        expect(dialog(page).locator(".ld-result li").first).to_contain_text(winner)
        expect(dialog(page).locator(".ld-result li")).to_have_count(4)
    inspect(ann, f"dice-result-{lang}")


def test_a_game_is_played_by_keyboard_alone(visit, server):
    record = position("1 bid 1x2", cups=["14", "25"], opener=1, dice=2, reroll=True)
    ann, bo = server.seat_record(record)
    page = visit(ann.link, size=LAPTOP)
    keys = page.keyboard
    caught_up(page, ann)

    tab_to(page, hand(page).last)
    keys.press("Space")
    tab_to(page, button(page, "Reveal 1, re‑roll 1"))
    keys.press("Enter")
    expect(status(page)).to_have_text("Now you must raise")

    for key in ("4", "ArrowUp", "ArrowUp", "ArrowDown"):
        keys.press(key)
    expect(button(page, "Bid 2 fours")).to_be_focused()
    keys.press("Enter")
    expect(status(page)).to_contain_text("Bo")

    # Bo has no star, so three stars are at least two too many: all that he has.
    bo.move("bid 3x*")
    caught_up(page, ann)
    expect(confirm(page)).to_be_focused()
    tab_to(page, page.locator(".ld-cell.marked"))
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(confirm(page)).to_have_accessible_name("Bid 4 stars")

    composing = "new KeyboardEvent('keydown', {key: 'c', isComposing: true, bubbles: true})"
    page.evaluate(f"document.activeElement.dispatchEvent({composing})")
    expect(button(page, "4 stars").first).to_be_focused()
    keys.press("c")
    keys.press("Enter")
    expect(status(page)).to_contain_text("Ann wins")
    expect(
        page.locator("[aria-live], [role=log]").filter(has_text="Bo is out").first
    ).to_be_attached()


def test_the_guided_game_teaches_each_lesson_in_its_turn(visit, server):
    record = position("2 bid 2x5", cups=["124*", "2335", "1455"], opener=2, dice=4)
    ann, bo, cy = server.seat_record(record, guided=True)
    page = visit(ann.link)
    tip = page.locator(".strip.tip")

    def read(*lessons):
        for lesson in lessons:
            expect(tip).to_contain_text(lesson)
            expect(page.locator("[data-tip]")).to_be_visible()
            assert overflow(page) == 0
            press(page, button(tip, "Got it"))

    read("all bid on what the 12 dice", "Stars are wild", "小白 bids 2 fives", "then Bid")
    raise_least(page)
    bo.move("bid 3x3")
    cy.move("bid 7x4")
    read("Challenge it", "You hold 2, stars included. About a third of the 8 hidden", "red die")
    submit(page, button(page, "Challenge"))
    read("A challenge ends the round")
    expect(tip).to_be_hidden()
