/** What to draw at each seat. */
import { lastBid } from "./bids.js";

/** @import { Lifted } from "./showdown.js" */
/** @import { Place, Props, View } from "./types.js" */

/** What a seat has called while a double awaits its answer. @type {(view: View, seat: number) => string | null} */
function callOf({ stake, doubler, to_move, bids }, seat) {
  if (stake === 1) return null;
  if (seat === doubler) return "double";
  return seat === bids.at(-1)?.[0] && !to_move.includes(seat) ? "redouble" : null;
}

/** @type {(props: Props, seat: number) => Place} */
function inPlay({ view, seat: viewer, concealed }, seat) {
  const straights = view.straights.filter(([roller]) => roller === seat);
  return {
    seat,
    score: view.scores[seat],
    change: 0,
    size: view.sizes[seat] - view.shown[seat].length,
    cup: view.cups?.[seat] ?? (seat === viewer && !concealed ? view.cup : null),
    shown: view.shown[seat],
    bid: lastBid(view.bids.filter(([bidder]) => bidder === seat)),
    standing: view.bids.at(-1)?.[0] === seat,
    call: callOf(view, seat),
    straight: straights.at(-1)?.[1] ?? null,
    tally: null,
    onTurn: view.to_move.includes(seat),
    won: false,
    roll: `${view.round} ${view.shown[seat].length}`,
  };
}

/** Until the count is over, nothing here tells its outcome. @type {(props: Props, lifted: Lifted, seat: number) => Place} */
function atShowdown({ view, seat: viewer, concealed }, { showdown, seats, counting }, seat) {
  const { cups, shown, changes, bidder, caller, counts, doubled } = showdown;
  const up = seats.includes(seat);
  return {
    seat,
    score: view.scores[seat] - changes[seat],
    change: counting ? 0 : changes[seat],
    size: cups[seat].length,
    cup: up || (seat === viewer && !concealed) ? cups[seat] : null,
    shown: shown[seat],
    bid: seat === bidder ? showdown.bid : null,
    standing: seat === bidder,
    call: seat !== caller ? null : doubled ? "double" : showdown.call,
    straight: null,
    tally: up ? { ...showdown.tallies[seat], counts } : null,
    onTurn: false,
    won: !counting && view.winner === seat && view.loser === null,
    roll: `${showdown.round} ${shown[seat].length}`,
  };
}

/**
 * Every place, clockwise from the near one.
 * @type {(props: Props, near: number, lifted: Lifted | null) => Place[]}
 */
export function placesOf(props, near, lifted) {
  const { length } = props.view.scores;
  return props.view.scores.map((_, step) => {
    const seat = (near + step) % length;
    return lifted ? atShowdown(props, lifted, seat) : inPlay(props, seat);
  });
}
