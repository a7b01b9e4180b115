/** Pictures for the rules. */
import { html } from "../../../web/kit/index.js";
import { range } from "../../dice/web/bids.js";
import { figureKit } from "../../dice/web/figure-kit.js";
import { Heart } from "../../dice/web/pieces.js";
import { edition } from "./edition.js";

/** @import { Figures } from "../../../web/game.js" */

const { figure, row, dice, cups, arrow, raises, labelled, outcome } = figureKit(edition);
const HAND = [1, 3, 4, 4, 6];
const HIDDEN = [0, 0, 0];
const WILD = { wild: true };

/** @param {number} lives */
const hearts = (lives) => row(range(1, lives).map(() => html`<${Heart} />`));

/** @param {...unknown} figures */
const stack = (...figures) => html`<div class="stack">${figures}</div>`;

/** @type {Figures} */
const figures = {
  "goal.idea": () => figure("cups", cups([[2, 4, 6], HIDDEN, HIDDEN])),
  "dice.start": ({ options }) => figure("lives", hearts(options.lives), { count: options.lives }),
  "dice.wild": () => figure("wild", row(dice(HAND, [4, 1])), WILD),
  "bid.raise": () => figure("ranks", row(dice([2, 3, 4, 5, 6, 1]))),
  "zhai.pure": () => figure("pure", row(dice(HAND, [4]))),
  "zhai.double": () =>
    stack(figure("zhai", raises("5x4", "5x3z")), figure("fei", raises("5x3z", "10x2"))),
  "zhai.plus-two": () =>
    stack(figure("zhai", raises("6x4", "5x3z")), figure("fei", raises("5x3z", "7x2"))),
  "dice.ones-bid": () => figure("ones-bid", row(dice(HAND, [4]))),
  "challenge.holds": () => figure("challenger", outcome(6, 6)),
  "challenge.fails": () => figure("bidder", outcome(6, 5)),
  "full-cups.how": () =>
    stack(
      figure("full-cup", row(dice([1, 1, 4, 4, 4], [4, 1])), WILD),
      figure("full-cup-own", row(dice([4, 4, 4, 4, 4], [4, 1]))),
    ),
  "straight.reroll": () => figure("straight-reroll", row(dice([1, 2, 4, 5, 6]))),
  "straight.zero": () => figure("straight-zero", row(dice([1, 2, 4, 5, 6], []))),
  "doubling.answers": () =>
    figure("stakes", [
      labelled(edition.words("challenge"), hearts(1)),
      arrow(),
      labelled(edition.words("double"), hearts(2)),
      arrow(),
      labelled(edition.words("redouble"), hearts(4)),
    ]),
};

export default figures;
