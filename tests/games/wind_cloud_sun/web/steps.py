"""Positions of Wind Cloud Sun to sit down at, and the parts of its board.

All come from one story. Ann is the first farmer. In round 1 she loses every duel, which brings her
an X and a clover with the special that she stashed. In round 2 she wins corn, sugar and dye. Each
rival wins one duel among the three of them in each round, and sells at home what pays most.
"""

import re

from playwright.sync_api import expect

from bluffhouse.core.playthrough import Playthrough
from tests.browser.acting import caught_up
from tests.server.harness import WEATHER, hasty, ok

NAMES = ["Ann", "Bo", "小白", "Dee"]
LONG_NAMES = [
    "Wolfgang Amadeus",
    "歐陽司馬諸葛上官大小姐",
    "Bartholomew-Fitz",
    "<b>Maximiliana</b>",
]
SPECIALS = ["port", "big", "tax", "black", "free"]
LAYOUTS = {
    1: ["sun wind cloud", "sun wind cloud", "wind sun cloud", "wind cloud sun"],
    2: ["cloud sun wind", "wind cloud sun", "cloud wind sun", "cloud sun wind"],
}
FIRST_MARKETS = ["corn-sugar", "sugar-dye", "dye-corn", "flat"]
RIVALS_SECOND_MARKETS = ["sugar-corn", "corn-dye", "triangle-bazaar"]

# A toast is gone in seconds, which a slow machine may miss.
KEEP_TOASTS = """window.toasts = new Set();
new MutationObserver(() => {
  for (const toast of document.querySelectorAll(".toast")) toasts.add(toast.textContent);
}).observe(document, { childList: true, subtree: true });"""


def position(
    phase, number, *wanted, acting=0, names=NAMES, special="tax", home="dye-sugar", **options
):
    """The story's record, up to `acting`'s decision in this phase of the round with this number.

    `wanted` are steps to take wherever they are legal; otherwise Ann passes. `home` is her market
    in round 2, where by default corn fetches 0, sugar 1 and dye 2.
    """
    game = Playthrough(WEATHER, options=options, names=names)
    deck = SPECIALS * 5
    deck.remove(special)
    game.apply_step("start 0")
    game.apply_step(f"deck {special} {' '.join(deck)}")
    markets = {1: FIRST_MARKETS, 2: [home, *RIVALS_SECOND_MARKETS]}
    while (game.state.phase, game.state.round, game.state.acting or 0) != (phase, number, acting):
        game.apply_step(_next_step(game, wanted, markets[game.state.round]))
    return game.record()


def _next_step(game, wanted, markets):
    state = game.state
    if state.phase == "markets":
        return f"market {state.to_draw[0]} {markets[state.to_draw[0]]}"
    if state.phase == "npc":
        return f"npc {LAYOUTS[state.round][3]}"
    seat = game.to_move[0]
    legal = [str(move) for move in game.legal(seat)]
    if step := next((step for step in wanted if step in [f"{seat} {m}" for m in legal]), None):
        return step
    if state.phase == "weather":
        return f"{seat} weather {LAYOUTS[state.round][seat]}"
    if state.phase == "stash":
        return f"{seat} stash {' '.join(state.deck[:3])}"
    if state.phase == "harvest":
        return f"{seat} draw stash 0"
    if state.phase == "sell" and state.acting:
        return f"{seat} {max(game.legal(seat), key=game.view(seat).pays)}"
    return f"{seat} {hasty(legal)}"


def sit(visit, server, record, script="", setup=None, **how):
    """Ann's page at this position, then each seat's player. `script` runs before it loads."""
    people = server.seat_record(record, **setup or {})
    page = visit(people[0].link, prepare=lambda p: p.add_init_script(KEEP_TOASTS + script), **how)
    expect(tray(page)).to_be_visible()
    return page, *people


def expect_toast(page, text):
    page.wait_for_function("text => toasts.has(text)", arg=text)


def play_weather(people, number):
    for person in people:
        ok(person.move(f"weather {LAYOUTS[number][person.seat]}"))


def play_up_to(page, person, others):
    """The others pass where they can until it is this person's move, and the page shows it."""
    while person.seat not in (waiting := person.get()["waiting"]):
        mover = next(other for other in others if other.seat in waiting)
        ok(mover.move(hasty(mover.get()["legal"])))
    caught_up(page, person)


def holdings(person, seat=0):
    return person.get()["view"]["seats"][seat]


def tray(page):
    return page.locator(".wcs-tray")


def tile(page, name):
    """The button in the tray whose name matches this pattern."""
    return tray(page).get_by_role("button", name=re.compile(name))


def picked(page):
    return tray(page).get_by_role("button", pressed=True)


def main_button(page):
    return tray(page).locator(".primary")


def commit(page, control):
    """Make a move. It is a click, since two taps with no time between them are a double tap."""
    turn = page.locator(".board").get_attribute("data-turn")
    control.click()
    expect(page.locator(".board")).not_to_have_attribute("data-turn", turn)


def expect_coins(page, seat, coins):
    expect(page.locator(f'[data-spot="purse-{seat}"] b')).to_have_text(str(coins))


def overflow(page):
    """How many pixels of the table are out of sight."""
    return page.locator(".board").evaluate("board => board.scrollHeight - board.clientHeight")
