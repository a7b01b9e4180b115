/** Liar's Dice: its spelling, and its leather cups. */
import { html } from "../../../web/kit/index.js";
import { editionOf } from "../../dice/web/edition.js";

export const STAR = 6;

const Cup = () =>
  html`<svg class="ld-cup" viewBox="0 0 64 64" aria-hidden="true">
    <path class="body" d="M15 8C15 1 49 1 49 8l8 46c0 11-50 11-50 0z" />
    <path class="shade" d="M41 12c5-1 8-2 8-4l8 46c0 4-5 6-12 7z" />
    <path class="shine" d="M19 13l4 1-4 36-6-2z" />
    <ellipse class="shine" cx="32" cy="8" rx="17" ry="5.5" />
    <path class="stitch" d="M14.5 16c5 6 30 6 35 0M10 44c6 8 38 8 44 0" />
    <path class="rim" d="M7.5 49c4 10 45 10 49 0l1.5 6c-1 11-51 11-52 0z" />
  </svg>`;

export const edition = editionOf({ game: "liars-dice", signs: "12345*", lowWildBids: true, Cup });
