/** The rivals round the table. */
import { classes, html, useRef, useSize } from "../../../web/kit/index.js";
import { describe, explainPlace } from "./explain.js";
import { piecesOf, seatingOf } from "./layout.js";
import { Dice } from "./pieces.js";
import { Change, Plate, Shaker, Speech, Tally, countsAt, looksOf } from "./seat-parts.js";

/** @import { Layout } from "./layout.js" */
/** @import { Place, Props } from "./types.js" */

/** @param {{place: Place, props: Props, spot: number[]}} props */
function Rival({ place, props, spot: [left, top] }) {
  const { cup, shown, size } = place;
  const open = place.score > 0 && (cup !== null || shown.length > 0);
  const counts = countsAt(place);
  return html`<li
    class=${classes("ld-rival", looksOf(place), open && "open")}
    style=${{ left: `${left}px`, top: `${top}px` }}
    data-seat=${place.seat}
  >
    <button type="button" onClick=${() => explainPlace(place, props)}>
      <span class="sr-only">${describe(place, props)}</span>
      <span class="ld-seat" aria-hidden="true">
        <span class="ld-mat">
          <${Shaker} place=${place} props=${props} />
          ${
            open &&
            html`<span class="ld-dice">
              <${Dice} dice=${cup ?? Array(size).fill(0)} counts=${counts} />
              <${Dice} dice=${shown} counts=${counts} look="revealed" />
            </span>`
          }
        </span>
        <${Plate} place=${place} props=${props} />
        <${Tally} place=${place} props=${props} />
        <span class="ld-says">
          <${Speech} place=${place} props=${props} /><${Change} place=${place} props=${props} />
        </span>
      </span>
    </button>
  </li>`;
}

/** @param {{places: Place[], props: Props, layout: Layout, lifted: boolean}} props */
export function Rivals({ places, props, layout, lifted }) {
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  const { spots, ...box } = seatingOf(layout, useSize(area), places.length);
  const most = Math.max(1, ...places.map(({ size, shown }) => size + shown.length));
  const { looks, mat, cup, die, perRow } = piecesOf(box, most, layout.labels, lifted);
  return html`<ul
    ref=${area}
    class=${classes("ld-rivals", ...looks)}
    style=${{
      "--seat-width": `${box.width}px`,
      "--seat-height": `${box.height}px`,
      "--mat": `${mat}px`,
      "--cup": `${cup}px`,
      "--tray-die": `${die}px`,
      "--per-row": perRow,
    }}
    aria-label=${props.edition.words("rivals")}
  >
    ${places.map(
      (place, at) =>
        html`<${Rival} key=${place.seat} place=${place} props=${props} spot=${spots[at]} />`,
    )}
  </ul>`;
}
