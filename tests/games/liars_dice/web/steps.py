"""Positions of Liar's Dice to sit down at, and the parts of its board."""

from playwright.sync_api import expect

from bluffhouse import Match
from tests.browser.acting import press

NAMES = ["Ann", "Bo", "小白", "Dee"]
CUPS = ["1244*", "12335", "2455*", "1134*"]  # seven dice count as fours, and three are stars


def position(*moves, cups=CUPS, names=NAMES, opener=3, **options):
    """The record of a first round, dealt these cups."""
    record = Match("liars-dice", options=options, names=names[: len(cups)]).record()
    rolls = [f"roll {seat} {cup}" for seat, cup in enumerate(cups)]
    return record | {"steps": [f"start {opener}", *rolls, *moves]}


def moves_of(player):
    """This round's bids, as the server has them."""
    bids = player.get()["view"]["bids"]
    return [(seat, bid["count"], bid["face"]) for seat, bid in bids]


def submit(page, control):
    """Press the button that makes a move, and wait for the next position."""
    turn = page.locator(".board").get_attribute("data-turn")
    press(page, control)
    expect(page.locator(".board")).not_to_have_attribute("data-turn", turn)


def face(page, number):
    return page.locator(".ld-face").nth(number - 1)


def confirm(page):
    return page.locator(".ld-confirm")


def hand(page):
    return page.locator(".ld-hand").get_by_role("button")


def faces_in_hand(page):
    return hand(page).evaluate_all("dice => dice.map((die) => die.ariaLabel)")


def seat(page, number):
    return page.locator(f'.board [data-seat="{number}"]')


def track(page):
    return page.get_by_role("toolbar", name="The bid track")


def verdict(page):
    return page.locator(".ld-verdict")


def next_round(page):
    """Put the showdown away, unless its time has already run out."""
    page.locator(".ld-again.primary").evaluate_all("shown => shown[0]?.click()")
    expect(verdict(page)).to_be_hidden()


def toast(page):
    return page.locator(".toast").last


def overflow(page):
    """How many pixels of the table are out of sight."""
    return page.locator(".ld").evaluate("table => table.scrollHeight - table.clientHeight")
