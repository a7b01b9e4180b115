/** The track's spaces, which the engine names `3` for three of a number and `2*` for two stars. */
import { classes, html } from "../../../web/kit/index.js";
import { FACES } from "../../dice/web/bids.js";
import { STAR } from "./edition.js";

/** @import { Bid } from "../../dice/web/types.js" */

/** @param {string} space */
export const isStars = (space) => space.endsWith("*");

/** @param {Bid} bid */
export const spaceOf = ({ count, face }) => (face === STAR ? `${count}*` : `${count}`);

/** @type {(space: string) => Bid[]} */
export const bidsOn = (space) =>
  FACES.filter((face) => (face === STAR) === isStars(space)).map((face) => ({
    count: parseInt(space),
    face,
  }));

/** @param {{space: string, children?: import("preact").ComponentChildren}} props */
export const Space = ({ space, children }) =>
  html`<span class=${classes("ld-space", isStars(space) && "stars")}>
    <span class="ld-print" aria-hidden="true">${parseInt(space)}</span>${children}
  </span>`;
