/** The pictures in the rules. */
import { Icon, html } from "../../../web/kit/index.js";
import { Card, CloverTable, Piece, Special, Stall, Wheel, marketInWords } from "./pieces.js";
import { titleOf, words } from "./words.js";

/** @import { Figures } from "../../../web/game.js" */

/** The rules are also read away from a table, where there is no view to take these from. */
const CLOVER_SCORES = [0, 1, 3, 6, 10, 15, 21, 28, 35];

/** @param {string[]} names */
const pieces = (...names) => names.map((name) => html`<${Piece} name=${name} />`);

/** @param {string[]} names */
const cards = (...names) => names.map((name) => html`<${Card} name=${name} />`);

/** @param {unknown[]} stages each leads to the next; the paragraph says the same in words */
const story =
  (...stages) =>
  () =>
    html`<div class="wcs-story" aria-hidden="true">
      ${stages.map((stage, i) => [i > 0 && html`<${Icon} name="next" />`, html`<span>${stage}</span>`])}
    </div>`;

/** @param {string | null} name */
const special = (name) => html`<${Special} name=${name} />`;

const stall = html`<${Stall} market=${{ name: "corn-sugar", corn: 2, sugar: 1, dye: 0 }} />`;

/** @type {Figures} */
export default {
  "weather.beats": Wheel,
  "harvest.win": story(cards("sun", "wind"), pieces("corn")),
  "harvest.tie": story(
    cards("cloud", "cloud"),
    pieces("triangle", "triangle", "triangle"),
    pieces("coin"),
  ),
  "harvest.lose": story(cards("wind", "sun"), pieces("x", "x"), [pieces("clover"), special(null)]),
  "markets.cards": ({ options }) =>
    html`<ul class="wcs-deck-list">
      ${Object.entries(options.markets).map(([name, prices], i) => {
        const market = { ...prices, name };
        return html`<li class="seat-${i % 6}">
          <${Stall} market=${market} /><span class="sr-only">${marketInWords(market)}</span>
        </li>`;
      })}
    </ul>`,
  "selling.home": story(pieces("corn"), stall, pieces("coin", "coin")),
  "clovers.use": ({ options }) =>
    html`<ul class="wcs-special-list">
      ${Object.entries(options.specials).map(
        ([name, count]) =>
          html`<li>${special(name)}${words("heap", { kind: titleOf(name), count })}</li>`,
      )}
    </ul>`,
  "farmer.stash": story(["tax", "port", "big"].map(special), [pieces("farmer"), special(null)]),
  "end.score": () => html`<${CloverTable} scores=${CLOVER_SCORES} />`,
  "npc.tokens": story(pieces("npc", "x"), pieces("clover")),
};
