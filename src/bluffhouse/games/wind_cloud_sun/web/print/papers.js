/** The players' aid, and the score sheet. */
import { html, prose, t } from "../../../../web/kit/index.js";
import { CloverTable, Entry, PLANTS, Piece, WEATHER } from "../pieces.js";
import { GAME, phaseName, powerInWords, titleOf, words } from "../words.js";
import { printed } from "./words.js";

/** @import { RulesProps } from "../../../../web/game.js" */
/** @import { Amounts } from "../view.js" */

const ITEMS = {
  coins: "coin",
  triangles: "triangle",
  xs: "x",
  plant: "corn",
  clovers: "clover",
  total: "score",
};

/** @param {RulesProps} props */
export function Aid({ options, players, facts }) {
  const steps = {
    stash: facts.special_cards > 0 && words("step.stash"),
    weather: printed("step.weather"),
    harvest: printed("step.harvest"),
    sell: words("step.sell"),
    offer: printed("step.offer", facts),
    clover: printed("step.clover"),
    wage: players < 4 && options.wage > 0 && words("about.wage", facts),
    balance: options.balance && words("step.balance"),
    keep: words("step.keep"),
  };
  return html`<div class="wcs-paper-aid">
    <h2>${printed("a-round")}</h2>
    <div class="wcs-paper-duels" role="img" aria-label=${words("wheel")}>
      ${WEATHER.map(
        (card, i) =>
          html`<span>
            <span
              ><${Piece} name=${card} />${words("beats")}<${Piece}
                name=${WEATHER[(i + 1) % WEATHER.length]}
            /></span>
            <span>→ <${Piece} name=${PLANTS[i]} />${titleOf(PLANTS[i])}</span>
          </span>`,
      )}
    </div>
    <ol>
      ${Object.entries(steps).map(
        ([step, text]) =>
          text &&
          html`<li>
            <b>${step === "wage" ? t(`${GAME}.option.wage`) : phaseName(step)}</b> ${text}
          </li>`,
      )}
    </ol>
  </div>`;
}

/** @param {RulesProps} props */
export function AidBack({ options, facts }) {
  const powers = [
    "basic",
    ...Object.keys(options.specials).filter((name) => options.specials[name]),
  ];
  return html`<div class="wcs-paper-aid">
    <h2>${phaseName("clover")}</h2>
    ${powers.map(
      (name) =>
        html`<${Entry}
          art=${html`<${Piece} name=${name === "basic" ? "clover" : name} />`}
          title=${titleOf(name)}
        >
          ${powerInWords(name, /** @type {Amounts} */ (facts))}
        <//>`,
    )}
    <${CloverTable} points=${options.clover_points} />
    <p>${words("about.final")}</p>
  </div>`;
}

/** @param {RulesProps} props */
export function ScoreSheet({ options, players, facts }) {
  const blanks = Array(players).fill(html`<td></td>`);
  const rounds = Array.from({ length: options.rounds }, (_, i) => i + 1);
  return html`<div class="wcs-paper-scores">
    <h2>${t(`${GAME}.title`)} · ${printed("score-sheet")}</h2>
    <table>
      <tr>
        <th scope="row">${printed("names")}</th>
        ${blanks}
      </tr>
      ${
        facts.purses.length > 0 &&
        html`<tr>
          <th scope="row">${t(`${GAME}.option.coins`)}</th>
          ${facts.purses.map((/** @type {number} */ coins) => html`<td>${coins}</td>`)}
        </tr>`
      }
      ${rounds.map(
        (round) =>
          html`<tr class="wcs-paper-round">
            <th scope="row">${printed("after-round", { round })}</th>
            ${blanks}
          </tr>`,
      )}
      ${Object.entries(ITEMS).map(
        ([item, piece]) =>
          html`<tr data-item=${item}>
            <th scope="row"><${Piece} name=${piece} />${words(`item.${item}`)}</th>
            ${blanks}
          </tr>`,
      )}
    </table>
    <${CloverTable} points=${options.clover_points} />
    <p>${prose([words("about.final"), words(`tie.${options.ties}`)])}</p>
  </div>`;
}
