/** The players round the table: rivals across it, and one place at the near edge. */
import { Avatar, Icon, classes, html } from "../../../web/kit/index.js";
import { words } from "./bids.js";
import { describe, explainDie, explainPlace } from "./explain.js";
import { Claim, Cup, Dice, Die, marked } from "./pieces.js";

/** @import { Move } from "./move.js" */
/** @import { Place, Props } from "./types.js" */

/** @param {Place} place */
const looks = (place) =>
  classes(
    `seat-${place.seat}`,
    place.cup && "lifted",
    place.counting && "counting",
    place.onTurn && "on-turn",
    place.won && "won",
    !place.dice && "out",
  );

/** A small square for each die, crossed out if it has just been lost. @param {{place: Place}} props */
const Tally = ({ place: { dice, change } }) =>
  html`<span class="ld-tally" aria-hidden="true">
    ${Array.from(
      { length: dice + Math.max(change, 0) },
      (_, index) =>
        html`<i class=${index >= dice ? "gained" : index >= dice + change ? "lost" : null}></i>`,
    )}
  </span>`;

/** @param {{place: Place}} props */
function Speech({ place: { dice, bid, standing, call } }) {
  if (call)
    return html`<span key="call" class="ld-speech ${call}">${words(`shout.${call}`)}</span>`;
  if (!dice) return html`<span class="ld-gone">${words("out")}</span>`;
  return (
    bid &&
    html`<span key="${bid.count} ${bid.face}" class=${classes("ld-speech", standing && "standing")}>
      <${Claim} bid=${bid} />
    </span>`
  );
}

/** @param {{place: Place}} props */
const Change = ({ place: { change } }) =>
  change !== 0 &&
  html`<b class=${classes("ld-change", change > 0 && "gain")}>
    ${change > 0 ? "+" : "−"}${Math.abs(change)}
  </b>`;

/** @param {{place: Place, name: string}} props */
const Plate = ({ place, name }) =>
  html`<span class="ld-plate">
    ${(place.won || place.onTurn) && html`<${Icon} name=${place.won ? "crown" : "play"} />`}
    <span class="name">${name}</span>
  </span>`;

/** @param {{place: Place}} props */
const Shaker = ({ place }) =>
  html`<span class="ld-shaker" key=${place.roll}>
    <${Cup} />
    ${!place.cup && place.dice > 0 && html`<b class="ld-held">${place.dice - place.shown.length}</b>`}
  </span>`;

/** @param {{place: Place, props: Props}} props */
function Rival({ place, props: { names, players } }) {
  const { seat, cup, shown, counting } = place;
  return html`<li class="ld-rival ${looks(place)}" data-seat=${seat}>
    <button type="button" onClick=${() => explainPlace(place, names)}>
      <span class="sr-only">${describe(place, names)}</span>
      <span class="ld-mat" aria-hidden="true">
        <${Shaker} place=${place} />
        <span class="ld-dice">
          <${Dice} dice=${cup ?? []} counting=${counting} />
          <${Dice} dice=${shown} counting=${counting} look="revealed" />
        </span>
        <${Change} place=${place} />
      </span>
      <${Avatar} seat=${seat} name=${names[seat]} player=${players[seat]} />
      <span class="ld-label" aria-hidden="true">
        <${Plate} place=${place} name=${names[seat]} />
        <${Tally} place=${place} />
        <span class="ld-says"><${Speech} place=${place} /></span>
      </span>
    </button>
  </li>`;
}

/** @param {{places: Place[], props: Props}} props */
export const Rivals = ({ places, props }) =>
  html`<ul class="ld-rivals of-${places.length}" aria-label=${words("rivals")}>
    ${places.map((place) => html`<${Rival} key=${place.seat} place=${place} props=${props} />`)}
  </ul>`;

/**
 * The near place's dice. Each is a button: it picks the die to reveal, or else explains it.
 * @param {{place: Place, props: Props, move: Move}} props
 */
function Hand({ place, props, move }) {
  const { cup, shown, counting, roll } = place;
  const picking = move.mayReveal && !counting;

  /** @type {(face: number, index: number, revealed: boolean) => unknown} */
  function die(face, index, revealed) {
    const pickable = picking && !revealed;
    const look = classes(revealed && "revealed", marked(face, counting));
    return html`<button
      type="button"
      aria-label=${words(revealed ? "die.revealed" : "die", { face })}
      aria-pressed=${pickable ? move.picks.includes(index) : null}
      onClick=${() => (pickable ? move.pick(index) : explainDie(face, revealed, props.options))}
    >
      <${Die} key=${revealed ? face : roll} face=${face} order=${index} look=${look} />
    </button>`;
  }

  return html`<div class="ld-hand">
    ${
      cup
        ? cup.map((face, index) => die(face, index, false))
        : html`<${Dice} dice=${Array(place.dice - shown.length).fill(0)} />`
    }
    ${shown.map((face, index) => die(face, index, true))}
  </div>`;
}

/** @param {{place: Place, props: Props, move: Move}} props */
export function Near({ place, props, move }) {
  const { names, players, seat: viewer } = props;
  const { seat, counting } = place;
  const mine = seat === viewer;
  const invite = move.mayReveal && !counting;
  return html`<section
    class="ld-near ${looks(place)}"
    data-seat=${seat}
    aria-label=${mine ? words("your-dice") : names[seat]}
  >
    <div class="ld-near-head">
      <${Avatar} seat=${seat} name=${names[seat]} player=${players[seat]} />
      <${Plate} place=${place} name=${names[seat]} />
      ${
        invite
          ? html`<span class="ld-invite">${words("tap-to-reveal")}</span>`
          : html`<${Tally} place=${place} /><${Speech} place=${place} />`
      }
    </div>
    <button type="button" class="ld-mat" onClick=${() => explainPlace(place, names)}>
      <span class="sr-only">${describe(place, names)}</span>
      <span aria-hidden="true"><${Shaker} place=${place} /><${Change} place=${place} /></span>
    </button>
    ${
      place.dice
        ? html`<${Hand} place=${place} props=${props} move=${move} />`
        : html`<p class="ld-hand">${mine && !props.finished && words("watching")}</p>`
    }
  </section>`;
}
