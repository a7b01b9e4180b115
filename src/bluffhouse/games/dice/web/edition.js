/** One dice game's way of spelling moves, and of putting bids and dice into words. */
import { has, t } from "../../../web/kit/index.js";

/** @import { Bid, Coach, EditionSpec } from "./types.js" */

/** @param {EditionSpec} spec */
export function editionOf(spec) {
  const { game, signs } = spec;

  /** A message of this edition's board, or else of all dice boards. @type {typeof t} */
  function words(key, args, names) {
    const own = `${game}.board.${key}`;
    return t(has(own) ? own : `dice.board.${key}`, args, names);
  }

  /** @param {number} face */
  const signOf = (face) => signs[face - 1];
  /** @param {string} sign */
  const faceOf = (sign) => signs.indexOf(sign) + 1;
  /** @param {Bid} bid */
  const spell = ({ count, face, zhai }) => `${count}x${signOf(face)}${zhai ? "z" : ""}`;

  return {
    ...spec,
    /** The class that gives pieces this edition's look. */
    look: `edition-${game}`,
    words,
    faceOf,
    spell,

    /** @param {Bid} bid */
    bidWords: (bid) => t(`${game}.bid.${spell(bid).split("x")[1]}`, { count: bid.count }),
    /** @param {number[]} dice */
    diceWords: (dice) => dice.map((face) => t(`${game}.face.${face}`)),
    /** @param {Bid} bid */
    bidMove: (bid) => `bid ${spell(bid)}`,
    /** @param {number[]} dice */
    revealMove: (dice) => `reveal ${dice.map(signOf).join("")}`,

    /** @type {(move: string) => Bid | null} */
    readBid(move) {
      const [, count, sign, mark] = /^bid (\d+)x(.)(z?)$/.exec(move) ?? [];
      return count ? { count: Number(count), face: faceOf(sign), zhai: !!mark } : null;
    },
    /** @type {(move: string) => number[]} */
    readReveal: (move) => [...(/^reveal (.+)$/.exec(move)?.[1] ?? "")].map(faceOf),

    /**
     * The coach's chance that a bid is true. Only a certainty reads 0% or 100%.
     * @type {(coach: Coach | null, bid: Bid | null) => string | null}
     */
    chanceOf(coach, bid) {
      const chance = bid ? coach?.chances?.[spell(bid)] : undefined;
      if (chance === undefined) return null;
      if (chance > 0 && chance < 0.01) return "<1%";
      if (chance > 0.99 && chance < 1) return ">99%";
      return `${Math.round(chance * 100)}%`;
    },
  };
}
