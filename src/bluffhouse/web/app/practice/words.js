import { catalogue } from "../../kit/words.js";

/** Only a certainty reads 0% or 100%. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** A chance, marked if it is an estimate. @type {(chance: number, exact: boolean) => string} */
export const winning = (chance, exact) =>
  exact || chance < 0.005 || chance >= 0.995 ? percent(chance) : `≈${percent(chance)}`;

/** @param {number} at milliseconds since 1970 */
export const shortDate = (at) =>
  new Intl.DateTimeFormat(catalogue.value.language, { month: "short", day: "numeric" }).format(at);
