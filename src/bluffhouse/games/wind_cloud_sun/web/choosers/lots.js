/** Picking goods to sell together. A pick stands only if one of the engine's moves sells just that. */
import { html, useChoice } from "../../../../web/kit/index.js";
import { SaleTile } from "./controls.js";

/** @import { Move, Props } from "../view.js" */

/** @param {Move} move a home sale, or a clover's use */
export const lotOf = ({ goods, plants }) => goods ?? plants;

/** @param {string[]} lot */
const keyOf = (lot) => [...lot].sort().join();

/**
 * @param {Props} table
 * @param {string[]} items the goods to pick from
 * @param {Move[]} moves those that sell them, legal or barred
 * @param {Move | undefined} first the move to start from
 * @returns {[Move | undefined, unknown]} the move picked, and the tiles
 */
export function useLot(table, items, moves, first) {
  const byLot = new Map(moves.map((move) => [keyOf(lotOf(move)), move]));
  /** @param {number[]} places */
  const moveFor = (places) => byLot.get(keyOf(places.map((place) => items[place])));
  /** @param {number[]} places */
  const legalFor = (places) => (moveFor(places)?.why ? undefined : moveFor(places));

  /** @type {number[]} */
  const start = [];
  for (const item of first ? lotOf(first) : []) {
    start.push(items.findIndex((other, place) => other === item && !start.includes(place)));
  }
  const [picked, setPicked] = useChoice(`${first?.move} ${table.hint?.move}`, start);

  /** @param {number} place */
  function toggle(place) {
    if (picked.includes(place)) return setPicked(picked.filter((other) => other !== place));
    // Keep the new pick, and as many earlier ones as can be sold with it, the latest first.
    setPicked(
      picked.reduceRight((lot, old) => (legalFor([old, ...lot]) ? [old, ...lot] : lot), [place]),
    );
  }

  const tiles = items.map(
    (good, place) =>
      html`<${SaleTile}
        key=${`${good} ${place}`}
        table=${table}
        good=${good}
        sale=${/** @type {Move} */ (moveFor([place]))}
        on=${picked.includes(place)}
        onPick=${() => toggle(place)}
      />`,
  );
  return [legalFor(picked), tiles.length > 0 && html`<div class="wcs-options">${tiles}</div>`];
}
