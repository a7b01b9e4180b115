"""A shared phone's secrets stay covered until it is certain who holds it."""

import re

from playwright.sync_api import expect

from tests.browser.checks import button
from tests.browser.shell.steps import NAMES, hold_seats, record, until
from tests.server.harness import ok

OWN_DICE = ".ld-hand .ld-die:not(.hidden)"
WATCH_FOR_DICE = f"""new MutationObserver(() => {{
  if (document.querySelector("{OWN_DICE}")) window.diceShown = true;
}}).observe(document, {{ childList: true, subtree: true, attributes: true }})"""


def test_no_dice_show_while_sockets_answer_one_by_one_or_after_a_player_leaves(visit, server):
    players = ann, bo, bai = server.seat_record(record("0 bid 1x1", names=NAMES))
    sockets, withheld = [], []

    def answer_only_the_first(near):
        far = near.connect_to_server()
        sockets.append(near)
        if 1 < len(sockets) <= 3:
            far.on_message(lambda text: withheld.append((near, text)))
            sockets[-1] = far, near

    def prepare(page):
        hold_seats(page, players)
        page.add_init_script(WATCH_FOR_DICE)
        page.route_web_socket(re.compile("/live$"), answer_only_the_first)

    page = visit(f"/t/{ann.table}", prepare=prepare)
    until(page, lambda: len({near for near, _ in withheld}) == 2)
    page.wait_for_timeout(600)
    for far, near in sockets[1:]:
        far.on_message(lambda text, near=near: near.send(text))
    for near, text in withheld:
        near.send(text)
    cover = page.locator(".cover-bar")
    expect(cover).to_contain_text("Pass to Bo")

    for leaver in (bai, bo):
        ok(ann.post("/pause"))
        ok(leaver.request("DELETE", f"/seats/{leaver.seat}"))
    expect(cover).to_contain_text("Pass to Ann")
    assert not page.evaluate("window.diceShown")
    page.reload()
    expect(cover).to_contain_text("Pass to Ann")
    assert not page.evaluate("window.diceShown")

    button(cover, "That's me").click()
    expect(page.locator(OWN_DICE)).to_have_count(2)
    expect(cover).to_have_count(0)
