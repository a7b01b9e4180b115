/** How often each player rolled each face in a finished game, against what fair dice give. */
import { classes, html, t } from "../../../web/kit/index.js";
import { range, sum } from "./bids.js";
import { Die } from "./pieces.js";

/** @import { GameEvent } from "../../../web/game.js" */
/** @import { Edition } from "./types.js" */

const FACES = range(1, 6);
/** The most that a fair count may fall below its usual range, and likewise above it. */
const TAIL = 0.025;

/**
 * The lowest and highest usual count of one face among so many dice, by the binomial distribution.
 * @param {number} dice
 */
export function usualRange(dice) {
  // In logarithms, since the first terms of a long game are too small for a number to hold.
  let logChance = dice * Math.log(5 / 6);
  let below = 0;
  const usual = range(0, dice).filter((count) => {
    const before = below;
    below += Math.exp(logChance);
    logChance += Math.log((dice - count) / (count + 1) / 5);
    return below > TAIL && before < 1 - TAIL;
  });
  return [usual[0], usual[usual.length - 1]];
}

/**
 * Each die is counted when it is rolled. A count of the cups at the showdowns would favour the
 * dice that players chose to keep, and leave out the straights that were rolled again.
 * @type {(events: GameEvent[], seat: number) => number[]}
 */
function countsOf(events, seat) {
  const dice = events
    .filter(({ key, args }) => /\.event\.(roll|straight)$/.test(key) && args.seat === seat)
    .flatMap(({ args }) => args.dice);
  return FACES.map((face) => dice.filter((die) => die === face).length);
}

/** @param {{events: GameEvent[], names: string[], edition: Edition}} props */
export function Rolls({ events: all, names, edition }) {
  // The cups of a position that was set up were chosen, not rolled.
  const later = all.findIndex(({ key }) => key.endsWith(".event.cup"));
  const events = all.some(({ key }) => key.endsWith(".event.set-up")) ? all.slice(later) : all;
  const bySeat = names.map((_, seat) => countsOf(events, seat));
  const together = FACES.map((_, place) => sum(bySeat.map((counts) => counts[place])));

  /** @type {(name: string, counts: number[]) => unknown} */
  function row(name, counts) {
    const dice = sum(counts);
    const [low, high] = usualRange(dice);
    return html`<tr>
      <th scope="row">
        <span class="name">${name}</span>
        <small>${t("dice.rolls.expected", { mean: (dice / 6).toFixed(1), low, high })}</small>
      </th>
      ${counts.map((count) => html`<td>${count < low || count > high ? html`<mark>${count}</mark>` : count}</td>`)}
    </tr>`;
  }

  return html`<table class=${classes("ld-rolls", edition.look)}>
      <thead>
        <tr>
          <th scope="col">${t("dice.rolls.heading")}</th>
          ${FACES.map(
            (face) =>
              html`<th scope="col">
                <${Die} face=${face} /><span class="sr-only">${edition.diceWords([face])}</span>
              </th>`,
          )}
        </tr>
      </thead>
      <tbody>
        ${names.map((name, seat) => row(name, bySeat[seat]))} ${row(t("dice.rolls.all"), together)}
      </tbody>
    </table>
    <p class="help">${t("dice.rolls.help")}</p>`;
}
