/** The farmer's two decisions: a special for the stash, and one for a new clover. */
import { Icon, html, say } from "../../../../web/kit/index.js";
import { stashedInWords } from "../explanations.js";
import { Face, Special } from "../pieces.js";
import { GAME, powerInWords, titleOf, words } from "../words.js";
import { Commit, Question, Tile, hinted, usePick } from "./controls.js";

/** @import { Props } from "../view.js" */

/** @param {{table: Props}} props */
export function Stash({ table }) {
  const { top, moves } = table.view;
  // The places of the top cards: the one kept, then the others as they go back.
  /** @type {number[]} */
  const start = [];
  for (const card of hinted(table)?.cards ?? top) {
    start.push(top.findIndex((other, place) => other === card && !start.includes(place)));
  }
  const [order, setOrder] = usePick(table, start);
  const cards = order.map((place) => top[place]);
  const [kept, ...returned] = order;

  return html`<${Question} title=${words("ask.stash")} />
    <div class="wcs-options wcs-thirds">
      ${top.map(
        (name, place) =>
          html`<${Tile}
            table=${table}
            look="wcs-named"
            on=${place === kept}
            onPick=${() => setOrder([place, ...order.filter((other) => other !== place)])}
          >
            <${Special} name=${name} />
            <span
              ><b>${titleOf(name)}</b><small>${words(`goes.${order.indexOf(place)}`)}</small></span
            >
          <//>`,
      )}
    </div>
    <p class="wcs-note" aria-live="polite">${powerInWords(cards[0], table.view.amounts)}</p>
    <div class="wcs-actions">
      ${
        returned.length > 1 &&
        html`<button
          type="button"
          class="button"
          onClick=${() => setOrder([kept, returned[1], returned[0]])}
        >
          <${Icon} name="again" />${words("swap")}
        </button>`
      }
      <${Commit} table=${table} move=${moves.find((move) => `${move.cards}` === `${cards}`)}>
        ${say({ key: `${GAME}.move.stash-last`, args: { kept: cards[0] } })}
      <//>
    </div>`;
}

/** @param {{table: Props}} props */
export function Draw({ table }) {
  const { moves, stash } = table.view;
  const [place, setPlace] = usePick(table, (hinted(table) ?? moves[0]).place);
  const special = place !== null && stash[place].special;
  const about = place === null ? words("about.deck") : stashedInWords(table, place);

  return html`<${Question} title=${words("ask.draw")} />
    <div class="wcs-options wcs-draws">
      ${moves.map((move) => {
        const card = move.place === null ? null : stash[move.place];
        const label = move.place === null ? words("deck") : stashedInWords(table, move.place);
        return html`<${Tile}
          table=${table}
          look=${card ? "wcs-stashed" : "wcs-deck"}
          label=${label}
          on=${move.place === place}
          onPick=${() => setPlace(move.place)}
        >
          <${Special} name=${card?.special} />
          ${card ? card.by !== null && html`<${Face} table=${table} seat=${card.by} />` : label}
        <//>`;
      })}
    </div>
    <p class="wcs-note" aria-live="polite">
      ${special ? words("named-power", { special, power: powerInWords(special, table.view.amounts) }) : about}
    </p>
    <div class="wcs-actions">
      <${Commit} table=${table} move=${moves.find((move) => move.place === place)}>
        ${say({ key: `${GAME}.move.draw-${place === null ? "deck" : "stash"}`, args: { number: (place ?? 0) + 1 } })}
      <//>
    </div>`;
}
