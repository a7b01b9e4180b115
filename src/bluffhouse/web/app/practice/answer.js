/** A puzzle's answer: the reason, and each move's winning chance. */
import { Dialog, Icon, classes, html, say, sayAll, t } from "../../kit/index.js";
import { Button } from "../controls.js";
import { StudyButton } from "../study/button.js";
import { OtherMoves } from "./other-moves.js";
import { winning } from "./words.js";

/** @import { Puzzle, PuzzleMove } from "../server.js" */

/** How many of the best moves are on show, besides the one chosen and the one once played. */
const SHOWN = 4;

/**
 * @param {{puzzle: Puzzle, names: string[], chosen: PuzzleMove, next: string | null,
 *   onClose: () => void}} props
 */
export function Answer({ puzzle: { moves, reasons, exact, study }, names, chosen, next, onClose }) {
  const [best] = moves;
  const shown = moves.filter((move, place) => place < SHOWN || move === chosen || move.played);
  const others = moves.filter((move) => !shown.includes(move));
  const verdict = chosen === best ? "best" : chosen.sound ? "sound" : "worse";

  /** @param {PuzzleMove} move */
  const row = (move) =>
    html`<li class=${classes(move.sound && "sound", move === chosen && "chosen")}>
      <span>
        ${say(move.words, names)}
        ${move === chosen && html` <span class="tag bright">${t("practice.move.yours")}</span>`}
        ${move.played && html` <span class="tag">${t("practice.move.played")}</span>`}
      </span>
      <strong>${winning(move.chance, exact)}</strong>
      <span class="meter" style=${{ "--share": move.chance }}></span>
    </li>`;

  return html`<${Dialog} title=${t(`practice.verdict.${verdict}`)} onClose=${onClose}>
    <div class="stack sticky-foot">
      <div class="best-move felt">
        <${Icon} name=${chosen.sound ? "check" : "bulb"} />
        <p>
          <small>${t(exact ? "practice.best" : "practice.advised")}</small>
          <strong>${say(best.words, names)}</strong>
        </p>
      </div>
      <p class="small">${sayAll(reasons, names)}</p>
      <h3>${t("practice.chances")}</h3>
      <ol class="meters">
        ${shown.map(row)}
      </ol>
      <${OtherMoves} rows=${others.map(row)} />
      <p class="help">${t(exact ? "practice.chances.exact" : "practice.chances.estimated")}</p>
      <${StudyButton} position=${study} />
      <div class="form-foot">
        <div class="pair">
          <${Button} look="primary" icon="arrow" href=${next ?? "/practice"}
            >${t(next ? "practice.next" : "practice.title")}<//
          >
          <${Button} icon="eye" onClick=${onClose}>${t("practice.see-board")}<//>
        </div>
      </div>
    </div>
  <//>`;
}
