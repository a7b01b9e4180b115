/** The final standings: the winner, then the others by how long they lasted. */
import { Avatar, html } from "../../../web/kit/index.js";
import { words } from "./bids.js";

/** @import { Props } from "./types.js" */

/** The round in which each seat went out. @param {Props} props */
function lastRounds({ view, events }) {
  const rounds = view.scores.map(() => Infinity);
  let round = 1;
  for (const { key, args } of events) {
    if (key === "liars-dice.event.round") round = args.round;
    if (key === "liars-dice.event.out") rounds[args.seat] = round;
  }
  return rounds;
}

/** @param {Props} props */
export function Result(props) {
  const { view, names } = props;
  const rounds = lastRounds(props);
  const seats = [...rounds.keys()].sort((a, b) => rounds[b] - rounds[a]);
  return html`<ol class="ld-result">
    ${seats.map(
      (seat) =>
        html`<li key=${seat}>
          <b>${1 + rounds.filter((round) => round > rounds[seat]).length}</b>
          <${Avatar} seat=${seat} name=${names[seat]} />
          <span class="name">${names[seat]}</span>
          <span class="muted small">
            ${
              view.scores[seat]
                ? words("result.left", { dice: view.scores[seat] })
                : words("result.out", { round: rounds[seat] })
            }
          </span>
        </li>`,
    )}
  </ol>`;
}
