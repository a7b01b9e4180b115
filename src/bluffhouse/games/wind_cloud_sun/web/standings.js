/** Each player's score, item by item. */
import { classes, html, t } from "../../../web/kit/index.js";
import { Piece, Who } from "./pieces.js";
import { GAME, rule, words } from "./words.js";

/** @import { Props, Standing } from "./view.js" */

/** @type {[keyof Standing, string][]} */
const ITEMS = [
  ["coins", "coin"],
  ["triangles", "triangle"],
  ["xs", "x"],
  ["plant", "corn"],
  ["clovers", "clover"],
  ["total", "score"],
];

/** @param {{table: Props}} props */
export function Standings({ table }) {
  const { standings, winner } = table.view;
  const ranked = [...standings.keys()].sort(
    (a, b) =>
      standings[b].total - standings[a].total || Number(b === winner) - Number(a === winner),
  );
  return html`<table class="wcs-standings">
    <caption class="sr-only">
      ${words("standings")}
    </caption>
    <thead>
      <tr>
        <th scope="col"><span class="sr-only">${words("player")}</span></th>
        ${ITEMS.map(
          ([item, piece]) =>
            html`<th scope="col" title=${words(`item.${item}`)}>
              <${Piece} name=${piece} /><span class="sr-only">${words(`item.${item}`)}</span>
            </th>`,
        )}
      </tr>
    </thead>
    <tbody>
      ${ranked.map(
        (seat) =>
          html`<tr key=${seat} class=${classes(seat === winner && "wcs-winner")}>
            <th scope="row"><${Who} table=${table} seat=${seat} /></th>
            ${ITEMS.map(([item]) => html`<td>${standings[seat][item]}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {Props} table */
export function Result(table) {
  const { ending, standings } = table.view;
  const best = Math.max(...standings.map(({ total }) => total));
  const tied = standings.filter(({ total }) => total === best).length > 1;
  return html`<div class="stack">
    <${Standings} table=${table} />
    <p class="muted small">${t(`${GAME}.event.end-${ending}`)} ${words("about.final")}</p>
    ${tied && html`<p class="small">${rule("end.tie")}</p>`}
  </div>`;
}
