"""Whatever a decision needs is on the screen and uncovered, at every size."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bluffhouse import Match
from bluffhouse.games.wind_cloud_sun.engine.markets import MARKETS
from tests.browser.checks import assert_fits
from tests.contract.tables import positions
from tests.games.wind_cloud_sun.positions import MARKET
from tests.games.wind_cloud_sun.web.steps import LONG_NAMES, tray

SIZES = [(320, 568), (568, 320), (640, 360), (667, 375), (1280, 720), (1920, 1080)]
DEAR = {name: card | {"corn": 20, "dye": 12} for name, card in MARKETS.items()}
TABLES = {
    "four": (4, {}, "en"),
    "three": (3, {"hidden_markets": True, "rounds": 12, "bank": 1000, "markets": DEAR}, "zh-TW"),
}
NEEDED = """.wcs-round, .wcs-plate, .wcs-price, .wcs-heap, .wcs-main .wcs-card, .wcs-outcome,
  .wcs-primer .wcs-card, .wcs-tray button, .wcs-tray h2, .wcs-note, .wcs-always, [data-tip]"""
HIDDEN = """(needed) => [...document.querySelectorAll(needed)].flatMap((part) => {
  const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
  const owner = part.closest(".wcs-seat, .wcs-duel, .wcs-tray, .wcs-board > *");
  const seen = [top + 3, bottom - 3].every((y) =>
    owner.contains(document.elementFromPoint(left + width / 2, y)));
  const inside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  return seen && inside && height > 9 ? [] : [`${part.className} ${part.textContent}`];
})"""
MEASURED = """() => new Promise((done) => {
  const frames = (left) => left ? requestAnimationFrame(() => frames(left - 1)) : done();
  frames(4);
})"""


def fullest_decisions(players, options):
    """For each kind of decision, the seat and the record where it has most to show."""
    fullest = {}
    for seed in range(6):
        match = Match(MARKET, players, options, seed, LONG_NAMES[:players])
        for _ in positions(match, "random", seed):
            view = match.view(match.to_move[0]) if match.to_move else None
            if view is None or len(view.legal) < 2:
                continue
            kind = view.phase.replace("balance", "harvest")
            kind = "first-weather" if kind == "weather" and view.round == 1 else kind
            if view.phase == "answer" and view.seat in (view.seller, view.farmer):
                continue  # it might play itself
            kind = "for-npc" if view.acting == players else kind
            clovers = {clover.special for clover in view.seats[view.acting or 0].clovers}
            size = len(view.legal) + 9 * len(clovers) * (view.phase == "clover")
            if size > fullest.get(kind, (0,))[0]:
                fullest[kind] = size, view.seat, match.record()
    return {kind: found[1:] for kind, found in fullest.items()}


@pytest.mark.parametrize("table", TABLES)
def test_every_decision_is_in_view_under_a_tip(visit, server, table):
    players, options, lang = TABLES[table]
    decisions = fullest_decisions(players, options)
    assert len(decisions) == 9 + (players == 3)
    page, faults = visit(lang=lang), []
    for kind, (seat, record) in decisions.items():
        page.goto(server.seat_record(record, guided=True)[seat].link)
        expect(tray(page).locator(".wcs-commit").first).to_be_visible()
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(MEASURED)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"wcs-{table}-{kind}-{width}.png")
            faults += [f"{kind} {width}×{height}: {it}" for it in page.evaluate(HIDDEN, NEEDED)]
            assert_fits(page)
    assert not faults, "\n".join(faults)
