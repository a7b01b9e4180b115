"""Nothing that needs a server is offered."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import button, dialog, inspect
from tests.browser.shell.steps import open_menu
from tests.browser.site.stand_in import ask_page
from tests.browser.site.steps import against, ask_table, my_turn, start_game
from tests.server.harness import ok

pytestmark = pytest.mark.site

NEEDS_A_SERVER = ("code", "club", "QR", "link", "Lock", "TV", "Sign out", "Forget")


def offered(scope):
    controls = scope.locator("a, button, summary, label").all_text_contents()
    return [text for text in controls if any(word in text for word in NEEDS_A_SERVER)]


def test_friends_share_the_device_and_are_told_how_to_host_for_more(visit, host):
    page = visit(host.url)
    expect(page.locator(".game-box")).to_have_count(2)
    assert offered(page) == []
    page.get_by_role("link", name="With friends").first.click()
    page.get_by_label("Your name").fill("Ann")
    page.locator(".form-foot button").click()
    expect(page.locator("main")).to_contain_text("on a computer, and chooses “Phones on this")
    inspect(page, "site-lobby")
    button(page, "Add a player on this device").click()
    page.get_by_label("Their name").fill("Bo")
    button(dialog(page), "Add").click()
    expect(page.locator(".seat-list")).to_contain_text("Bo")
    assert offered(page) == []
    button(page, "Start with 2 bots").click()
    expect(page.locator(".cover-bar")).to_contain_text("Pass to")
    button(open_menu(page), "Bo's seat").click()
    inspect(page, "site-seat")
    assert offered(page) == []


def test_a_link_to_a_table_from_another_device_says_why_it_is_not_here(visit, host):
    page = visit(f"{host.url}#/t/{'0' * 24}")
    expect(page.locator("main")).to_contain_text("This table is not on this device")
    inspect(page, "site-no-table")
    page.goto(f"{host.url}#/club")
    expect(page.locator(".game-box")).to_have_count(2)


def test_the_turn_clock_stops_while_nobody_is_at_the_table(visit, host):
    page = visit(host.url, prepare=against("normal"))
    start_game(page)
    table = f"/tables/{page.url.rpartition('/')[2]}"
    ok(ask_table(page, "PATCH", clock=3600))
    open_menu(page).get_by_role("link", name="Home page").click()
    expect(page.locator(".game-box")).to_have_count(2)
    assert ok(ask_page(page, "GET", table))["clock"] is None
    page.go_back()
    my_turn(page)
    expect(page.get_by_role("timer")).to_be_visible()


def test_a_latecomer_who_waits_for_the_next_round_does_not_hide_resume(visit, host):
    page = visit(host.url, prepare=against("normal", players=3))
    start_game(page)
    button(open_menu(page), "Add a player on this device").click()
    page.get_by_label("Their name").fill("Bo")
    button(dialog(page), "Ask for a seat").click()
    expect(dialog(page)).to_contain_text("1 person asks for a seat")
    button(dialog(page), "Pause the game").click()
    button(page, "Give a seat").click()
    dialog(page).get_by_role("button", name="'s seat").first.click()
    button(page, "Resume").click()
    expect(page.locator(".strip:visible")).to_contain_text("You play from the next")
