/** The middle of the table: the near seat's three duels, each under its rival, then the others. */
import { classes, html } from "../../kit/index.js";
import { duelInWords, explainDuel } from "./explanations.js";
import { Card, Face, Piece } from "./pieces.js";
import { hasPlaced, isChoosing, nearSeat, rivalsOf } from "./seating.js";
import { words } from "./words.js";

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
  return html`<button
    type="button"
    class=${classes("wcs-duel", main ? "wcs-main" : "wcs-minor")}
    data-spot="duel-${seats.join("-")}"
    aria-label=${duelInWords(table, duel)}
    onClick=${() => explainDuel(table, duel, past)}
  >
    ${pair.map(
      (seat) =>
        html`<span
          class=${classes("wcs-side", winner !== null && (winner === seat ? "wcs-wins" : "wcs-loses"))}
        >
          <${Card} name=${cards[seats.indexOf(seat)]} down=${hasPlaced(table, seat)} />
          <${Face} table=${table} seat=${seat} />
        </span>`,
    )}
    ${
      main &&
      gains &&
      html`<span class="wcs-outcome wcs-${outcome}"
        >${words(outcome)}<${Piece} name=${gains[seats.indexOf(near)]}
      /></span>`
    }
  </button>`;
}

/** @param {{table: Props}} props */
export function Duels({ table }) {
  const { view } = table;
  // Last round's cards stay out until this screen has no more use for them.
  const past =
    view.last_duels.length > 0 && !view.revealed && (view.phase !== "weather" || isChoosing(table));
  const near = nearSeat(table);
  const [left, across, right] = rivalsOf(near);
  const pairs = [
    [left, near],
    [across, near],
    [right, near],
    [left, across],
    [left, right],
    [across, right],
  ];
  const title = words(past ? "last-round" : "this-round");
  return html`<section class=${classes("wcs-field", past && "wcs-past")} aria-label=${title}>
    <h2>${title}</h2>
    ${pairs.map(
      (pair) =>
        html`<${DuelSpot}
          table=${table}
          duels=${past ? view.last_duels : view.duels}
          pair=${pair}
          past=${past}
        />`,
    )}
  </section>`;
}
