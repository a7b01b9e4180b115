/** The dice and the cups. Each is decoration, unless it says otherwise: label what holds it. */
import { classes, html } from "../../../web/kit/index.js";
import { STAR, bidWords, counts } from "./bids.js";

/** @import { Bid } from "./types.js" */

const STAR_PATH = "M12 3.6l2.5 5.5 6 .7-4.5 4 1.3 5.9-5.3-3-5.3 3L8 13.8l-4.5-4 6-.7z";
const CENTRE = "M12 12h0";
const DIAGONAL = "M6.5 17.5h0M17.5 6.5h0";
const CORNERS = `${DIAGONAL}M6.5 6.5h0M17.5 17.5h0`;
const PIPS = ["", CENTRE, DIAGONAL, DIAGONAL + CENTRE, CORNERS, CORNERS + CENTRE];

export const Star = () =>
  html`<svg class="ld-star" viewBox="0 0 24 24" aria-hidden="true"><path d=${STAR_PATH} /></svg>`;

/**
 * A die, sized by `--die`. Face 0 is a die that cannot be seen.
 * @param {{face: number, look?: string | false, order?: number}} props
 */
export const Die = ({ face, look, order = 0 }) =>
  html`<span class=${classes("ld-die", !face && "hidden", look)} style=${{ "--order": order }}>
    ${
      face === STAR
        ? html`<${Star} />`
        : html`<svg class="ld-pips" viewBox="0 0 24 24" aria-hidden="true">
            <path class=${face === 1 ? "ace" : null} d=${PIPS[face]} />
          </svg>`
    }
  </span>`;

/**
 * How a die looks while a face is being counted.
 * @type {(die: number, counting: number | null) => string | false}
 */
export const marked = (die, counting) => !!counting && (counts(die, counting) ? "counts" : "idle");

/** @param {{dice: number[], counting?: number | null, look?: string}} props */
export const Dice = ({ dice, counting = null, look }) =>
  dice.map(
    (die, order) =>
      html`<${Die} face=${die} order=${order} look=${classes(look, marked(die, counting))} />`,
  );

/** An upturned leather cup in the colour of the enclosing seat. */
export const Cup = () =>
  html`<svg class="ld-cup" viewBox="0 0 64 64" aria-hidden="true">
    <path class="leather" d="M15 8C15 1 49 1 49 8l8 46c0 11-50 11-50 0z" />
    <path class="shade" d="M41 12c5-1 8-2 8-4l8 46c0 4-5 6-12 7z" />
    <path class="shine" d="M19 13l4 1-4 36-6-2z" />
    <ellipse class="base" cx="32" cy="8" rx="17" ry="5.5" />
    <path class="stitch" d="M14.5 16c5 6 30 6 35 0M10 44c6 8 38 8 44 0" />
    <path class="rim" d="M7.5 49c4 10 45 10 49 0l1.5 6c-1 11-51 11-52 0z" />
  </svg>`;

/**
 * A bid as a count and a die, with its words for a screen reader.
 * @param {{bid: Bid, look?: string | false}} props
 */
export const Claim = ({ bid, look }) =>
  html`<span class="ld-claim" role="img" aria-label=${bidWords(bid)}>
    <b>${bid.count}</b><span class="ld-times">×</span><${Die} face=${bid.face} look=${look} />
  </span>`;

/**
 * What is printed on one of the track's spaces.
 * @param {{space: string}} props
 */
export const SpaceFace = ({ space }) =>
  html`<span class="ld-print" aria-hidden="true">
    ${parseInt(space)}${space.endsWith("*") && html`<${Star} />`}
  </span>`;
