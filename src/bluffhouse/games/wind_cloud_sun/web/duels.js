/** The middle of the table: the near seat's three duels, each under its rival, then the others. */
import { Icon, classes, html, useRef, useSize } from "../../../web/kit/index.js";
import { duelInWords, explainDuel } from "./explanations.js";
import { Card, Face, Piece, Spoken, WEATHER } from "./pieces.js";
import { hasPlaced, nearSeat, rivalsOf } from "./seating.js";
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
  const cannotRepeat = (/** @type {number} */ seat) => past && main && seat < table.view.players;
  return html`<button
    type="button"
    class=${classes("wcs-duel", main ? `wcs-main seat-${pair[0]}` : "wcs-minor")}
    data-spot="duel-${seats.join("-")}"
    onClick=${() => explainDuel(table, duel, past)}
  >
    ${pair.map(
      (seat) =>
        html`<span
          class=${classes("wcs-side", winner !== null && (winner === seat ? "wcs-wins" : "wcs-loses"), cannotRepeat(seat) && "wcs-no-repeat")}
        >
          <${Card} name=${cards[seats.indexOf(seat)]} down=${hasPlaced(table, seat)} />
          <${Face} table=${table} seat=${seat} />
          ${cannotRepeat(seat) && html`<${Piece} name="barred" />`}
        </span>`,
    )}
    ${
      main &&
      gains &&
      html`<span class="wcs-outcome wcs-${outcome}" aria-hidden="true"
        >${table.seat === null && html`<${Face} table=${table} seat=${near} />`}${words(outcome)}<${Piece}
          name=${gains[seats.indexOf(near)]}
      /></span>`
    }
    <${Spoken} text=${duelInWords(table, duel)} />
  </button>`;
}

/** Before the first cards are played, the middle of the table says what beats what. */
const WhatBeatsWhat = () =>
  html`<div class="wcs-primer" role="img" aria-label=${words("wheel")}>
    ${[...WEATHER, WEATHER[0]].map((name, i) => [
      i > 0 && html`<small>${words("beats")}<${Icon} name="next" /></small>`,
      html`<span><${Card} name=${name} /><span>${titleOf(name)}</span></span>`,
    ])}
  </div>`;

/** The heights below which the field gives up its heading, a line for outcomes, and other duels. */
const HEIGHT_STEPS = { "wcs-low": 160, "wcs-lower": 132, "wcs-lowest": 108 };

/** @param {{table: Props}} props */
export function Duels({ table }) {
  const { view } = table;
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  const { width, height } = useSize(field);
  const near = nearSeat(table);
  // A round can pass with no decision in it, so its results stay until new cards replace them.
  const playedAnew =
    (table.seat !== null && hasPlaced(table, near)) || view.seats.some((seat) => seat.weather);
  const past = !view.revealed && !playedAnew;
  const primer = past && !view.last_duels.length;

  const [left, across, right] = rivalsOf(near);
  const pairs = [
    [left, near],
    [across, near],
    [right, near],
    [left, across],
    [left, right],
    [across, right],
  ];
  const duels = past ? view.last_duels : view.duels;
  const heightSteps = Object.entries(HEIGHT_STEPS).map(([name, below]) => height < below && name);
  return html`<section
    ref=${field}
    class=${classes("wcs-field", past && !primer && "wcs-past", ...heightSteps)}
    style=${{ "--fw": `${width / 100}px`, "--fh": `${height / 100}px` }}
    aria-label=${words(primer ? "primer" : past ? "last-round" : "this-round")}
  >
    <h2>${words(primer ? "primer" : past ? "no-repeats" : "this-round")}</h2>
    ${
      primer
        ? html`<${WhatBeatsWhat} />`
        : pairs.map(
            (pair) => html`<${DuelSpot} table=${table} duels=${duels} pair=${pair} past=${past} />`,
          )
    }
  </section>`;
}
