/** Dudo: its spelling, and its painted cups. */
import { html } from "../../../web/kit/index.js";
import { editionOf } from "../../dice/web/edition.js";

const Cup = () =>
  html`<svg class="ld-cup" viewBox="0 0 64 64" aria-hidden="true">
    <path class="body" d="M17 7c0-6 30-6 30 0c5 14 8 32 9 48c0 10-48 10-48 0c1-16 4-34 9-48z" />
    <path class="band" d="M9.2 44c6 7 39.6 7 45.6 0l1.2 11c0 10-48 10-48 0z" />
    <path class="zigzag" d="M9.5 53l4-3.5l4 7l5-5l4.5 6.5l5-5.5l5 5.5l4.5-6.5l5 5l4-7l4 3.5" />
    <path class="thread" d="M15.2 13c5 5 28.6 5 33.6 0" />
    <path class="shade" d="M40 11c4-1 7-2 7-4c5 14 8 32 9 48c0 3-4 5-10 6.5c0-18-2-36-6-50.5z" />
    <ellipse class="shine" cx="32" cy="7" rx="15" ry="4.5" />
  </svg>`;

export const edition = editionOf({ game: "dudo", signs: "123456", lowWildBids: true, Cup });
