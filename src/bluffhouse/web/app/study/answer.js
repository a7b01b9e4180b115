/** What the study board says of a position: in brief, and in full. */
import { classes, html, prose, say, t } from "../../kit/index.js";
import { Fold } from "../controls.js";
import { percent, winning } from "../practice/words.js";
import { MoveList } from "./moves.js";

/** @import { DiceSet } from "../../game.js" */
/** @import { Studied } from "../server.js" */
/** @typedef {{studied: Studied, names: string[]}} Props */

/** @param {NonNullable<Studied["last_move"]>} lastMove */
function verdict({ made, best, source }) {
  if (made.sound) return t(`study.last.${made.move === best.move ? "best" : "sound"}`);
  return t("study.last.worse", { move: best.words, wins: winning(best.wins, source === "solved") });
}

/**
 * Without a first sentence that only names the move, which stands just above.
 * @param {import("../server.js").Answer} answer
 */
function reason({ why, moves: [best] }) {
  const [first, ...rest] = say(why).split(/(?:\. |。)(?=.)/);
  const names =
    rest.length > 0 &&
    first.replace(/\p{Cf}/gu, "").endsWith(say(best.words).replace(/\p{Cf}/gu, ""));
  return names
    ? say(why)
        .slice(first.length + 1)
        .trim()
    : say(why);
}

/**
 * The best move if the player has one to make, and otherwise what their last one was worth.
 * @param {Props} props
 */
export function Brief({ studied, names }) {
  const { answer, truth, last_move, on_turn, rival_moves = [] } = studied;
  const valued = answer ? { made: answer.moves[0], source: answer.source } : last_move;
  const likeliest = rival_moves
    .slice(0, 1)
    .map(({ words, played }) =>
      t("study.likeliest", { seat: on_turn, move: words, share: percent(played) }, names),
    );
  return html`<span class="answer-brief">
    ${
      valued
        ? html`<span class="brief-move">
              <small
                >${t(!answer ? "study.last" : rival_moves.length ? "study.best-aside" : "study.best")}</small
              >
              <strong>${say(valued.made.words)}</strong>
            </span>
            <span class="brief-figure">
              <small>${t(`study.source.${valued.source}`)}</small>
              <strong>${winning(valued.made.wins, valued.source === "solved")}</strong>
            </span>`
        : html`<span class="brief-waiting">${t("study.waiting")}</span>`
    }
    <span class="brief-truth">${truth && say(truth)}</span>
    <span class="brief-why"
      >${answer ? reason(answer) : last_move && prose([verdict(last_move), ...likeliest])}</span
    >
  </span>`;
}

/** @param {Props & {dice: DiceSet}} props */
function Holdings({ studied: { holdings = [] }, names, dice: { Die, nameOf } }) {
  const top = Math.max(0.5, ...holdings.flatMap(({ faces }) => faces));
  return html`<section class="stack holdings">
    <h3>${t("study.holdings")}</h3>
    ${holdings.map(
      ({ seat, faces, usual }) =>
        html`<div>
          <p class="name">${names[seat]}</p>
          <ul style=${{ "--usual": usual / top }}>
            ${faces.map(
              (mean, at) =>
                html`<li class=${classes(mean > Math.max(1.2 * usual, usual + 0.08) && "more")}>
                  <span class="sr-only">${nameOf(at + 1)}</span>
                  <span class="column" style=${{ "--share": mean / top }}><i></i></span>
                  <${Die} face=${at + 1} /><small>${mean.toFixed(1)}</small>
                </li>`,
            )}
          </ul>
        </div>`,
    )}
    <p class="help">${t("study.holdings.help")}</p>
  </section>`;
}

/** @param {{studied: Studied}} props */
const ByCup = ({ studied: { by_cup = [] } }) =>
  html`<${Fold} title=${t("study.by-cup")}>
    <ul class="by-cup">
      ${by_cup.map(
        ({ kind, yours, ways }) =>
          html`<li>
            <p>
              <strong>${say(kind)}</strong>
              ${yours && html` <span class="tag bright">${t("study.by-cup.yours")}</span>`}
            </p>
            <ul class="meters">
              ${ways.map(
                ({ words, played }) =>
                  html`<li>
                    <span>${say(words)}</span><strong>${percent(played)}</strong>
                    <span class="meter" style=${{ "--share": played }}></span>
                  </li>`,
              )}
            </ul>
          </li>`,
      )}
    </ul>
  <//>`;

/** @param {Props & {dice: DiceSet, marked: string | null, onTry: (move: string, own: boolean) => void}} props */
export function Details({ studied, names, dice, marked, onTry }) {
  const { answer, on_turn, rival_moves = [], holdings = [], by_cup = [] } = studied;
  return html`<div class="stack study-details">
    <div class="felt"><${Brief} studied=${studied} names=${names} /></div>
    ${answer && html`<${MoveList} answer=${answer} marked=${marked} onTry=${(move) => onTry(move, true)} />`}
    ${
      rival_moves.length > 0 &&
      html`<section class="move-list">
        <h3>${t("study.rival-moves", { seat: on_turn }, names)}</h3>
        <ol class="meters">
          ${rival_moves.map(
            ({ move, words, played }) =>
              html`<li>
                <button type="button" onClick=${() => onTry(move, false)}>
                  <span>${say(words)}</span><small></small><strong>${percent(played)}</strong>
                  <span class="meter" style=${{ "--share": played }}></span>
                </button>
              </li>`,
          )}
        </ol>
        <p class="help">${t("study.rival-moves.help")}</p>
      </section>`
    }
    ${holdings.length > 0 && html`<${Holdings} studied=${studied} names=${names} dice=${dice} />`}
    ${by_cup.length > 0 && html`<${ByCup} studied=${studied} />`}
  </div>`;
}
