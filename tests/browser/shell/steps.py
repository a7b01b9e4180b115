"""Positions and taps that the shell's tests share. They use Liar's Dice, the shorter game."""

import json
import re

from playwright.sync_api import expect

from tests.browser.checks import LAN_NAME, button, dialog
from tests.server.harness import DICE, Player

NAMES = ["Ann", "Bo", "小白"]
CUPS = ["12", "34", "5*"]


def record(*moves, names=NAMES[:2], cups=CUPS, **options):
    """A game that seat 0 opened, after these moves."""
    rolls = [f"roll {seat} {cups[seat]}" for seat in range(len(names))]
    return {
        "format": 1,
        "game": DICE,
        "players": names,
        "options": {"dice": len(cups[0]), **options},
        "steps": ["start 0", *rolls, *moves],
    }


def on_lan(link):
    return link.replace("127.0.0.1", LAN_NAME)


def shared_link(player):
    return f"{player.server.url}/t/{player.table}"


def table_of(page, server):
    expect(page.locator(".seat-list")).to_be_visible()
    return Player(server, page.url.rpartition("/")[2]).get()["table"]


def hold_seats(page, players):
    """Give a page that has not loaded yet these players' tokens."""
    held = json.dumps([{"table": players[0].table, "tokens": [one.token for one in players]}])
    page.add_init_script(f"if (location.host) localStorage['bluffhouse.tables'] ??= '{held}'")


def challenge(page):
    return page.locator(".board").get_by_role("button", name=re.compile(r"^Challenge"))


def toast(page):
    return page.locator(".toast:visible")


def unfold(scope, title):
    scope.locator("summary", has_text=title).click()


def open_menu(page):
    button(page, "Table menu").click()
    return dialog(page)


def close_dialog(page):
    open_before = page.locator("dialog[open]").count()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(open_before - 1)


def choose_file(page, label, name, content):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def until(page, condition):
    """Wait for something outside the page, while Playwright goes on serving its routes."""
    for _ in range(1200):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("waited in vain")
