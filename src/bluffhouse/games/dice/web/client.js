/** A dice game as the shell meets it. */
import { html } from "../../../web/kit/index.js";
import { Board } from "./board.js";
import { Die } from "./pieces.js";
import { Result } from "./result.js";
import { Rolls } from "./rolls.js";
import { isLifted, suspense } from "./showdown.js";
import { tips } from "./tips.js";

/** @import { GameClient } from "../../../web/game.js" */
/** @import { ClientSpec, Coach, View } from "./types.js" */

/** @type {(spec: ClientSpec) => GameClient<View, Coach>} */
export function clientOf(spec) {
  const { edition, guided } = spec;
  const { words } = edition;
  return {
    Board: (props) => html`<${Board} props=${{ ...props, edition }} spec=${spec} />`,
    Result: (props) => html`<${Result} props=${{ ...props, edition }} />`,
    Rolls: (props) => html`<${Rolls} ...${props} edition=${edition} />`,
    dice: {
      signs: edition.signs,
      nameOf: (face) => edition.diceWords([face])[0],
      Die: ({ face }) => html`<span class=${edition.look}><${Die} face=${face} /></span>`,
    },
    rates: [
      { name: "dice.rate.bluffs", part: "bluffs", whole: "bids" },
      { name: "dice.rate.challenges", part: "challenges_won", whole: "challenges" },
    ],
    finale: 4000,
    guided,
    suspense,
    tips: (props) => tips({ ...props, edition }, spec.lessons),
    loser: (view) => view.loser,
    secret: (view) => view.cup.length > 0,
    conceal: (view) => ({ ...view, cup: [], held: [] }),

    prompt({ view, seat, stage }) {
      if (seat === null || !view.to_move.includes(seat)) return null;
      if (isLifted(stage)) return words("prompt.lifted");
      if (view.stake > 1) return words("prompt.doubled");
      if (view.must_raise) return words("prompt.raise");
      const prompt = words(view.bids.length ? "prompt.answer" : "prompt.open");
      return view.mode === "palifico" ? words("prompt.palifico", { prompt }) : prompt;
    },

    forced: ({ legal, stage }) =>
      legal.length === 1 && legal[0] === "challenge" && !isLifted(stage)
        ? { move: "challenge", says: words("forced") }
        : null,
  };
}
