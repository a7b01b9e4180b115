/** Liar's Dice as the shell meets it. */
import { lastBid, words } from "../../dice/web/bids.js";
import { Board } from "./board.js";
import { Result } from "../../dice/web/result.js";
import { tips } from "./tips.js";

/** @import { GameClient } from "../../../web/game.js" */
/** @import { Coach, View } from "../../dice/web/types.js" */

/** @type {GameClient<View, Coach>} */
const client = {
  Board,
  Result,
  finale: 5000,
  quick: { players: 4 },
  guided: { players: 3, options: { dice: 4 } },
  tips,

  prompt({ view, seat }) {
    if (seat === null || !view.to_move.includes(seat)) return null;
    if (view.must_raise) return words("prompt.raise");
    return words(lastBid(view.bids) ? "prompt.answer" : "prompt.open");
  },

  forced: ({ legal }) =>
    legal.length === 1 && legal[0] === "challenge"
      ? { move: "challenge", says: words("forced") }
      : null,

  secret: (view) => view.cup.length > 0,
};

export default client;
