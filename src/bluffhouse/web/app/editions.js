/** The games by family, and the edition that this browser last chose of each. */
import { has, html, remembered, t, useStore } from "../kit/index.js";
import { Choices } from "./controls.js";

/** @import { GameInfo } from "./server.js" */

/** By the first game of the family. */
const chosen = remembered("editions", /** @type {Record<string, string>} */ ({}));

/**
 * In the server's order. A game of no family is alone in its own.
 * @param {GameInfo[]} games
 */
export function familiesOf(games) {
  /** @param {GameInfo} info */
  const familyOf = ({ family, game }) => family ?? game;
  const names = [...new Set(games.map(familyOf))];
  return names.map((name) => games.filter((info) => familyOf(info) === name));
}

/** @param {GameInfo[]} editions */
export const chosenEdition = (editions) =>
  editions.find(({ game }) => game === chosen.value[editions[0].game]) ?? editions[0];

/** @param {GameInfo[]} editions */
export function useEdition(editions) {
  useStore(chosen);
  return chosenEdition(editions);
}

/** @param {string} game */
export const editionName = (game) =>
  t(has(`${game}.edition`) ? `${game}.edition` : `${game}.title`);

/** @param {{editions: GameInfo[], game: string, onChange?: (game: string) => void}} props */
export function EditionTabs({ editions, game, onChange }) {
  /** @param {string} game */
  function choose(game) {
    chosen.set({ ...chosen.value, [editions[0].game]: game });
    onChange?.(game);
  }
  return html`<${Choices}
    label=${t("web.home.edition")}
    look="tabs"
    value=${game}
    choices=${editions.map(({ game }) => [game, editionName(game)])}
    onChange=${choose}
  />`;
}
