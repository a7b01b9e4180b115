/** Dice, bids and hearts. Each is decoration, unless it says otherwise: label what holds it. */
import { classes, html } from "../../../web/kit/index.js";

/** @import { Bid, Edition } from "./types.js" */

const CENTRE = "M12 12h0";
const DIAGONAL = "M6.5 17.5h0M17.5 6.5h0";
const CORNERS = `${DIAGONAL}M6.5 6.5h0M17.5 17.5h0`;
const SIX = "M7 5.8h0M7 12h0M7 18.2h0M17 5.8h0M17 12h0M17 18.2h0";
const PIPS = ["", CENTRE, DIAGONAL, DIAGONAL + CENTRE, CORNERS, CORNERS + CENTRE, SIX];
/** Round the pip of a one, while ones are wild. */
const RAYS =
  "M12 1.5l2 4.7 5.4-1.6-1.6 5.4 4.7 2-4.7 2 1.6 5.4-5.4-1.6-2 4.7-2-4.7-5.4 1.6 1.6-5.4-4.7-2 4.7-2-1.6-5.4 5.4 1.6z";
const HEART =
  "M12 21.5C5 16.5 1.5 12.5 1.5 8.2A5.4 5.4 0 0 1 12 6.3a5.4 5.4 0 0 1 10.5 1.9c0 4.3-3.5 8.3-10.5 13.3z";

/**
 * A die, sized by `--die`. Face 0 is a die that cannot be seen.
 * @param {{face: number, look?: string | false, order?: number}} props
 */
export const Die = ({ face, look, order = 0 }) =>
  html`<span
    class=${classes("ld-die", face ? `face-${face}` : "hidden", look)}
    style=${{ "--order": order }}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true">
      ${face === 1 && html`<path class="ld-rays" d=${RAYS} />`}
      ${face ? html`<path class="ld-pips" d=${PIPS[face]} />` : html`<text x="12" y="17">?</text>`}
    </svg>
  </span>`;

/**
 * How a die looks in a count.
 * @param {number} face
 * @param {number[] | undefined} counts the faces that count: the bid's own, then the wild one
 */
export function markOf(face, counts) {
  if (!counts) return false;
  return face === counts[0] ? "counts" : counts.includes(face) ? "counts as-wild" : "idle";
}

/** @param {{dice: number[], counts?: number[], look?: string}} props */
export const Dice = ({ dice, counts, look }) =>
  dice.map(
    (face, order) =>
      html`<${Die} face=${face} order=${order} look=${classes(look, markOf(face, counts))} />`,
  );

/** The stamp on a bid that is marked as pure. @param {{edition: Edition}} props */
export const Stamp = ({ edition }) =>
  html`<span class="ld-stamp" data-text=${edition.words("zhai.stamp")}></span>`;

/**
 * A bid as a count and a die, with its words for a screen reader.
 * @param {{edition: Edition, bid: Bid, look?: string | false}} props
 */
export const Claim = ({ edition, bid, look }) =>
  html`<span class="ld-claim" role="img" aria-label=${edition.bidWords(bid)}>
    <b>${bid.count}</b><span class="ld-times">×</span><${Die} face=${bid.face} look=${look} />
    ${bid.zhai && html`<${Stamp} edition=${edition} />`}
  </span>`;

/** One life. @param {{look?: string | false}} props */
export const Heart = ({ look }) =>
  html`<svg class=${classes("ld-heart", look)} viewBox="0 0 24 24" aria-hidden="true">
    <path d=${HEART} />
  </svg>`;
