/** A game on the home page, or a family of games with a choice of edition. */
import { has, html, remembered, t, useState, useStore } from "../kit/index.js";
import { settings } from "../kit/settings.js";
import { complain } from "./api.js";
import { Button, Choices, described } from "./controls.js";
import { createTable } from "./create-table.js";
import { coverOf, loadClient } from "./games.js";
import { BotTableFields, botTable } from "./practice/bot-table.js";

/** @import { GameInfo } from "./server.js" */

/** The edition last chosen, by the first game of its family. */
const chosenEditions = remembered("editions", /** @type {Record<string, string>} */ ({}));

/**
 * The games by family, in the server's order. A game of no family is alone in its own.
 * @param {GameInfo[]} games
 */
export function familiesOf(games) {
  /** @param {GameInfo} info */
  const familyOf = ({ family, game }) => family ?? game;
  const names = [...new Set(games.map(familyOf))];
  return names.map((name) => games.filter((info) => familyOf(info) === name));
}

/** @param {string} game */
const editionWords = (game) =>
  has(`${game}.edition`)
    ? described(t(`${game}.edition`), t(`${game}.edition.help`))
    : described(t(`${game}.title`), t(`${game}.blurb`));

/** The first edition gives the family its title. @param {{editions: GameInfo[]}} props */
export function GameBox({ editions }) {
  const first = editions[0].game;
  const chosen = useStore(chosenEditions);
  const info = editions.find(({ game }) => game === chosen[first]) ?? editions[0];
  const { game, players, family } = info;
  const [busy, setBusy] = useState(false);

  /** @param {boolean} guided */
  async function start(guided) {
    if (busy) return;
    setBusy(true);
    try {
      const name = settings.name.value || t("web.default-name");
      const client = await loadClient(game);
      const table = guided ? client.guided : botTable(info);
      await createTable({ game, name, ...table, guided, start: true });
    } catch (error) {
      complain(error);
      setBusy(false);
    }
  }

  return html`<section class="panel game-box" aria-labelledby="title-${first}" aria-busy=${busy}>
    <div class="game-box-cover"><img src=${coverOf(game)} alt="" /></div>
    <div class="game-box-title">
      <h2 id="title-${first}">${t(`${first}.title`)}</h2>
      <span class="tag">${t("web.player-range", { low: players[0], high: players.at(-1) })}</span>
    </div>
    <p class="muted">${t(`${editions.length > 1 ? family : game}.blurb`)}</p>
    ${
      editions.length > 1 &&
      html`<div class="bare">
        <${Choices}
          label=${t("web.home.edition")}
          look="rows"
          value=${game}
          choices=${editions.map(({ game }) => [game, editionWords(game)])}
          onChange=${(game) => chosenEditions.set({ ...chosen, [first]: game })}
        />
      </div>`
    }
    <${BotTableFields} info=${info} />
    <div class="game-box-actions">
      <${Button} look="primary large" icon="play" onClick=${() => start(false)}
        >${t("web.home.play")}<//
      >
      <${Button} look="large" icon="people" href="/new?game=${game}">${t("web.home.friends")}<//>
      <${Button} look="quiet" icon="bulb" onClick=${() => start(true)}>${t("web.home.learn")}<//>
      <${Button} look="quiet" icon="book" href="/rules/${game}">${t("web.rules")}<//>
    </div>
  </section>`;
}
