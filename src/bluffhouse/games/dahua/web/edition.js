/** Bar dice: its spelling, and its plastic cups, each on its tray. */
import { html } from "../../../web/kit/index.js";
import { editionOf } from "../../dice/web/edition.js";

const Cup = () =>
  html`<svg class="ld-cup" viewBox="0 0 64 64" aria-hidden="true">
    <path class="tray" d="M4 53v4c0 8 56 8 56 0v-4z" />
    <ellipse class="tray" cx="32" cy="53" rx="28" ry="6" />
    <path class="body" d="M12 15C12 4 20 2 32 2s20 2 20 13l2 36c0 8-44 8-44 0z" />
    <path class="shade" d="M43 3.5c6 1.5 9 4.5 9 11.5l2 36c0 2-3 4-8 5l-1-40c0-6 0-9-2-12.5z" />
    <path class="gloss" d="M23 7c-4 1-6 4-6 9l-1 22" />
    <path class="ring" d="M10.5 45c4 7 39 7 43 0" />
  </svg>`;

export const edition = editionOf({ game: "dahua", signs: "123456", lives: true, Cup });
