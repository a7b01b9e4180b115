/** Every piece, drawn on 48 × 48. `.wcs-piece` supplies the outline. */
import { html } from "../../../web/kit/index.js";

/** @type {(d: string, fill?: string) => unknown} */
const shape = (d, fill = "none") => html`<path d=${d} fill=${fill} />`;

/** @type {(d: string, fill: string) => unknown} */
const tint = (d, fill) => html`<path d=${d} fill=${fill} stroke="none" />`;

/** @type {(d: string, colour: string, width?: number) => unknown} */
const line = (d, colour, width = 2) =>
  html`<path d=${d} fill="none" stroke=${colour} stroke-width=${width} />`;

/** @type {(d: string, colour: string, width: number) => unknown} */
const rod = (d, colour, width) => [line(d, INK, width + 3.2), line(d, colour, width)];

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @type {(times: number, part: unknown, first?: number) => unknown} */
const around = (times, part, first = 0) =>
  Array.from(
    { length: times },
    (_, i) => html`<g transform="rotate(${first + (360 * i) / times} 24 24)">${part}</g>`,
  );

const INK = "#3a2412";
const GOLD = "#f7c744";
const LEAF = "#58ad4a";
const RED = "#d6452f";
const CREAM = "#fffaf0";

/** @type {Record<string, unknown[]>} */
export const ART = {
  sun: [
    around(10, shape("M19.5 12L24 1.5 28.5 12z", "#f4791f")),
    shape(circle(24, 24, 13), "#ffd84a"),
    tint(circle(16.5, 26.5, 2.2) + circle(31.5, 26.5, 2.2), "#f9a03f"),
    line("M19.5 21v1.5M28.5 21v1.5", INK, 2.6),
    shape("M20 27.5q4 4 8 0"),
  ],
  wind: [
    rod(
      "M7 17h15a5.5 5.5 0 1 0-5-8M4 25.5h33a6.5 6.5 0 1 0-6-9M10 34h17a5 5 0 1 1-4.5 7.5",
      CREAM,
      3.6,
    ),
  ],
  cloud: [
    line("M15 39l-2 5M25 39l-2 5M35 39l-2 5", "#1f4fa8", 2.8),
    shape("M12 34a8.5 8.5 0 0 1-1-17 11.5 11.5 0 0 1 22-2 9.6 9.6 0 0 1 3 19z", CREAM),
    tint(circle(14, 27.5, 2) + circle(33, 27.5, 2), "#c3d6f7"),
    shape("M15.5 23q2 2.2 4 0M27.5 23q2 2.2 4 0M21.5 28q2 1.6 4 0"),
  ],
  corn: [
    shape("M24 2c7 0 10 12 10 22s-4 18-10 18-10-8-10-18S17 2 24 2z", "#ffd43b"),
    line("M21 6q-3 14 0 30M27 6q3 14 0 30M18 11h12M16 17h16M16 23h16M17 29h14", "#d99212", 1.3),
    shape("M24 46c12-1 12-13 18-23-11 1-18 10-18 23z", "#3f923c"),
    shape("M26 46C12 46 12 33 6 23c12 1 20 10 20 23z", LEAF),
  ],
  sugar: [
    rod("M29 41l5-26", "#a9c94f", 5),
    shape("M34 15q-1-9-11-11 1 9 11 11zM34 15q2-10 12-10-2 9-12 10z", LEAF),
    shape("M29.5 22l6 1.2"),
    shape("M4 19l14 7v18L4 37z", "#f9c4d2"),
    shape("M18 26l14-7v18l-14 7z", "#ee8fab"),
    shape("M4 19l14-7 14 7-14 7z", "#fff"),
    line("M9 28v.1M13 35v.1M23 30v.1M27 34v.1", "#fff", 2.2),
  ],
  dye: [
    shape("M4 41q0-4 10-5h20q10 1 10 5t-20 5T4 41z", "#a58cf0"),
    shape("M24 2c4 8 14 15 14 26a14 13.5 0 0 1-28 0C10 17 20 10 24 2z", "#6a4bd1"),
    tint("M36.5 26a12.5 13 0 0 1-20 12c10 1 18-4 20-12z", "#4a2fa8"),
    line("M16 28q0-5 4-10", "#d5c8ff", 2.8),
    shape("M41 7c1 3 4 5 4 8a4 4 0 0 1-8 0c0-3 3-5 4-8z", "#a58cf0"),
  ],
  triangle: [rod("M15 40h28L24 7 6 38", "#c9dcec", 5), line("M24 7L13 26", "#fff", 1.6)],
  x: [
    shape("M10 5h28q5 0 5 5v28q0 5-5 5H10q-5 0-5-5V10q0-5 5-5z", RED),
    line("M16 16l16 16M32 16L16 32", CREAM, 5.5),
  ],
  clover: [
    rod("M24 24q0 14 4 21", "#2f8a3c", 1.6),
    around(
      4,
      [
        shape(
          "M24 24c-5-4-11-8-11-14a5.8 5.8 0 0 1 11-2.5A5.8 5.8 0 0 1 35 10c0 6-6 10-11 14z",
          "#4cc05a",
        ),
        line("M24 20v-7", "#c4f2b8", 1.6),
      ],
      45,
    ),
  ],
  coin: [
    shape(circle(24, 24, 20), GOLD),
    line(circle(24, 24, 15), "#c98f1c"),
    shape("M19 19h10v10H19z", "#9a6512"),
  ],
  bank: [
    shape("M18 14L14 4q10 3 20 0l-4 10z", "#e0b877"),
    shape("M18 14C9 20 5 28 6 36q1 9 18 9t18-9c1-8-3-16-12-22z", "#e0b877"),
    rod("M17 14h14", RED, 2),
    shape(circle(24, 31, 8.5), GOLD),
    tint("M21.5 28.5h5v5h-5z", "#9a6512"),
  ],
  score: [
    shape("M24 3l6.5 13.5L45 18.5 34.5 29 37 44l-13-7-13 7 2.5-15L3 18.5l14.5-2z", "#ff9d4d"),
  ],
  farmer: [
    shape("M24 9L2 33q22 12 44 0z", "#f2d383"),
    line("M24 12L14 36M24 12v25M24 12l10 24", "#c59a3e", 1.3),
    line("M13 23q11 5 22 0", RED, 3),
  ],
  npc: [
    rod("M24 30v15M6 36h36", "#c59a3e", 2.4),
    shape("M13 32h22l-3 12H16z", "#5586c9"),
    shape(circle(24, 22, 11), "#f2d9a4"),
    shape("M18 19l3 3m0-3l-3 3M27 19l3 3m0-3l-3 3M19 27q5 3 10 0"),
    shape("M7 15l9-3 3-9h10l3 9 9 3z", "#a5672e"),
  ],
  port: [
    shape("M22 32V4q13 10 17 24H22", CREAM),
    shape("M18 28V12Q11 18 8 28z", RED),
    shape("M4 32h40l-7 10H11z", "#a5672e"),
    line("M3 44q3.5-4 7 0t7 0 7 0 7 0 7 0 7 0", "#2f7fd0", 2.8),
  ],
  big: [
    shape("M8 21h32v23H8z", "#f2d9a4"),
    shape("M18 44V33a6 6 0 0 1 12 0v11z", "#8a5226"),
    shape("M24 4L3 19q0 6 7 6t7-4q0 4 7 4t7-4q0 4 7 4t7-6z", RED),
    shape("M24 4l-7 17q0 4 7 4t7-4z", CREAM),
  ],
  tax: [
    shape("M10 6h26v36H10z", CREAM),
    shape("M8 3h30a3 3 0 0 1 0 6H8a3 3 0 0 1 0-6zM8 39h30a3 3 0 0 1 0 6H8a3 3 0 0 1 0-6z", RED),
    shape("M15 16h16M15 22h11M15 28h7"),
    shape(circle(35, 30, 10), GOLD),
    tint("M32 27h6v6h-6z", "#9a6512"),
  ],
  black: [
    shape("M12 19l3-14q9 3 18 0l3 14z", "#4b4660"),
    rod("M4 19h40", "#4b4660", 2),
    shape("M4 27q10-3 20 1 10-4 20-1 0 15-11 15-6 0-9-5-3 5-9 5Q4 42 4 27z", "#2d2a3a"),
    tint("M10 32q6-3 10 3-7 3-10-3zM38 32q-6-3-10 3 7 3 10-3z", CREAM),
  ],
  free: [
    shape("M6 10h22V3l16 11.5L28 26v-7H6z", "#2fa7a0"),
    shape("M42 29H20v-7L4 33.5 20 45v-7h22z", "#f49b36"),
  ],
  blank: [shape("M11 4h26v40H11z", CREAM), line("M17 31l14-14", "#b9a888")],
  barred: [shape(circle(24, 24, 21), CREAM), line(`${circle(24, 24, 17)}M12 12l24 24`, RED, 7)],
  secret: [line("M16 17a8 8 0 1 1 12 7q-4 2.5-4 6M24 38v.1", "currentColor", 5)],
};
