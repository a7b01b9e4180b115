/** Builds pictures for the rules out of the table's own pieces. */
import { Icon, classes, html } from "../../../web/kit/index.js";
import { Claim, Dice } from "./pieces.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Edition } from "./types.js" */

/** @param {Edition} edition */
export function figureKit(edition) {
  const { words } = edition;

  /**
   * Captioned by the message `board.figure.<key>`. With `wild`, ones are drawn as wild.
   * @type {(key: string, picture: ComponentChildren, args?: {wild?: boolean, look?: string, count?: number}) => ComponentChildren}
   */
  const figure = (key, picture, args = {}) =>
    html`<figure
      class=${classes("ld-figure felt", edition.look, args.wild && "wild-on", args.look)}
    >
      <div class="ld-row apart">${picture}</div>
      <figcaption>${words(`figure.${key}`, args)}</figcaption>
    </figure>`;

  /** @type {(...pieces: ComponentChildren[]) => ComponentChildren} */
  const row = (...pieces) => html`<span class="ld-row">${pieces}</span>`;

  /** @type {(dice: number[], counts?: number[]) => ComponentChildren} */
  const dice = (dice, counts) => html`<${Dice} dice=${dice} counts=${counts} />`;

  /** @type {(hands: number[][], counts?: number[]) => ComponentChildren} */
  const cups = (hands, counts) =>
    hands.map(
      (hand, seat) =>
        html`<span class="ld-group seat-${seat}"
          ><${edition.Cup} />${row(dice(hand, counts))}</span
        >`,
    );

  /** A bid by its spelling, such as `3x4`. @type {(spelling: string, look?: string) => ComponentChildren} */
  function claim(spelling, look) {
    const bid = edition.readBid(`bid ${spelling}`);
    return bid && html`<${Claim} edition=${edition} bid=${bid} look=${look} />`;
  }

  const arrow = () => html`<${Icon} name="arrow" />`;

  /** Bids that follow one another. @type {(...spellings: string[]) => ComponentChildren} */
  const raises = (...spellings) =>
    row(spellings.map((spelling, at) => [at > 0 && arrow(), claim(spelling)]));

  /** @type {(label: string, picture: ComponentChildren) => ComponentChildren} */
  const labelled = (label, picture) =>
    html`<span class="ld-group"><small>${label}</small>${picture}</span>`;

  /** A bid on fours, beside the number found. @type {(bid: number, found: number) => ComponentChildren} */
  const outcome = (bid, found) => [
    labelled(words("verdict.bid"), claim(`${bid}x4`, "marker")),
    labelled(words("verdict.found"), claim(`${found}x4`, "counts")),
  ];

  return { figure, row, dice, cups, arrow, raises, labelled, outcome };
}
