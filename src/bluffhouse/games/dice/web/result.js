/** The final standings: by score, then by how long each lasted. A sole loser comes first. */
import { Avatar, classes, html } from "../../../web/kit/index.js";
import { Heart } from "./pieces.js";

/** @import { Props } from "./types.js" */

/** The round in which each seat went out, or else the last. @param {Props} props */
function lastRounds({ view, events }) {
  const rounds = view.scores.map(() => view.round);
  let round = 1;
  for (const { key, args } of events) {
    if (key.endsWith(".event.round")) round = args.round;
    if (key.endsWith(".event.out")) rounds[args.seat] = round;
  }
  return rounds;
}

/** @param {{props: Props}} props */
export function Result({ props }) {
  const { view, names, edition } = props;
  const { scores, loser, winner } = view;
  const rounds = lastRounds(props);
  /** Negative if `a` did better. @type {(a: number, b: number) => number} */
  const compare = (a, b) => scores[b] - scores[a] || rounds[b] - rounds[a];
  const others = [...scores.keys()].filter((seat) => seat !== loser && seat !== winner);
  const seats = [loser, winner, ...others.sort(compare)].filter((seat) => seat !== null);

  /** @param {number} seat */
  function detail(seat) {
    if (scores[seat]) return edition.words("result.left", { count: scores[seat] });
    return edition.words(seat === loser ? "result.loser" : "result.out", { round: rounds[seat] });
  }

  return html`<ol class="ld-result">
    ${seats.map(
      (seat) =>
        html`<li key=${seat} class=${classes(seat === loser && "loser")}>
          <b>
            ${
              seat === loser
                ? html`<${Heart} look="lost" />`
                : 1 + seats.filter((other) => compare(other, seat) < 0).length
            }
          </b>
          <${Avatar} seat=${seat} name=${names[seat]} />
          <span class="name">${names[seat]}</span>
          <span class="muted small">${detail(seat)}</span>
        </li>`,
    )}
  </ol>`;
}
