/** The guided game: each idea is taught when it first matters. */
import { forced } from "./forced.js";
import { isChoosing, nearSeat } from "./seating.js";
import { EVENT, words } from "./words.js";

/** @import { Tip } from "../../../web/game.js" */
/** @import { Props } from "./view.js" */

/** @type {(table: Props) => Tip[]} */
export function tips(table) {
  const { view, events } = table;
  // Tips wait for the newcomer's own decisions, when nothing moves until they have read.
  if (!isChoosing(table) || forced(table)) return [];
  const seat = nearSeat(table);
  const { phase, round, rounds } = view;

  /** @type {(kinds: RegExp, role?: string) => boolean} */
  const never = (kinds, role = "seat") =>
    !events.some(({ key, args }) => args[role] === seat && kinds.test(key.slice(EVENT.length)));
  const opening = never(/^(stash|chosen)$/);
  const newClover = view.seats[seat].clovers.some(({ ready }) => !ready);

  /** @type {[id: string, applies: boolean, target: string][]} */
  const lessons = [
    ["goal", opening, ".wcs-near .wcs-plate"],
    ["market", opening, ".wcs-near .wcs-market"],
    ["stash", phase === "stash" && never(/^stash$/), ".wcs-tray"],
    ["weather", phase === "weather" && round === 1, ".wcs-tray"],
    ["duels", view.revealed && never(/^(pass-)?(sell|offer)$/), ".wcs-field"],
    ["layouts", phase === "weather" && round === 2, ".wcs-field"],
    ["draw", phase === "harvest" && never(/^draw-/), ".wcs-tray"],
    ["sell", phase === "sell" && never(/^(pass-)?sell$/), ".wcs-tray"],
    ["offer", phase === "offer" && never(/^(pass-)?offer$/), ".wcs-tray"],
    ["answer", phase === "answer" && never(/^(accept|refuse)$/, "host"), ".wcs-tray"],
    ["use", phase === "clover" && never(/^use/), ".wcs-tray"],
    ["keep", phase === "keep" && never(/^keep$/), ".wcs-tray"],
    ["clover", newClover && never(/^use/), ".wcs-near .wcs-crate"],
    ["explain", phase === "weather" && round === 3, ".wcs-aid"],
    ["end", phase === "weather" && round === rounds, ".wcs-near .wcs-plate"],
  ];
  return lessons
    .filter(([, applies]) => applies)
    .map(([id, , target]) => ({ id, target, text: words(`tip.${id}`, { rounds }) }));
}
