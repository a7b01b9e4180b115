/** What to draw at each seat. */
import { lastBid } from "./bids.js";

/** @import { Bids, Place, Props, Showdown } from "./types.js" */

/** @type {(bids: Bids, seat: number) => Pick<Place, "bid" | "standing">} */
const saidBy = (bids, seat) => ({
  bid: lastBid(bids.filter(([bidder]) => bidder === seat)),
  standing: bids.at(-1)?.[0] === seat,
});

/** @type {(props: Props, seat: number) => Place} */
function inPlay({ view, seat: viewer, concealed }, seat) {
  return {
    seat,
    dice: view.scores[seat],
    cup: view.cups?.[seat] ?? (seat === viewer && !concealed ? view.cup : null),
    shown: view.shown[seat],
    ...saidBy(view.bids, seat),
    call: null,
    change: 0,
    onTurn: view.to_move.includes(seat),
    won: false,
    counting: null,
    roll: `${view.round} ${view.shown[seat].length}`,
  };
}

/** @type {(props: Props, showdown: Showdown, seat: number) => Place} */
function lifted({ view }, showdown, seat) {
  const call = showdown.calza ? "calza" : "challenge";
  return {
    seat,
    dice: showdown.cups[seat].length + showdown.shown[seat].length,
    cup: showdown.cups[seat],
    shown: showdown.shown[seat],
    bid: seat === showdown.bidder ? showdown.bid : null,
    standing: seat === showdown.bidder,
    call: seat === showdown.caller ? call : null,
    change: showdown.changes[seat],
    onTurn: false,
    won: view.winner === seat,
    counting: showdown.bid.face,
    roll: `${showdown.round} lifted`,
  };
}

/**
 * Every place, clockwise from the viewer's own (a spectator sits behind the first seat).
 * @param {Props} props
 * @param {Showdown | null} showdown the showdown on show, if one is
 */
export function placesOf(props, showdown) {
  const { length } = props.view.scores;
  return props.view.scores.map((_, step) => {
    const seat = ((props.seat ?? 0) + step) % length;
    return showdown ? lifted(props, showdown, seat) : inPlay(props, seat);
  });
}
