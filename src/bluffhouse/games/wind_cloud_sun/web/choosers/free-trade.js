/** Free Trade: a tile for each other market, which a tap turns to the next plant that it buys. */
import { Icon, html } from "../../../../web/kit/index.js";
import { Piece, Spoken, Who } from "../pieces.js";
import { rivalsOf } from "../seating.js";
import { titleOf, words } from "../words.js";
import { Pays, Tile } from "./controls.js";

/** @import { Move, Props } from "../view.js" */

/** @type {(use: Move, host: number) => string | undefined} */
const soldAt = (use, host) => use.plants[use.hosts.indexOf(host)];

/**
 * @param {{table: Props, uses: Move[], picked: Move, onPick: (use: Move) => void}} props
 *   `uses` are all those of Free Trade, legal or barred
 */
export function FreeTrade({ table, uses, picked, onPick }) {
  const legal = uses.filter(({ why }) => !why);

  /** @type {(host: number, plant?: string) => Move} with as many of the other sales as can stay */
  const withSale = (host, plant) =>
    legal
      .filter((use) => soldAt(use, host) === plant)
      .filter((use) =>
        use.hosts.every((at) => at === host || soldAt(use, at) === soldAt(picked, at)),
      )
      .reduce((most, use) => (use.hosts.length > most.hosts.length ? use : most));

  return html`<div class="wcs-options wcs-thirds" role="group" aria-label=${words("which-market")}>
    ${rivalsOf(table.view.acting ?? 0).map((host) => {
      const alone = (/** @type {Move} */ use) => `${use.hosts}` === `${host}`;
      const sales = legal.filter(alone);
      const plant = soldAt(picked, host);
      const now = sales.findIndex(({ plants }) => plants[0] === plant);
      return html`<${Tile}
        table=${table}
        look="wcs-away"
        on=${Boolean(plant)}
        barred=${sales.length ? undefined : uses.find(alone)}
        onPick=${() => onPick(withSale(host, sales[now + 1]?.plants[0]))}
      >
        ${
          plant
            ? html`<${Piece} name=${plant} /><${Spoken} text=${titleOf(plant)} /><${Pays}
                  move=${sales[now]}
                />`
            : html`<${Icon} name=${sales.length ? "plus" : "close"} /><${Spoken}
                  text=${words("nothing")}
                />`
        }
        <${Who} table=${table} seat=${host} />
      <//>`;
    })}
  </div>`;
}
