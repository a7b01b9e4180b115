/** The whole game on paper. Every sheet has a back, so that all of it can be printed two-sided. */
import { cardsOf } from "./print/cards.js";
import { Aid, AidBack, ScoreSheet } from "./print/papers.js";
import { sheetsOf } from "./print/sheets.js";
import { printed } from "./print/words.js";
import { tokensOf } from "./print/tokens.js";
import { html } from "../../../web/kit/index.js";

/** @import { Printable } from "../../../web/game.js" */

/** @type {Printable} */
export default function sheets(table) {
  const aid = {
    kind: "aid",
    front: html`<${Aid} ...${table} />`,
    back: html`<${AidBack} ...${table} />`,
  };
  const scores = { title: printed("score-sheet"), body: html`<${ScoreSheet} ...${table} />` };
  return [
    ...sheetsOf("cards", cardsOf(table), { columns: 4, rows: 4, width: 44, height: 61 }),
    ...sheetsOf("tokens", tokensOf(table), { columns: 8, rows: 11, width: 22, height: 22 }),
    ...sheetsOf("aids", Array(table.players).fill(aid), {
      columns: 2,
      rows: 2,
      width: 88,
      height: 122,
    }),
    scores,
    scores,
  ];
}
