/** Cards that flip and pieces that travel. The table is already up to date underneath. */
import { animate, html, motionTime, sound, useLayoutEffect, useRef } from "../../kit/index.js";
import { Piece, Special } from "./pieces.js";
import { EVENT, words } from "./words.js";

/** @import { GameEvent } from "../../game.js" */
/** @import { Props } from "./view.js" */
/** @typedef {[piece: string, from: string, to: string]} Trip */

const FLIP = 420;
const FLIPS_END = 900;
const MOST_COINS = 8;
/** More events than this at once are a catching-up, not a move. */
const MOST_EVENTS = 60;

/** @param {GameEvent} event */
const kindOf = (event) => event.key.slice(EVENT.length);

/** @type {(count: number, from: string, to: string) => Trip[]} */
const coins = (count, from, to) => Array(Math.min(count, MOST_COINS)).fill(["coin", from, to]);

/** @type {(event: GameEvent) => Trip[]} */
function tripsOf(event) {
  const { args } = event;
  const [purse, crate, market] = ["purse", "crate", "market"].map((spot) => `${spot}-${args.seat}`);
  /** @type {(goods: string[]) => Trip[]} */
  const sold = (goods) => [
    ...goods.map((good) => /** @type {Trip} */ ([good, crate, market])),
    ...coins(args.coins, "bank", purse),
  ];
  const spent = /** @type {Trip} */ ([args.special, crate, "pile"]);
  switch (kindOf(event)) {
    case "x":
      return [["x", "pile", crate]];
    case "clover":
      return [["secret", "stash", crate]];
    case "stash":
      return [["secret", purse, "stash"]];
    case "trade-triangles":
      return sold([]);
    case "sell":
      return sold(args.goods);
    case "offer":
      return [[args.plant, crate, `market-${args.host}`]];
    case "refuse":
      return [[args.plant, `market-${args.host}`, crate]];
    case "accept":
      return [...sold([]), ...coins(1, purse, `purse-${args.host}`)];
    case "use":
    case "use-basic":
    case "use-sell":
    case "use-free":
      return [spent, ...sold([])];
    case "use-tax":
      return [
        spent,
        ...args.payers.flatMap((/** @type {number} */ payer) => coins(1, `purse-${payer}`, purse)),
      ];
    case "wage":
      return coins(args.coins, `purse-${args.npc}`, purse);
    case "npc-returns":
      return coins(args.coins, purse, "bank");
    default:
      return [];
  }
}

/** @type {(table: Props) => Trip[]} */
const harvest = ({ view }) =>
  (view.revealed ? view.duels : view.last_duels).flatMap(({ seats, gains }) =>
    seats
      .map(
        (seat, side) =>
          /** @type {Trip} */ ([gains?.[side], `duel-${seats.join("-")}`, `crate-${seat}`]),
      )
      .filter(([gain]) => gain !== "x"),
  );

/** @type {(card: Element | null, delay: number) => void} */
function flip(card, delay) {
  const timing = /** @type {const} */ ({ delay, fill: "backwards", easing: "linear" });
  animate(card, { scale: ["1 1", "0 1.15", "1 1"] }, FLIP, timing);
  animate(card, { opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, FLIP, {
    ...timing,
    pseudoElement: "::after",
  });
}

/** @type {(board: Element, piece: Element, trip: Trip, delay: number) => void} */
function fly(board, piece, [, ...spots], delay) {
  const origin = board.getBoundingClientRect();
  const [from, to] = spots.map((spot) => {
    const box = (board.querySelector(`[data-spot="${spot}"]`) ?? board).getBoundingClientRect();
    return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
  });
  const path = { translate: [from, to], scale: [0.7, 1.35, 0.8], opacity: [0, 1, 1, 1, 1, 0] };
  animate(piece, path, 700, { delay, easing: "ease-in-out" });
}

/**
 * A layer over the board, which no tap lands on. Each update gets a group of its own, so that
 * pieces finish their trips while play goes on.
 * @param {{table: Props}} props
 */
export function Motion({ table }) {
  const { fresh } = table;
  const layer = useRef(/** @type {HTMLElement | null} */ (null));
  const groups = useRef(/** @type {{id: number, fresh: GameEvent[], trips: Trip[]}[]} */ ([]));
  const events = fresh.length > MOST_EVENTS ? [] : fresh;
  const kinds = events.map(kindOf);
  const reveal = kinds.some((kind) => kind.startsWith("duel-"));

  const latest = groups.current.at(-1);
  if (latest?.fresh !== fresh) {
    const trips = [...(reveal ? harvest(table) : []), ...events.flatMap(tripsOf)];
    groups.current = [...groups.current.slice(-5), { id: (latest?.id ?? 0) + 1, fresh, trips }];
  }

  useLayoutEffect(() => {
    const board = layer.current?.parentElement;
    const { trips } = groups.current[groups.current.length - 1];
    if (reveal || kinds.includes("round")) sound("flip");
    else if (trips.some(([piece, , to]) => piece === "coin" && to === `purse-${table.seat}`))
      sound("coin");
    if (!board || !motionTime(1)) return;

    if (reveal) {
      board.querySelectorAll(".wcs-duel .wcs-card").forEach((card, i) => flip(card, 80 * (i >> 1)));
      for (const outcome of board.querySelectorAll(".wcs-outcome")) {
        animate(outcome, { scale: [0, 1.2, 1] }, 300, { delay: FLIP + 150, fill: "backwards" });
      }
    }
    events.forEach(({ args }, i) => {
      if (kinds[i] !== "market" && kinds[i] !== "market-shown") return;
      flip(board.querySelector(`[data-spot="market-${args.seat}"] .wcs-stall`), 100 * args.seat);
    });
    if (kinds.includes("round")) {
      animate(
        board.querySelector(".wcs-banner"),
        { opacity: [0, 1, 1, 1, 1, 0], scale: [0.8, 1, 1, 1, 1, 1.1] },
        1400,
      );
    }
    const pieces = layer.current?.lastElementChild?.children ?? [];
    trips.forEach((trip, i) => fly(board, pieces[i], trip, reveal ? FLIPS_END + 40 * i : 90 * i));
  }, [fresh]);

  if (!motionTime(1)) return null;
  return html`<div ref=${layer} class="wcs-air" aria-hidden="true">
    <span class="wcs-banner"
      >${words("round-of", { round: table.view.round, rounds: table.view.rounds })}</span
    >
    ${groups.current.map(
      ({ id, trips }) =>
        html`<div key=${id}>
          ${trips.map(([piece]) => (piece === "secret" ? html`<${Special} />` : html`<${Piece} name=${piece} />`))}
        </div>`,
    )}
  </div>`;
}
