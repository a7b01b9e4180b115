/** The middle of the table: the near seat's three duels, each under its rival, then the others. */
import { Icon, classes, html } from "../../../web/kit/index.js";
import { duelInWords, explainDuel } from "./explanations.js";
import { Card, Face, Piece, Spoken, WEATHER } from "./pieces.js";
import { hasPlaced, isChoosing, nearSeat, rivalsOf } from "./seating.js";
import { titleOf, words } from "./words.js";

/** @import { Duel, Props } from "./view.js" */

/** @param {{table: Props, duels: Duel[], pair: number[], past: boolean}} props */
function DuelSpot({ table, duels, pair, past }) {
  const duel = /** @type {Duel} */ (
    duels.find(({ seats }) => pair.every((seat) => seats.includes(seat)))
  );
  const { seats, cards, gains, winner } = duel;
  const near = nearSeat(table);
  const main = pair.includes(near);
  const outcome = winner === null ? "tied" : winner === near ? "won" : "lost";
  // The NPC may repeat a card.
  const spent = (/** @type {number} */ seat) => past && main && seat < table.view.players;
  return html`<button
    type="button"
    class=${classes("wcs-duel", main ? `wcs-main seat-${pair[0]}` : "wcs-minor")}
    data-spot="duel-${seats.join("-")}"
    onClick=${() => explainDuel(table, duel, past)}
  >
    ${pair.map(
      (seat) =>
        html`<span
          class=${classes("wcs-side", winner !== null && (winner === seat ? "wcs-wins" : "wcs-loses"), spent(seat) && "wcs-spent")}
        >
          <${Card} name=${cards[seats.indexOf(seat)]} down=${hasPlaced(table, seat)} />
          <${Face} table=${table} seat=${seat} />
          ${spent(seat) && html`<${Piece} name="barred" />`}
        </span>`,
    )}
    ${
      main &&
      gains &&
      html`<span class="wcs-outcome wcs-${outcome}" aria-hidden="true"
        >${words(outcome)}<${Piece} name=${gains[seats.indexOf(near)]}
      /></span>`
    }
    <${Spoken} text=${duelInWords(table, duel)} />
  </button>`;
}

/** Before the first cards are played, the middle of the table says what beats what. */
const Primer = () =>
  html`<section class="wcs-field" aria-label=${words("primer")}>
    <h2>${words("primer")}</h2>
    <div class="wcs-primer" role="img" aria-label=${words("wheel")}>
      ${[...WEATHER, WEATHER[0]].map((name, i) => [
        i > 0 && html`<small>${words("beats")}<${Icon} name="next" /></small>`,
        html`<span><${Card} name=${name} />${titleOf(name)}</span>`,
      ])}
    </div>
  </section>`;

/** @param {{table: Props}} props */
export function Duels({ table }) {
  const { view } = table;
  // Last round's cards stay out until this screen has no more use for them.
  const past = !view.revealed && (view.phase !== "weather" || isChoosing(table));
  if (past && !view.last_duels.length) return html`<${Primer} />`;

  const near = nearSeat(table);
  const [left, across, right] = rivalsOf(near);
  /** @type {(...pair: number[]) => unknown} */
  const spot = (...pair) =>
    html`<${DuelSpot}
      table=${table}
      duels=${past ? view.last_duels : view.duels}
      pair=${pair}
      past=${past}
    />`;
  return html`<section
    class=${classes("wcs-field", past && "wcs-past")}
    aria-label=${words(past ? "last-round" : "this-round")}
  >
    <h2>${words(past ? "no-repeats" : "this-round")}</h2>
    ${[spot(left, near), spot(across, near), spot(right, near)]}
    ${[spot(left, across), spot(left, right), spot(across, right)]}
  </section>`;
}
