/** One seat: its player and purse, its market stall, and the crate that holds its goods. */
import { classes, html, t } from "../../../web/kit/index.js";
import { explainGoods, explainMarket, explainSeat, heapInWords } from "./explanations.js";
import { Face, Piece, Spoken, Stall, marketInWords } from "./pieces.js";
import { hasPlaced } from "./seating.js";
import { listed, words } from "./words.js";

/** @import { Heap } from "./explanations.js" */
/** @import { Props, Seat } from "./view.js" */
/** @typedef {{table: Props, seat: number}} At */

/** @param {Seat} held its goods and clovers, like with like */
function heapsOf({ plants, triangles, xs, clovers }) {
  const things = [
    ...[...plants, ...Array(triangles).fill("triangle"), ...Array(xs).fill("x")].map((name) => ({
      name,
    })),
    ...clovers.map(({ special, ready }) => ({ name: "clover", special, ready })),
  ];
  /** @type {Map<string, Heap>} */
  const heaps = new Map();
  for (const thing of things) {
    const key = Object.values(thing).join();
    heaps.set(key, { ...thing, count: (heaps.get(key)?.count ?? 0) + 1 });
  }
  return heaps;
}

/** @param {At} props */
function Plate({ table, seat }) {
  const { view, names, players } = table;
  const { coins, opening_coins: opening } = view.seats[seat];
  const score = view.standings[seat]?.total;
  const player = players[seat];
  const label = listed([
    names[seat],
    seat === table.seat && words("you"),
    player?.bot ? t("web.seat.bot") : player?.online === false && t("web.seat.away"),
    seat === view.farmer && words("farmer"),
    words("coins", { coins }),
    player && words("score", { score }),
    hasPlaced(table, seat) && words("placed"),
  ]);
  return html`<button
    type="button"
    class="wcs-plate"
    data-seat=${seat}
    onClick=${() => explainSeat(table, seat)}
  >
    <span class="wcs-head">
      <${Face} table=${table} seat=${seat} />
      ${seat === view.farmer && html`<span class="wcs-hat"><${Piece} name="farmer" /></span>`}
    </span>
    <span class="name" aria-hidden="true">${names[seat]}</span>
    <span class="wcs-purse" aria-hidden="true">
      <span class="wcs-count" data-spot="purse-${seat}">
        <${Piece} name="coin" /><b key=${coins}>${coins}</b>
        ${coins > opening && coins < 100 && html`<small class="wcs-earned">+${coins - opening}</small>`}
      </span>
      ${player && html`<span class="wcs-count wcs-score"><${Piece} name="score" />${score}</span>`}
    </span>
    <${Spoken} text=${label} />
  </button>`;
}

/** @param {At} props */
function Market({ table, seat }) {
  const { market, bought } = table.view.seats[seat];
  const label = listed([
    words("market-of", { seat }, table.names),
    market ? marketInWords(market) : words("face-down"),
    bought.length > 0 && words("bought", { plants: [...new Set(bought)] }),
  ]);
  return html`<button
    type="button"
    class="wcs-market"
    data-spot="market-${seat}"
    onClick=${() => explainMarket(table, seat)}
  >
    <${Stall} market=${market} bought=${bought} /><${Spoken} text=${label} />
  </button>`;
}

/** @param {At} props */
function Crate({ table, seat }) {
  const heaps = heapsOf(table.view.seats[seat]);
  const held = heaps.size ? [...heaps.values()].map(heapInWords) : [words("nothing")];

  // A token is too small to be a button, so the crate is one, and tells of the tapped token first.
  const tell = (/** @type {Event} */ { target }) => {
    const key =
      target instanceof Element && target.closest("[data-heap]")?.getAttribute("data-heap");
    const tapped = heaps.get(key || "");
    explainGoods(table, seat, [...new Set([...(tapped ? [tapped] : []), ...heaps.values()])]);
  };

  return html`<button
    type="button"
    class=${classes("wcs-crate", heaps.size > 3 && "wcs-full")}
    data-spot="crate-${seat}"
    onClick=${tell}
  >
    ${[...heaps].map(
      ([key, { name, count, special, ready }]) =>
        html`<span
          key=${key}
          data-heap=${key}
          aria-hidden="true"
          class=${classes("wcs-heap", ready === false && "wcs-new")}
        >
          <${Piece} name=${name} />
          ${special && html`<span class="wcs-under"><${Piece} name=${special} /></span>`}
          ${count > 1 && html`<b key=${count}>${count}</b>`}
        </span>`,
    )}
    <${Spoken} text=${listed([words("goods-of", { seat }, table.names), ...held])} />
  </button>`;
}

/** @param {At & {near?: boolean}} props */
export function SeatMat({ table, seat, near }) {
  const { acting, to_move: toMove } = table.view;
  const active = acting === null ? toMove.includes(seat) : acting === seat;
  return html`<div
    class=${classes("wcs-seat", `seat-${seat}`, near && "wcs-near", active && "wcs-active")}
    role="group"
    aria-label=${table.names[seat]}
  >
    <${Plate} table=${table} seat=${seat} />
    <${Market} table=${table} seat=${seat} />
    <${Crate} table=${table} seat=${seat} />
  </div>`;
}
