/** Which moves play themselves, and why. This file needs no browser, like `lessons.js`. */

/** @import { Message } from "../../../web/game.js" */
/** @import { Props } from "./view.js" */

/** @type {(move: string, key: string, args?: Record<string, unknown>) => {move: string, why: Message}} */
const because = (move, key, args = {}) => ({
  move,
  why: { key: `wind-cloud-sun.board.forced-${key}`, args },
});

/**
 * @param {Pick<Props, "view" | "seat" | "events">} table
 * @param {boolean} alwaysAccepts
 */
export function automaticMove({ view, seat, events }, alwaysAccepts) {
  const [first, second] = view.moves;
  if (!first) return null;
  if (!second && view.phase === "clover") {
    // The first time, the player makes it, and has time to read why there is no choice.
    const kind = first.kind === "pass" ? ".pass-clover" : ".use";
    if (!events.some(({ key, args }) => key.includes(kind) && args.seat === view.acting))
      return null;
    if (first.kind === "pass") return because(first.move, "pass");
    if (first.why_nothing) return because(first.move, "nothing", { why: first.why_nothing });
    return because(first.move, "use", { move: view.only_move, coins: first.pays });
  }
  if (!second) return because(first.move, "move", { move: view.only_move });
  if (!view.offer) return null;
  // Between the NPC and its farmer, one person is on both sides of the offer.
  const seller = view.seller === view.players ? view.farmer : view.seller;
  if (seller === seat) return because("accept", "own-offer");
  if (view.acting !== seat || !alwaysAccepts) return null;
  const fee = view.moves.find(({ kind }) => kind === "accept")?.pays;
  return because("accept", "accept", { seat: view.seller, plant: view.offer.plant, coins: fee });
}
