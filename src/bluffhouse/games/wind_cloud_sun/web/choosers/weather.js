/** Placing a weather card against each rival. */
import { html } from "../../../../web/kit/index.js";
import { Card, Spoken, WEATHER, Who } from "../pieces.js";
import { nearSeat, rivalsOf } from "../seating.js";
import { listed, titleOf, words } from "../words.js";
import { Commit, Question, Tile, hinted, usePick } from "./controls.js";

/** @import { Props } from "../view.js" */

/** @type {(table: Props, card: string, rival: number) => string} */
const against = ({ names }, card, rival) => words("against", { card, rival }, names);

/** @param {{table: Props, rivals: number[]}} props */
function Layouts({ table, rivals }) {
  const [picked, setPicked] = usePick(table, hinted(table)?.move);
  const { moves } = table.view;
  return html`<${Question} title=${words("ask.layout")} />
    <div class="wcs-lanes wcs-lane-names" aria-hidden="true">
      ${rivals.map((rival) => html`<${Who} table=${table} seat=${rival} />`)}
    </div>
    ${moves.map(
      ({ move, cards }) =>
        html`<${Tile}
          table=${table}
          look="wcs-layout wcs-lanes"
          on=${move === picked}
          onPick=${() => setPicked(move)}
        >
          ${cards.map((card) => html`<span aria-hidden="true"><${Card} name=${card} /><b>${titleOf(card)}</b></span>`)}
          <${Spoken} text=${listed(cards.map((card, i) => against(table, card, rivals[i])))} />
        <//>`,
    )}
    <div class="wcs-actions">
      <${Commit}
        table=${table}
        move=${moves.find(({ move }) => move === picked)}
        missing=${words("missing.layout")}
      >
        ${words("play-cards")}
      <//>
    </div>`;
}

/** @param {{table: Props, rivals: number[]}} props */
function Hand({ table, rivals }) {
  const [placed, setPlaced] = usePick(table, hinted(table)?.cards ?? ["", "", ""]);
  const next = placed.indexOf("");
  /** @type {(lane: number, card: string) => void} */
  const put = (lane, card) => setPlaced(placed.map((old, i) => (i === lane ? card : old)));
  /** @param {string} card */
  const toggle = (card) =>
    placed.includes(card) ? put(placed.indexOf(card), "") : put(next, card);

  return html`<div aria-live="polite">
      <${Question}
        title=${next < 0 ? words("ask.confirm") : words("ask.card", { rival: rivals[next] }, table.names)}
      />
    </div>
    <div class="wcs-lanes">
      ${rivals.map(
        (rival, lane) =>
          html`<button
            type="button"
            class="wcs-slot"
            aria-current=${lane === next}
            aria-label=${placed[lane] ? words("take-back", { card: placed[lane], rival }, table.names) : words("no-card", { rival }, table.names)}
            onClick=${() => put(lane, "")}
          >
            <${Who} table=${table} seat=${rival} /><${Card}
              key=${placed[lane]}
              name=${placed[lane]}
            />
          </button>`,
      )}
    </div>
    <div class="wcs-actions wcs-hand">
      ${WEATHER.map(
        (card) =>
          html`<${Tile}
            table=${table}
            look="wcs-held"
            label=${titleOf(card)}
            on=${placed.includes(card)}
            onPick=${() => toggle(card)}
          >
            <${Card} name=${card} />
          <//>`,
      )}
      <${Commit}
        table=${table}
        move=${table.view.moves.find(({ cards }) => `${cards}` === `${placed}`)}
        missing=${words("missing.cards")}
      >
        ${words("play-cards")}
      <//>
    </div>`;
}

/** @param {{table: Props}} props */
export const Weather = ({ table }) =>
  html`<${table.view.moves.length > 2 ? Hand : Layouts}
    table=${table}
    rivals=${rivalsOf(nearSeat(table))}
  />`;
