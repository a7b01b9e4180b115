/** What a tapped piece is for. */
import { explain, html, prose, t } from "../../../web/kit/index.js";
import { STAR, bidsOn, words } from "./bids.js";
import { Cup, Dice, Die, SpaceFace } from "./pieces.js";

/** @import { Place, Props } from "./types.js" */

/** @param {(string | false | null)[]} lines */
const paragraphs = (lines) =>
  html`<div class="stack">${lines.map((line) => line && html`<p>${line}</p>`)}</div>`;

/** @param {import("preact").ComponentChildren} pieces */
const art = (pieces) => html`<div class="ld-art felt">${pieces}</div>`;

/** @type {(face: number, revealed: boolean, options: Props["options"]) => void} */
export function explainDie(face, revealed, options) {
  const key = face === STAR ? "about.star" : "about.die";
  explain(
    words(`${key}.title`, { face }),
    paragraphs([
      words(key, { face }),
      revealed && words("about.revealed"),
      !revealed && options.reroll && words("about.reroll"),
    ]),
    art(html`<${Die} face=${face} />`),
  );
}

/**
 * All that can be seen at a place, in sentences.
 * @type {(place: Place, names: string[]) => string}
 */
export function describe(place, names) {
  const { seat, dice, cup, shown, bid, change } = place;
  if (!dice) return t("liars-dice.event.out", { seat }, names);
  const facts = [
    words("seat.holds", { seat, dice }, names),
    cup?.length ? words("seat.cup", { dice: cup }) : "",
    shown.length ? words("seat.shown", { dice: shown }) : "",
    bid ? words("seat.bid", bid) : "",
    change ? words(change > 0 ? "seat.gains" : "seat.loses", { dice: Math.abs(change) }) : "",
    place.onTurn ? words("seat.on-turn") : "",
  ];
  return prose(facts.filter(Boolean));
}

/** @type {(place: Place, names: string[]) => void} */
export function explainPlace(place, names) {
  const cup = place.cup ?? Array(place.dice - place.shown.length).fill(0);
  explain(
    names[place.seat],
    paragraphs([describe(place, names), place.dice > 0 && words("about.cup")]),
    art(
      html`<span class="seat-${place.seat}"><${Cup} /></span>
        <${Dice} dice=${cup} counting=${place.counting} />
        <${Dice} dice=${place.shown} counting=${place.counting} look="revealed" />`,
    ),
  );
}

/** @type {(space: string, props: Props) => void} */
export function explainSpace(space, { view, names }) {
  const [{ count, face }] = bidsOn(space);
  const stars = face === STAR;
  const [seat, bid] = view.bids.at(-1) ?? [];
  const holdsMarker = bid?.count === count && (bid.face === STAR) === stars;
  explain(
    words(stars ? "space.stars" : "space.number", { count }),
    paragraphs([
      holdsMarker && words("about.marker", { seat, ...bid }, names),
      words(stars ? "about.star-space" : "about.space", { count }),
      words("about.track"),
    ]),
    art(
      html`<span class="ld-space ${stars ? "stars" : ""}"><${SpaceFace} space=${space} /></span>
        ${holdsMarker && html`<${Die} face=${bid.face} look="red" />`}`,
    ),
  );
}
