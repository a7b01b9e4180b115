/** Pictures for the rules. */
import { html } from "../../../web/kit/index.js";
import { figureKit } from "../../dice/web/figure-kit.js";
import { edition } from "./edition.js";

/** @import { Figures } from "../../../web/game.js" */

const { figure, row, dice, cups, raises, outcome } = figureKit(edition);
const HAND = [1, 3, 4, 4, 6];
const HIDDEN = [0, 0, 0];
/** Three cups with four fours, and no ace. */
const CUPS = [
  [2, 4, 4],
  [3, 4, 6],
  [4, 5, 5],
];

/** @type {Figures} */
const figures = {
  "goal.idea": () => figure("cups", cups([[2, 4, 6], HIDDEN, HIDDEN])),
  "dice.wild": () => figure("wild", row(dice(HAND, [4, 1])), { wild: true }),
  "dice.plain": () => figure("plain", row(dice(HAND, [4]))),
  "bid.raise": () => figure("raise", raises("3x4", "3x5", "4x2")),
  "bid.strict": () => figure("raise", raises("3x4", "3x5", "4x5")),
  "bid.aces": () =>
    html`<div class="stack">
      ${figure("to-aces", raises("5x4", "3x1"), { wild: true })}
      ${figure("from-aces", raises("3x1", "7x2"), { wild: true })}
    </div>`,
  "challenge.count": () => figure("found", cups(CUPS, [4])),
  "challenge.holds": () => figure("challenger", outcome(4, 4)),
  "challenge.fails": () => figure("bidder", outcome(5, 4)),
  "palifico.bids": () => figure("palifico", raises("1x4", "2x4", "3x4"), { look: "mode-palifico" }),
  "calza.how": () => figure("calza", outcome(4, 4)),
  "spot-on.how": () => figure("spot-on", outcome(4, 4)),
};

export default figures;
