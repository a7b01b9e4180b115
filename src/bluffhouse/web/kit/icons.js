import { html } from "./html.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  arrow: "M4 12h16M14 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  screen: "M3 5h18v12H3zM9 21h6M12 17v4",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  home: "M3 11l9-7 9 7M6 10v10h4v-5h4v5h4V10",
  book: "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2zv13",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  talk: "M4 5h16v11h-8l-5 4v-4H4zM8 9h8M8 12h5",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM3 20a6 6 0 0 1 12 0M16 4.5a3.3 3.3 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
  bot: "M5 9h14v10H5zM12 9V5M11 4h2M9 13v1M15 13v1M2 13v2M22 13v2",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  away: "M3 9a14 14 0 0 1 18 0M7 14a8 8 0 0 1 10 0M12 19v.01M4 3l16 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM14.5 14.5L20 20",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  again: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  link: "M10 14l4-4M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  phone: "M7 3h10v18H7zM11 18h2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  sliders: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  scales: "M12 4v16M8 20h8M4 7h16M6 7l-3 7a3 2.5 0 0 0 6 0zM18 7l-3 7a3 2.5 0 0 0 6 0z",
  printer: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  power: "M12 3v9M7 6a8 8 0 1 0 10 0",
  door: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
};

/**
 * A line icon in the colour and size of its text. It is decoration: label the control around it.
 * @param {{name: keyof typeof PATHS}} props
 */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
