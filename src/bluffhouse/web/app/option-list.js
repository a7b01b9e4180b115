/** A table's options, to read. */
import { has, html, t } from "../kit/index.js";
import { allGames } from "./api.js";
import { Fold } from "./controls.js";
import { useLoaded } from "./hooks.js";

/** @import { Options } from "../game.js" */
/** @import { Card, CardsOption, Option } from "./server.js" */

/**
 * A word of a game's options, or the word itself if a designer made it up.
 * @type {(game: string, word: string | number) => string}
 */
export const term = (game, word) =>
  has(`${game}.term.${word}`) ? t(`${game}.term.${word}`) : `${word}`;

/** @param {boolean} on */
export const flagInWords = (on) => t(on ? "web.on" : "web.off");

/** @type {(option: Option, value: unknown) => boolean} */
export const isDefault = (option, value) =>
  JSON.stringify(value) === JSON.stringify(option.default);

/** @type {(game: string, option: Option, value: any) => string} */
function inWords(game, option, value) {
  switch (option.kind) {
    case "flag":
      return flagInWords(value);
    case "choice":
      return t(`${game}.option.${option.name}.${value}`);
    case "number":
      return String(value);
    case "counts":
      return Object.entries(value)
        .map(([kind, count]) => `${term(game, kind)} ${count}`)
        .join(t("core.list-separator"));
    case "cards":
      return t("web.cards.count", { count: Object.keys(value).length });
  }
}

/** @param {{game: string, option: CardsOption, cards: Record<string, Card>}} props */
function CardTable({ game, option, cards }) {
  const fields = [...option.numbers, ...Object.keys(option.choices)];
  return html`<table class="figures">
    <tr>
      <th scope="col">${t("web.cards.name")}</th>
      ${fields.map((field) => html`<th scope="col">${term(game, field)}</th>`)}
    </tr>
    ${Object.entries(cards).map(
      ([name, card]) =>
        html`<tr>
          <th scope="row">${term(game, name)}</th>
          ${fields.map((field) => html`<td>${term(game, card[field] ?? "–")}</td>`)}
        </tr>`,
    )}
  </table>`;
}

/**
 * Every option, those that differ from the usual game first, marked and explained.
 * @param {{game: string, players: number, options: Options, extras?: [string, string][]}} props
 */
export function OptionList({ game, players, options, extras = [] }) {
  const { value: games } = useLoaded(allGames, []);
  const schema = games?.find((info) => info.game === game)?.schemas[players] ?? [];
  const usual = schema.filter((option) => isDefault(option, options[option.name]));
  const changed = schema.filter((option) => !usual.includes(option));

  /** @param {Option} option */
  function line(option) {
    const key = `${game}.option.${option.name}`;
    const value = options[option.name];
    const words = inWords(game, option, value);
    const special = changed.includes(option);
    return html`<li key=${option.name}>
      <span
        >${t(key)}${special && html`<span class="tag bright">${t("web.option.changed")}</span>`}</span
      >
      <strong>${words}</strong>
      ${special && html`<p class="help">${t(`${key}.help`)}</p>`}
      ${
        special &&
        option.kind === "cards" &&
        html`<${Fold} title=${t("web.cards.show")}
          ><${CardTable} game=${game} option=${option} cards=${value}
        /><//>`
      }
    </li>`;
  }

  return html`<ul class="option-list">
    ${[...changed, ...usual].map(line)}
    ${extras.map(([label, words]) => html`<li><span>${label}</span><strong>${words}</strong></li>`)}
  </ul>`;
}
