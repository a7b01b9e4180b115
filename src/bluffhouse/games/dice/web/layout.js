/** How the table fits the room that it has. Lengths are CSS pixels, as the style sheets set them. */
import { clamp, range } from "./bids.js";

/** @typedef {{width: number, height: number}} Size */
/** @typedef {ReturnType<typeof layoutOf>} Layout */

const [PADDING, RAIL, HAND, LOW_SEAT] = [14, 98, 50, 58];
/** The middle of the table and the rail, on a phone held sideways. */
const RIGHT_SIDE = 316;
const [NARROWEST_SEAT, ROOMY_SEAT] = [70, 104];
/** A seat this high has room for its speech under its name. */
const TALL_SEAT = 104;
/** What a tilted cup needs above open dice. */
const TILTED_CUP = 22;

/** @type {(rivals: number, width: number) => number} */
const rowsOf = (rivals, width) => (rivals * NARROWEST_SEAT > width ? 2 : 1);

/**
 * The names of as many parts as fit, in their order.
 * @type {(spare: number, parts: [name: string, height: number][]) => string[]}
 */
const fitting = (spare, parts) =>
  parts.filter(([, height]) => (spare -= height) >= 0).map(([name]) => name);

/**
 * A small table has only what a decision needs. As room allows, it gains the near player's name
 * (`head`), the middle's `full` form, the `line` of earlier bids, and `large` controls.
 * @param {Size} size
 * @param {{rivals: number, rail: boolean, handRows: number, short: number, full: number}} needs
 */
export function layoutOf({ width, height }, { rivals, rail, handRows, short, full }) {
  if (width >= 760 && height >= 600) {
    const scale = Math.max(1, Math.min(width / 1000, height / (rail ? 752 : 640)));
    const middle = Math.min(width * 0.52, 600 * scale);
    // A big table without controls is read from across a room.
    const labels = !rail && scale > 1.25 ? Math.min(height / 450, scale * 1.7) : scale;
    const parts = ["head", "full", "line", "large", ...(labels > scale ? ["long-names"] : [])];
    return { shape: "wide", scale, labels, middle, parts };
  }
  const spare = height - PADDING - short - (rail ? RAIL : 0);
  if (width >= 540 && width > height) {
    const middle = clamp(RIGHT_SIDE, width * 0.5, 440);
    const parts = fitting(spare + PADDING / 2, [
      ["full", full - short],
      ["line", 46],
      ["large", 50],
    ]);
    return { shape: "sideways", scale: 1, labels: 1, middle, parts: ["head", ...parts] };
  }
  const rows = rowsOf(rivals, width);
  const parts = fitting(spare - HAND * handRows - LOW_SEAT * rows, [
    ["head", 26],
    ["full", full - short + 20],
    ["line", 46 + 14 * rows],
    ["large", 60 + 30 * rows],
  ]);
  return { shape: "upright", scale: 1, labels: 1, middle: Math.min(width - 4, 440), parts };
}

/**
 * Where the rivals sit, clockwise, as the top left corners of boxes of one size. On a wide table
 * `area` is the far edge, and the viewer's neighbours sit below its ends.
 * @type {(layout: Layout, area: Size, rivals: number) => Size & {spots: number[][]}}
 */
export function seatingOf({ shape, scale, labels, middle }, area, rivals) {
  const wide = shape === "wide";
  const rows = wide ? 1 : rowsOf(rivals, area.width);
  const perSide = wide
    ? Number(rivals > 2) + Number(rivals > 5)
    : (rows - 1) * (rivals > 6 ? 2 : 1);
  const across = rivals - 2 * perSide;
  const columns = wide ? across : Math.max(across, 2 * perSide);
  const side = (area.width - middle) / 2;
  const afar = labels > scale;
  const beside = wide && (perSide || !afar) ? side - 30 * scale : Infinity;
  const width = Math.min(
    area.width / (columns + Number(afar)),
    afar ? 260 * labels : 210 * scale,
    beside,
  );
  const height = Math.min(area.height / rows, 190 * scale);
  const top = (area.height - rows * height) / 2;
  const step = wide ? Math.max(width + 8, middle / across) : area.width / across;

  const far = range(0, across - 1).map((at) => [
    (area.width - width) / 2 + (at - (across - 1) / 2) * step,
    top,
  ]);
  const right = range(0, perSide - 1).map((at) =>
    wide
      ? [area.width - (side + width) / 2, area.height * (perSide > 1 ? 0.85 : 1.15) + at * height]
      : [area.width - (area.width / columns) * (at + 0.5) - width / 2, top + height],
  );
  const left = right.map(([x, y]) => [area.width - width - x, y]).reverse();
  return { width, height, spots: [...left, ...far, ...right] };
}

/**
 * The sizes of what lies in a seat's box: the mat, and on it a cup or up to `dice` open dice.
 * @type {(box: Size, dice: number, scale: number, lifted: boolean) =>
 *   {looks: unknown[], mat: number, cup: number, die: number, perRow: number}}
 */
export function piecesOf({ width, height }, dice, scale, lifted) {
  const tall = height >= TALL_SEAT * scale;
  const tallied = height >= (TALL_SEAT + 24) * scale;
  const labels = (26 + (tall ? 30 : lifted ? 18 : 0) + (tallied ? 14 : 0)) * scale;
  const mat = height - labels;
  const gap = 3 * scale;
  const [{ die, perRow }] = range(1, dice > 6 ? 3 : 2)
    .map((rows) => {
      const perRow = Math.ceil(dice / rows);
      const fit = Math.min((width - (width < ROOMY_SEAT ? 5 : 14)) / perRow, mat / rows) - gap;
      return { perRow, die: Math.floor(Math.min(fit, 34 * scale)) };
    })
    .sort((a, b) => b.die - a.die || b.perRow - a.perRow);
  const cup = Math.min(mat, width * (tall || lifted ? 0.74 : 0.5), 104 * scale);
  const tray = Math.ceil(dice / perRow) * (die + gap);
  const looks = [
    tall ? "tall" : "low",
    tallied && "tallied",
    width < ROOMY_SEAT * scale && "narrow",
    mat - tray < TILTED_CUP && "packed",
  ];
  return { looks, mat: Math.min(mat, Math.max(cup, tray + cup / 2)), cup, die, perRow };
}
