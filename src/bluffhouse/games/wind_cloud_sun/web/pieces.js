/** Cards and tokens as they lie on the table. All are decoration: label what holds them. */
import { Avatar, Icon, classes, html } from "../../../web/kit/index.js";
import { ART } from "./art.js";
import { listed, marketName, term, titleOf, words } from "./words.js";

/** @import { Market, Props } from "./view.js" */

export const PLANTS = /** @type {const} */ (["corn", "sugar", "dye"]);
export const WEATHER = ["sun", "wind", "cloud"];

/** @param {{name: string}} props */
export const Piece = ({ name }) =>
  html`<svg class="wcs-piece" viewBox="0 0 48 48" aria-hidden="true" data-piece=${name}>
    ${ART[name]}
  </svg>`;

/**
 * A weather card, with the plant printed in its corner. Without `name` it is an empty place.
 * @param {{name?: string | null, down?: boolean}} props
 */
export const Card = ({ name, down }) =>
  html`<span class=${classes("wcs-card", name ? `wcs-${name}` : down ? "wcs-down" : "wcs-empty")}>
    ${name && [html`<${Piece} name=${name} />`, html`<${Piece} name=${PLANTS[WEATHER.indexOf(name)]} />`]}
  </span>`;

/** @param {{name?: string | null}} props a special card; without `name`, face down */
export const Special = ({ name }) =>
  html`<span class=${classes("wcs-special", !name && "wcs-down")}>
    <${Piece} name=${name ?? "secret"} />
  </span>`;

/** @param {{text: string}} props names a button that is a picture, whose parts are `aria-hidden` */
export const Spoken = ({ text }) => html`<span class="sr-only">${text}</span>`;

/** @param {{count: number}} props */
export const Gain = ({ count }) =>
  html`<span class="wcs-gain">
    <span aria-hidden="true">+${count}</span><${Piece} name="coin" />
    <span class="sr-only">${words("pays", { coins: count })}</span>
  </span>`;

/** @param {{table: Props, seat: number}} props */
export const Face = ({ table, seat }) =>
  html`<span class="wcs-face" aria-hidden="true">
    ${
      table.players[seat]
        ? html`<${Avatar} seat=${seat} name=${table.names[seat]} player=${table.players[seat]} />`
        : html`<span class="avatar seat-${seat}"><${Piece} name="npc" /></span>`
    }
  </span>`;

/** @param {{table: Props, seat: number}} props */
export const Who = ({ table, seat }) =>
  html`<span class="wcs-who">
    <${Face} table=${table} seat=${seat} /><span class="name">${table.names[seat]}</span>
  </span>`;

/**
 * A market card, as a stall. Without `market` it is face down.
 * @param {{market: Market | null, bought?: string[]}} props
 */
export function Stall({ market, bought = [] }) {
  if (!market) {
    return html`<span class="wcs-stall wcs-down" aria-hidden="true"
      ><${Piece} name="secret"
    /></span>`;
  }
  const twoDigits = PLANTS.some((plant) => market[plant] > 9);
  return html`<span
    class=${classes("wcs-stall", market.bazaar && "wcs-bazaar", twoDigits && "wcs-two-digits")}
    aria-hidden="true"
  >
    ${market.bazaar && html`<span class="wcs-sign"><${Piece} name=${market.bazaar} />${market.token_price}</span>`}
    <span class="wcs-stall-name name">${marketName(market.title)}</span>
    ${PLANTS.map(
      (plant) =>
        html`<span class=${classes("wcs-price", !market[plant] && "wcs-worthless")}>
          <${Piece} name=${plant} /><b>${market[plant]}</b>
          ${bought.includes(plant) && html`<span class="wcs-bought"><${Icon} name="check" /></span>`}
        </span>`,
    )}
  </span>`;
}

/** @param {Market} market */
export const marketInWords = (market) =>
  listed([
    marketName(market.title),
    ...PLANTS.map((plant) => `${term(plant)} ${market[plant]}`),
    market.bazaar && words("also-buys", { token: market.bazaar, price: market.token_price }),
  ]);

/**
 * A piece, a name and what there is to say about it.
 * @param {{art: unknown, title?: string, children?: unknown}} props
 */
export const Entry = ({ art, title, children }) =>
  html`<div class="wcs-entry">
    ${art}
    <p>${title && html`<b>${title}</b>`}${children}</p>
  </div>`;

/** What beats what, and what each card grows. */
export const Wheel = () =>
  html`<div class="wcs-wheel" role="img" aria-label=${words("wheel")}>
    <svg class="wcs-arrows" viewBox="0 0 200 170" aria-hidden="true">
      <path
        d="M132 30q28 12 36 46m-9-7l9 7 5-10M132 142q-32 14-64 0m5 10l-5-10 11-3M32 76q8-34 36-46m-11-2l11 2-6 10"
      />
    </svg>
    <span class="wcs-wheel-word">${words("beats")}</span>
    ${WEATHER.map((name) => html`<span class="wcs-wheel-card"><${Card} name=${name} />${titleOf(name)}</span>`)}
  </div>`;

const CLOVERS_IN_A_ROW = 9;

/** @param {{points: number[], held?: number}} props `points` are for 1, 2, … clovers; `held` is marked */
export function CloverTable({ points, held = 0 }) {
  const marked = Math.min(held, points.length);
  const cells = points.map((score, i) => ({ count: i + 1, score }));
  const halves = [cells.slice(0, CLOVERS_IN_A_ROW), cells.slice(CLOVERS_IN_A_ROW)];
  /** @type {(piece: string, item: string, half: typeof cells, text: (cell: typeof cells[0]) => unknown) => unknown} */
  const row = (piece, item, half, text) =>
    html`<tr>
      <th scope="row"><${Piece} name=${piece} /><${Spoken} text=${words(`item.${item}`)} /></th>
      ${half.map((cell) => html`<td aria-current=${cell.count === marked}>${text(cell)}</td>`)}
    </tr>`;
  return html`<table class="wcs-clover-table">
    <caption class="sr-only">
      ${words("clover-table")}
    </caption>
    ${halves
      .filter((half) => half.length)
      .map((half) => [
        row("clover", "clovers", half, ({ count }) =>
          count < points.length ? count : `${count}+`,
        ),
        row("score", "total", half, ({ score }) => score),
      ])}
  </table>`;
}
