/** Bids and dice as the engine spells them, and as people say them. */
import { t } from "../../../web/kit/index.js";

/** @import { Bid, Bids, Props } from "./types.js" */

export const STAR = 6;
export const FACES = [1, 2, 3, 4, 5, STAR];
const SIGNS = "?12345*";

/** @param {Bid} bid */
export const spell = ({ count, face }) => `${count}x${SIGNS[face]}`;

/** @param {Bid} bid */
export const bidMove = (bid) => `bid ${spell(bid)}`;

/** @param {number[]} dice */
export const revealMove = (dice) => `reveal ${dice.map((die) => SIGNS[die]).join("")}`;

/** @type {(move: string) => Bid | null} */
export function readBid(move) {
  const [, count, sign] = /^bid (\d+)x(.)$/.exec(move) ?? [];
  return count ? { count: Number(count), face: SIGNS.indexOf(sign) } : null;
}

/** @type {(move: string) => number[]} */
export function readReveal(move) {
  const [, signs = ""] = /^reveal (.+)$/.exec(move) ?? [];
  return [...signs].map((sign) => SIGNS.indexOf(sign));
}

/** @type {(a: Bid | null, b: Bid | null) => boolean} */
export const sameBid = (a, b) => !!a && !!b && a.count === b.count && a.face === b.face;

/** @type {(bids: Bids) => Bid | null} */
export const lastBid = (bids) => bids.at(-1)?.[1] ?? null;

/** The track's space that holds a bid. @param {Bid} bid */
export const spaceOf = ({ count, face }) => (face === STAR ? `${count}*` : `${count}`);

/** @type {(space: string) => Bid[]} */
export function bidsOn(space) {
  const faces = space.endsWith("*") ? [STAR] : FACES.slice(0, -1);
  return faces.map((face) => ({ count: parseInt(space), face }));
}

/** Whether a die is marked as counting towards a face. @type {(die: number, face: number) => boolean} */
export const counts = (die, face) => die === face || die === STAR;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A message of this board's. @type {typeof t} */
export const words = (key, args, names) => t(`liars-dice.board.${key}`, args, names);

/** @param {Bid} bid */
export const bidWords = (bid) => words("bid", bid);

/**
 * The coach's chance that a bid is true. Only a certainty reads 0% or 100%.
 * @param {Props["coach"]} coach
 * @param {Bid | null} bid
 */
export function chanceOf(coach, bid) {
  const chance = bid ? coach?.chances?.[spell(bid)] : undefined;
  if (chance === undefined) return null;
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance > 0.99 && chance < 1) return ">99%";
  return `${Math.round(chance * 100)}%`;
}
