/** Pictures for the rules. */
import { html } from "../../../web/kit/index.js";
import { FACES } from "../../dice/web/bids.js";
import { figureKit } from "../../dice/web/figure-kit.js";
import { Dice, Die } from "../../dice/web/pieces.js";
import { STAR, edition } from "./edition.js";
import { Space } from "./spaces.js";

/** @import { Figures } from "../../../web/game.js" */

const { figure, row, dice, cups, arrow, raises, outcome } = figureKit(edition);
const HAND = [1, 4, 4, 5, STAR];
const HIDDEN = [0, 0, 0];
/** Three cups in which four dice count as fours. */
const CUPS = [
  [2, 4, STAR],
  [1, 3, 4],
  [4, 5, 5],
];

/** @type {Figures} */
const figures = {
  "goal.idea": () => figure("cups", cups([CUPS[0], HIDDEN, HIDDEN])),
  "dice.faces": () => figure("faces", row(dice(FACES))),
  "dice.stars": () =>
    html`<div class="stack">
      ${figure("counts", row(dice(HAND, [4, STAR])))}
      ${figure("counts-stars", row(dice(HAND, [STAR])))}
    </div>`,
  "bid.track": () =>
    figure(
      "track",
      html`<span class="ld-strip">
        ${["1", "1*", "2", "3", "2*", "4", "5"].map(
          (space) =>
            html`<${Space} space=${space}>
              ${space === "3" && html`<${Die} face=${4} look="marker" />`}
            <//>`,
        )}
      </span>`,
    ),
  "bid.stars": () => figure("order", raises("3x5", "2x*", "4x1")),
  "challenge.count": () => figure("found", cups(CUPS, [4, STAR])),
  "challenge.fewer": ({ options }) => figure(`bidder.${options.penalty}`, outcome(6, 4)),
  "challenge.more": () => figure("challenger", outcome(3, 4)),
  "challenge.exact": ({ options }) => figure(`exact.${options.exact}`, outcome(4, 4)),
  "reroll.how": () =>
    figure("reroll", [
      row(dice([1, 2, 3, 4, STAR])),
      row(arrow(), html`<${Dice} dice=${[4, STAR]} look="revealed" />`, dice(HIDDEN)),
    ]),
  "calza.how": () => figure("calza", outcome(4, 4)),
};

export default figures;
