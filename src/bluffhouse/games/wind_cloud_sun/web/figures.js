/** The pictures in the rules. */
import { Icon, html } from "../../../web/kit/index.js";
import { titleFor } from "./card-title.js";
import {
  Card,
  CloverTable,
  Gain,
  PLANTS,
  Piece,
  Special,
  Stall,
  Wheel,
  marketInWords,
} from "./pieces.js";
import { marketName, titleOf, words } from "./words.js";

/** @import { Figures } from "../../../web/game.js" */
/** @import { Market } from "./view.js" */

/** @type {import("../../../web/game.js").CardTitle} */
export function cardTitle(name, card) {
  return marketName(titleFor(name, card) ?? name);
}

/** @param {string[]} names */
const pieces = (...names) => names.map((name) => html`<${Piece} name=${name} />`);

/** @param {string[]} names */
const cards = (...names) => names.map((name) => html`<${Card} name=${name} />`);

/** @param {unknown[]} stages each leads to the next; the paragraph says the same in words */
const sequence =
  (...stages) =>
  () =>
    html`<div class="wcs-sequence" aria-hidden="true">
      ${stages.map((stage, i) => [i > 0 && html`<${Icon} name="next" />`, html`<span>${stage}</span>`])}
    </div>`;

/** @param {string | null} name */
const special = (name) => html`<${Special} name=${name} />`;

const MOST_COINS = 3;

/** @param {Market[]} deck the first card that buys anything buys its dearest plant */
function homeSale(deck) {
  const market = deck.find((card) => PLANTS.some((plant) => card[plant]));
  if (!market) return null;
  const [plant] = [...PLANTS].sort((a, b) => market[b] - market[a]);
  const price = market[plant];
  const coins =
    price > MOST_COINS ? html`<${Gain} count=${price} />` : pieces(...Array(price).fill("coin"));
  return sequence(pieces(plant), html`<${Stall} market=${market} />`, coins)();
}

/** @type {Figures} */
export default {
  "weather.beats": Wheel,
  "harvest.win": sequence(cards("sun", "wind"), pieces("corn")),
  "harvest.tie": sequence(
    cards("cloud", "cloud"),
    pieces("triangle", "triangle", "triangle"),
    pieces("coin"),
  ),
  "harvest.lose": ({ facts }) =>
    sequence(cards("wind", "sun"), pieces("x", "x"), [
      pieces("clover"),
      facts.special_cards > 0 && special(null),
    ])(),
  "markets.cards": ({ facts }) =>
    html`<ul class="wcs-deck-list">
      ${facts.market_cards.map(
        (/** @type {Market} */ market, /** @type {number} */ i) =>
          html`<li class="seat-${i % 6}">
            <${Stall} market=${market} /><span class="sr-only">${marketInWords(market)}</span>
          </li>`,
      )}
    </ul>`,
  "selling.home": ({ facts }) => homeSale(facts.market_cards),
  "clovers.use": ({ options }) =>
    html`<ul class="wcs-special-list">
      ${Object.entries(options.specials)
        .filter(([, count]) => count)
        .map(
          ([name, count]) =>
            html`<li>${special(name)}${words("heap", { kind: titleOf(name), count })}</li>`,
        )}
    </ul>`,
  "farmer.stash": ({ options }) => {
    const kinds = Object.keys(options.specials).filter((name) => options.specials[name]);
    return sequence(kinds.slice(0, 3).map(special), [pieces("farmer"), special(null)])();
  },
  "end.score": ({ options }) => html`<${CloverTable} points=${options.clover_points} />`,
  "npc.tokens": sequence(pieces("npc", "x"), pieces("clover")),
};
