/** What a tapped piece is for. */
import { explain, html, prose } from "../../../web/kit/index.js";
import { Dice } from "./pieces.js";
import { countsAt } from "./seat-parts.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Edition, Place, Props, View } from "./types.js" */

/** @type {(edition: Edition, title: string, lines: unknown[], pieces: ComponentChildren) => void} */
export function explainPieces(edition, title, lines, pieces) {
  explain(
    title,
    html`<div class="stack">${lines.filter(Boolean).map((line) => html`<p>${line}</p>`)}</div>`,
    html`<div class="ld-art felt ${edition.look}">${pieces}</div>`,
  );
}

/** The name of the messages that say whether a face is wild just now, and why. @param {View} view */
export function wildnessOf({ wild, wild_face, mode }) {
  if (mode !== "ordinary") return mode;
  return wild ? "on" : wild_face ? "off" : "never";
}

/**
 * All that can be seen at a place, in sentences.
 * @type {(place: Place, props: Props) => string}
 */
export function describe(place, { edition, names, players }) {
  const { seat, score, cup, shown, bid, change, tally, straight } = place;
  const { words, diceWords } = edition;
  if (!score) return words("seat.out", { seat }, names);
  const { bot, online } = players[seat];
  const facts = [
    words("seat.holds", { seat, count: score }, names),
    bot ? words("seat.bot") : !online && words("seat.away"),
    straight && words("seat.straight", { dice: diceWords(straight) }),
    cup?.length && words("seat.cup", { dice: diceWords(cup) }),
    shown.length && words("seat.shown", { dice: diceWords(shown) }),
    bid && words("seat.bid", { bid: edition.bidWords(bid) }),
    tally &&
      words(`seat.counts${tally.bonus ? ".full" : tally.straight ? ".straight" : ""}`, tally),
    change && words(change > 0 ? "seat.gains" : "seat.loses", { count: Math.abs(change) }),
    place.onTurn && words("seat.on-turn"),
  ];
  return prose(facts.filter((fact) => typeof fact === "string"));
}

/** @type {(place: Place, props: Props) => void} */
export function explainPlace(place, props) {
  const { edition, view, options } = props;
  const { words } = edition;
  const inPlay = place.score > 0 && !place.tally;
  explainPieces(
    edition,
    props.names[place.seat],
    [
      describe(place, props),
      inPlay && words(place.cup ? `about.wild.${wildnessOf(view)}` : "about.cup"),
      inPlay && place.shown.length && words("about.revealed"),
      inPlay && place.cup && options.reroll && words("about.reroll"),
      place.tally && words("about.marks"),
    ],
    html`<span class="seat-${place.seat}"><${edition.Cup} /></span>
      <${Dice} dice=${place.cup ?? Array(place.size).fill(0)} counts=${countsAt(place)} />
      <${Dice} dice=${place.shown} counts=${countsAt(place)} look="revealed" />`,
  );
}
