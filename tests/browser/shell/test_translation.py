"""With the browser's translation on, text goes on changing, and goes on being translated."""

import re

from playwright.sync_api import expect

from tests.browser.checks import LAPTOP, status
from tests.browser.shell.steps import record
from tests.server.harness import ok

# As Chrome's translator does, it swaps each text node for two `font` elements, now and whenever
# more text appears. Its language is English in capitals.
TRANSLATE = """() => {
  const originals = new Map();
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      if (!node.data.trim() || node.parentElement.closest("font, script, svg")) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).textContent = node.data.toUpperCase();
      node.parentNode.insertBefore(font, node);
      node.remove();
      originals.set(font, node);
    }
  }
  const observer = new MutationObserver(translate);
  observer.observe(document.body, { subtree: true, childList: true });
  translate();
  window.showOriginal = () => {
    observer.disconnect();
    for (const [font, node] of originals) font.replaceWith(node);
  };
}"""
# Text that comes, goes, moves and changes among its neighbours.
DRAW_LINE = """async (parts) => {
  const [{ html, useStore }, { Store }, { render }] = await Promise.all(
    ["kit/index.js", "kit/store.js", "vendor/preact.js"].map((it) => bluffhouse.load(`web/${it}`)));
  if (window.line) return line.set(parts);
  window.line = new Store(parts);
  const Line = () => html`<p id="line">
    ${useStore(line).map((part) => (part?.b ? html`<b>${part.b}</b>` : part))}
  </p>`;
  const box = document.querySelector("main").appendChild(document.createElement("div"));
  render(html`<${Line} />`, box);
}"""


def test_a_translated_table_shows_each_new_bid(visit, server):
    ann, bo = server.seat_record(record("0 bid 1x2", cups=["1234", "3455"]))
    translated, plain = visit(bo.link, size=LAPTOP), visit(bo.link, size=LAPTOP)
    expect(translated.locator(".bar.mine")).to_be_visible()
    translated.evaluate(TRANSLATE)
    expect(status(translated)).to_have_text(re.compile("^[^a-z]+$"))

    for player, move in (bo, "bid 2x4"), (ann, "bid 7x4"):
        ok(player.move(move))
        expect(plain.locator(".log li").last).to_contain_text(f"bids {move[4]}")
        for part in (".board", ".status", ".log"):
            words = plain.locator(part).text_content()
            expect(translated.locator(part)).to_have_text(words, ignore_case=True)
        expect(translated.locator(".log")).to_have_text(re.compile("^[^a-z]+$"))

    translated.evaluate("showOriginal()")
    expect(translated.locator(".board")).to_have_text(plain.locator(".board").text_content())


def test_translated_text_can_come_go_and_change_among_its_neighbours(visit):
    page = visit()
    expect(page.locator(".home")).to_be_visible()
    page.evaluate(DRAW_LINE, [None, "a", {"b": "b"}, "c"])
    page.evaluate(TRANSLATE)
    for parts, words in [
        (["x", "a", {"b": "b"}, "c"], "XABC"),
        (["x", None, {"b": "y"}, "c"], "XYC"),
        (["", "a", "z", {"b": "c"}, "d"], "AZCD"),
        (["p", "q"], "PQ"),
        ([], ""),
    ]:
        page.evaluate(DRAW_LINE, parts)
        expect(page.locator("#line")).to_have_text(words)
