/** The table on a TV: from nobody's side, and with only what can be read across a room. */
import { classes, html, say, useBoardSize } from "../../../web/kit/index.js";
import { Card, Face } from "./pieces.js";
import { SeatMat } from "./seat.js";
import { hasPlaced } from "./seating.js";
import { latestNews } from "./tray.js";
import { phaseName, words } from "./words.js";

/** @import { Duel, Props } from "./view.js" */

/** It is laid out at about this size, and magnified. */
const [WIDTH, HEIGHT] = [680, 440];

/** @param {{table: Props, duel: Duel}} props */
const Pairing = ({ table, duel: { seats, cards, gains, winner } }) =>
  html`<li>
    ${seats.map(
      (seat, side) =>
        html`<span
          class=${classes("wcs-side", winner !== null && (winner === seat ? "wcs-wins" : "wcs-loses"))}
        >
          <${Face} table=${table} seat=${seat} />
          <${Card} name=${cards[side]} down=${hasPlaced(table, seat)} />
        </span>`,
    )}
    <b class="name">
      ${gains && (winner === null ? words("tie") : words("winner", { seat: winner }, table.names))}
    </b>
  </li>`;

/** @param {Props} table */
export function Screen(table) {
  const { view, names, events } = table;
  const { width, height } = useBoardSize();
  const scale = Math.min(width / WIDTH, height / HEIGHT);
  const past = !view.revealed && view.last_duels.length > 0;
  const round = { round: view.round, rounds: view.rounds };
  const [news] = latestNews(events);
  return html`<div
    class="wcs-screen felt"
    style=${{ width: `${width / scale}px`, height: `${height / scale}px`, transform: `scale(${scale})` }}
  >
    <h2>${words("round-of", round)} · ${phaseName(view.phase)}</h2>
    <div class="wcs-screen-seats">
      ${view.seats.map((_, seat) => html`<${SeatMat} key=${seat} table=${table} seat=${seat} near />`)}
    </div>
    <section>
      <h3>${words(past ? "last-round" : "this-round")}</h3>
      <ul>
        ${(past ? view.last_duels : view.duels).map((duel) => html`<${Pairing} table=${table} duel=${duel} />`)}
      </ul>
    </section>
    <p>${news && say(news, names)}</p>
  </div>`;
}
