/** What each event looks like on the table. Places are named by their `data-spot`. */
import { EVENT, titleOf, words } from "./words.js";

/** @import { GameEvent } from "../../../web/game.js" */
/** @import { View } from "./view.js" */
/** @typedef {{piece: string, from: string, to: string}} Trip */
/** @typedef {{seat: number, piece: string, text: string, coins?: number}} Call */

const MOST_COINS = 8;

/** @param {GameEvent} event */
export const kindOf = (event) => event.key.slice(EVENT.length);

/** @type {(count: number, from: string, to: string) => Trip[]} */
const coins = (count, from, to) =>
  Array(Math.min(count, MOST_COINS)).fill({ piece: "coin", from, to });

/** @type {(event: GameEvent) => Trip[]} */
export function tripsOf(event) {
  const { args } = event;
  const [purse, crate, market] = ["purse", "crate", "market"].map((spot) => `${spot}-${args.seat}`);
  const paid = () => coins(args.coins, "bank", purse);
  const spent = { piece: "clover", from: crate, to: "pile" };
  switch (kindOf(event)) {
    case "x":
      return [{ piece: "x", from: "pile", to: crate }];
    case "clover":
      return [{ piece: "secret", from: "stash", to: crate }];
    case "stash":
      return [{ piece: "secret", from: purse, to: "stash" }];
    case "starting-coins":
    case "trade-triangles":
      return paid();
    case "sell":
      return [
        ...args.goods.map((/** @type {string} */ piece) => ({ piece, from: crate, to: market })),
        ...paid(),
      ];
    case "offer":
      return [{ piece: args.plant, from: crate, to: `market-${args.host}` }];
    case "refuse":
      return [{ piece: args.plant, from: `market-${args.host}`, to: crate }];
    case "accept":
      return [...paid(), ...coins(args.fee, purse, `purse-${args.host}`)];
    case "use":
    case "use-basic":
    case "use-sell":
    case "use-free":
      return [spent, ...paid()];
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

/** @type {(view: View) => Trip[]} plants and triangles go home from their duels */
export const harvestOf = (view) =>
  (view.revealed ? view.duels : view.last_duels).flatMap(({ seats, gains }) =>
    (gains ?? [])
      .map((piece, side) => ({
        piece,
        from: `duel-${seats.join("-")}`,
        to: `crate-${seats[side]}`,
      }))
      .filter(({ piece }) => piece !== "x"),
  );

/** @type {(event: GameEvent) => Call[]} what seats call out, where the table keeps no trace */
export function callsOf(event) {
  const { seat, seats, host, plant, special, coins } = event.args;
  const kind = kindOf(event);
  if (kind === "accept" || kind === "refuse")
    return [{ seat: host, piece: plant, text: words(`call.${kind}`) }];
  if (kind === "use-basic") return [{ seat, piece: "clover", text: words("basic"), coins }];
  if (kind.startsWith("use")) return [{ seat, piece: special, text: titleOf(special), coins }];
  if (kind === "wage") return [{ seat, piece: "npc", text: words("call.wage"), coins }];
  if (kind !== "balance") return [];
  return seats.map((/** @type {number} */ seat) => ({
    seat,
    piece: "x",
    text: words("call.balance"),
  }));
}
