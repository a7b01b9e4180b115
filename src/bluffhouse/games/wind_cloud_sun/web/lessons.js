/** The guided game's tips. This file needs no browser, so a test can try it on many games. */

/** @import { Props } from "./view.js" */
/** @typedef {{id: string, target: string, args: Record<string, number>}} Lesson */

const TRAY = ".wcs-tray";
const DUELS = ".wcs-field";

/**
 * The lessons that are true now. The shell teaches one for each decision, so those that cannot
 * wait come first.
 * @param {Pick<Props, "view" | "seat">} table
 * @returns {Lesson[]}
 */
export function lessons({ view, seat }) {
  // Tips wait for the newcomer's own decisions, when nothing moves until they have read.
  if (seat === null || !view.moves.length || (view.acting ?? seat) !== seat) return [];
  const { phase, round, rounds, moves } = view;
  const weather = phase === "weather";
  const stuck = phase === "clover" && moves[0].kind === "pass";
  const hasClover = view.seats[seat].clovers.length > 0;

  /** @type {[id: string, applies: boolean, target: string][]} */
  const all = [
    ["stash", phase === "stash", TRAY],
    ["goal", weather, TRAY],
    ["draw", phase === "harvest" || phase === "balance", TRAY],
    ["sell", phase === "sell", TRAY],
    ["offer", phase === "offer", TRAY],
    ["answer", phase === "answer", TRAY],
    ["use", phase === "clover" && !stuck, TRAY],
    ["stuck", stuck, TRAY],
    ["keep", phase === "keep", TRAY],
    ["end", weather && round === rounds, ".wcs-near .wcs-plate"],
    ["layouts", weather && round > 1, DUELS],
    // Whoever has lost too few duels for a clover must still learn what one is.
    ["clover", hasClover || round >= rounds - 1, hasClover ? ".wcs-near .wcs-crate" : DUELS],
    ["duels", view.revealed || round > 1, DUELS],
    ["market", true, ".wcs-near .wcs-market"],
    ["explain", round > 1, ".wcs-aid"],
  ];
  const accept = moves.find(({ kind }) => kind === "accept");
  const args = { rounds, fee: accept?.pays ?? view.fee };
  return all.filter(([, applies]) => applies).map(([id, , target]) => ({ id, target, args }));
}
