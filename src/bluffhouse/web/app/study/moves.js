/** Moves with what each is worth, as a hint and the study board list them. */
import { classes, html, say, t } from "../../kit/index.js";
import { OtherMoves } from "../practice/other-moves.js";
import { percent, winning } from "../practice/words.js";

/** @import { Answer, ValuedMove } from "../server.js" */

const SHOWN = 5;

/**
 * With `onTry`, each is a button. The challenge and `marked` are on show even if far down.
 * @param {{answer: Answer, marked?: string | null, onTry?: (move: string) => void}} props
 */
export function MoveList({ answer: { moves, source }, marked, onTry }) {
  const shown = moves.filter(
    ({ move }, place) => place < SHOWN || move === "challenge" || (move && move === marked),
  );
  const others = moves.filter((move) => !shown.includes(move));

  /** @param {ValuedMove} it */
  function row({ move, words, wins, played, sound }) {
    const cells = html`<span>${say(words)}</span>
      <small>${played ? percent(played) : "–"}</small>
      <strong>${winning(wins, source === "solved")}</strong>
      <span class="meter" style=${{ "--share": wins }}></span>`;
    const look = classes(sound && "sound", move && move === marked && "chosen");
    return html`<li class=${look}>
      ${onTry && move ? html`<button type="button" onClick=${() => onTry(move)}>${cells}</button>` : html`<div>${cells}</div>`}
    </li>`;
  }

  return html`<div class="move-list">
    <p class="move-head">
      <span>${t("study.move")}</span><small>${t("study.played.expert")}</small>
      <small>${t("study.wins")}</small>
    </p>
    <ol class="meters">
      ${shown.map(row)}
    </ol>
    <${OtherMoves} rows=${others.map(row)} />
    <p class="help">${t(`study.source.${source}.help`)}</p>
  </div>`;
}
