/**
 * The guided game. Each lesson belongs to one of the newcomer's turns or to the end of a round,
 * so playing on moves the lessons on, whether or not they were dismissed.
 */
import { STAR, counts, lastBid, sum, words } from "../../dice/web/bids.js";

/** @import { Tip } from "../../../web/game.js" */
/** @import { Bid, Props } from "../../dice/web/types.js" */

const MOVES = ["liars-dice.event.bid", "liars-dice.event.challenge"];

/** The sums that a player does about a bid. @type {(props: Props, bid: Bid) => object} */
function reckon({ view }, bid) {
  const held = view.cup.filter((die) => counts(die, bid.face)).length;
  const hidden = sum(view.scores) - view.cup.length;
  const likely = Math.round(hidden / (bid.face === STAR ? 6 : 3));
  return { ...bid, held, hidden, likely, total: held + likely };
}

/** @type {(props: Props) => Tip[]} */
export function tips(props) {
  const { view, seat, events, names, legal, coach } = props;
  if (seat === null || props.finished || props.concealed) return [];

  /** @type {(id: string, target?: string, args?: object) => Tip} */
  const tip = (id, target, args = {}) => ({ id, target, text: words(`tip.${id}`, args, names) });

  if (!view.scores[seat]) return [tip("out")];
  const moves = events.filter(({ key, args }) => MOVES.includes(key) && args.seat === seat).length;
  const bid = lastBid(view.bids);
  const dice = sum(view.scores);
  /** @type {Tip[]} */
  const due = [];

  const hasBid = view.bids.some(([bidder]) => bidder === seat);
  if (view.round === 2 && !hasBid) due.push(tip("showdown", ".ld-again"));
  if (!moves) due.push(tip("dice", ".ld-hand", { dice }), tip("stars", ".ld-hand"));
  if (!legal.length) return due;

  if (!moves && bid) {
    due.push(tip("claim", ".ld-standing", { ...bid, dice, seat: view.bids.at(-1)?.[0] }));
    due.push(tip("raise", ".ld-faces"));
  }
  if (!moves && !bid) due.push(tip("open", ".ld-faces", { dice }));
  if (moves && moves <= 2 && bid) {
    const sums = tip(bid.face === STAR ? "reckon-stars" : "reckon", ".ld-hand", reckon(props, bid));
    const challenge = tip("challenge", ".ld-challenge");
    due.push(...(moves === 1 ? [challenge, sums] : [sums, challenge]));
  }
  if (moves && moves <= 3) due.push(tip("track", ".ld-board"));
  if (moves === 4 && coach) due.push(tip("coach", ".ld-faces"));
  if (moves === 5) due.push(tip("exact", ".ld-challenge"));
  if (moves === 6) due.push(tip("bluff", ".ld-line"));
  if (moves === 7) due.push(tip("ready"));
  return due;
}
