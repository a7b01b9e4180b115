/** Where the track's spaces lie: round a loop, or where the table is short, in one straight row. */

/**
 * @typedef {object} TrackLayout
 * @property {number[]} indices the spaces in sight; some may lie past the track's end
 * @property {(index: number) => {left: string, top: string}} spot where a space lies; before the
 *   first is the middle of the board
 */

const COLUMNS = 7;
const ROWS = 4;
const LOOP = 2 * (COLUMNS + ROWS - 2);

/** @type {(column: number, row: number, rows: number) => ReturnType<TrackLayout["spot"]>} */
const place = (column, row, rows) => ({
  left: `${(100 * column) / COLUMNS}%`,
  top: `${(100 * row) / rows}%`,
});

/** @type {(size: number, behind: number, marker: number, length: number) => number[]} */
function inSight(size, behind, marker, length) {
  const first = Math.max(0, Math.min(marker - behind, length - size));
  return Array.from({ length: size }, (_, step) => first + step);
}

/** The column and row of a space, clockwise from the top left. @param {number} index */
function cellOf(index) {
  const [right, bottom, at] = [COLUMNS - 1, ROWS - 1, index % LOOP];
  if (index < 0) return [right / 2, bottom / 2];
  if (at <= right) return [at, 0];
  if (at <= right + bottom) return [right, at - right];
  if (at <= 2 * right + bottom) return [2 * right + bottom - at, bottom];
  return [0, LOOP - at];
}

/**
 * A long track starts its next lap ten spaces behind the marker.
 * @type {(marker: number, length: number) => TrackLayout}
 */
export const loop = (marker, length) => ({
  indices: inSight(LOOP, 10, marker, length),
  spot(index) {
    const [column, row] = cellOf(index);
    return place(column, row, ROWS);
  },
});

/** @type {(marker: number, length: number) => TrackLayout} */
export function straight(marker, length) {
  const indices = inSight(COLUMNS, 1, marker, length);
  return { indices, spot: (index) => place(Math.max(0, index - indices[0]), 1, 2) };
}
