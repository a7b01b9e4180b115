/** Pictures for the rules, made of the table's own pieces. */
import { Icon, classes, html } from "../../../web/kit/index.js";
import { FACES, STAR, words } from "../../dice/web/bids.js";
import { Claim, Cup, Dice, Die, SpaceFace } from "../../dice/web/pieces.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Figures, Options } from "../../../web/game.js" */

const HAND = [1, 4, 4, 5, STAR];
/** Three cups in which four dice count as fours. */
const CUPS = [
  [2, 4, STAR],
  [1, 3, 4],
  [4, 5, 5],
];
const FOUND = 4;

/** @type {(caption: string, picture: ComponentChildren) => ComponentChildren} */
const figure = (caption, picture) =>
  html`<figure class="ld-figure felt">
    <div class="ld-row apart">${picture}</div>
    <figcaption>${caption}</figcaption>
  </figure>`;

/** @type {(pieces: ComponentChildren) => ComponentChildren} */
const row = (pieces) => html`<span class="ld-row">${pieces}</span>`;

/** @type {(dice: number[], counting?: number) => ComponentChildren} */
const dice = (dice, counting) => html`<${Dice} dice=${dice} counting=${counting} />`;

/** @type {(seat: number, below: ComponentChildren) => ComponentChildren} */
const place = (seat, below) =>
  html`<span class="ld-group seat-${seat}"><${Cup} />${row(below)}</span>`;

/** @type {(count: number, face: number, look?: string) => ComponentChildren} */
const claim = (count, face, look) => html`<${Claim} bid=${{ count, face }} look=${look} />`;

const arrow = () => html`<${Icon} name="arrow" />`;

/** @type {(label: string, picture: ComponentChildren) => ComponentChildren} */
const labelled = (label, picture) =>
  html`<span class="ld-group"><small>${label}</small>${picture}</span>`;

/** A bid of `count` fours beside what the cups hold. @type {(count: number, caption: string) => ComponentChildren} */
const outcome = (count, caption) =>
  figure(caption, [
    labelled(words("verdict.bid"), claim(count, 4, "red")),
    labelled(words("verdict.found"), claim(FOUND, 4, "counts")),
  ]);

/** @type {(options: Options, gap: number) => {dice: number}} */
const loss = (options, gap) => ({ dice: options.penalty === "one" ? 1 : gap });

/** @type {Figures} */
const figures = {
  "goal.idea": () =>
    figure(words("figure.cups"), [
      place(0, dice([2, 4, STAR])),
      place(1, dice([0, 0, 0])),
      place(2, dice([0, 0, 0])),
    ]),
  "dice.faces": () => figure(words("figure.faces"), row(dice(FACES))),
  "dice.stars": () =>
    html`<div class="stack">
      ${figure(words("figure.counts", { face: 4, count: 3 }), row(dice(HAND, 4)))}
      ${figure(words("figure.counts-stars", { count: 1 }), row(dice(HAND, STAR)))}
    </div>`,
  "bid.track": () =>
    figure(
      words("figure.track"),
      html`<span class="ld-strip">
        ${["1", "1*", "2", "3", "2*", "4", "5"].map(
          (space) =>
            html`<span class=${classes("ld-space", space.endsWith("*") && "stars")}>
              <${SpaceFace}
                space=${space}
              />${space === "3" && html`<${Die} face=${4} look="red" />`}
            </span>`,
        )}
      </span>`,
    ),
  "bid.stars": () =>
    figure(
      words("figure.order"),
      row([claim(3, 5), arrow(), claim(2, STAR), arrow(), claim(4, 1)]),
    ),
  "challenge.count": () =>
    figure(
      words("figure.found"),
      CUPS.map((cup, seat) => place(seat, dice(cup, 4))),
    ),
  "challenge.fewer": ({ options }) => outcome(FOUND + 2, words("figure.bidder", loss(options, 2))),
  "challenge.more": ({ options }) =>
    outcome(FOUND - 1, words("figure.challenger", loss(options, 1))),
  "challenge.exact": ({ options }) => outcome(FOUND, words(`figure.exact.${options.exact}`)),
  "reroll.how": () =>
    figure(words("figure.reroll"), [
      row(dice([1, 2, 3, 4, STAR])),
      row([arrow(), html`<${Dice} dice=${[4, STAR]} look="revealed" />`, dice([0, 0, 0])]),
    ]),
  "calza.how": () => outcome(FOUND, words("figure.calza")),
};

export default figures;
