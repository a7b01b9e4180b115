/** Small helpers for bids and lists of numbers. */

/** @import { Bid, Bids, Suit, View } from "./types.js" */

export const FACES = [1, 2, 3, 4, 5, 6];

/** @type {(a: Omit<Bid, "count">, b: Omit<Bid, "count">) => boolean} */
export const sameSuit = (a, b) => a.face === b.face && !a.zhai === !b.zhai;

/** @type {(a: Bid | null, b: Bid | null) => boolean} */
export const sameBid = (a, b) => !!a && !!b && a.count === b.count && sameSuit(a, b);

/** @type {(suit: Suit, count: number) => Bid} */
export const bidOn = ({ face, zhai }, count) => ({ count, face, zhai });

/** What the viewer's own dice count for a bid. @type {(view: View, bid: Bid) => number} */
export const heldFor = (view, bid) =>
  view.held[view.suits.findIndex((suit) => sameSuit(suit, bid))];

/** @type {(bids: Bids) => Bid | null} */
export const lastBid = (bids) => bids.at(-1)?.[1] ?? null;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** From `first` to `last`, both included. @type {(first: number, last: number) => number[]} */
export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, step) => first + step);

/** @type {(low: number, value: number, high: number) => number} */
export const clamp = (low, value, high) => Math.max(low, Math.min(value, high));
