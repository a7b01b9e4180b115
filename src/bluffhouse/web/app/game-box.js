/** A game on the home page, or a family of games with a choice of edition. */
import { has, html, prose, t, useState } from "../kit/index.js";
import { settings } from "../kit/settings.js";
import { complain } from "./api.js";
import { Button } from "./controls.js";
import { createTable } from "./create-table.js";
import { EditionTabs, useEdition } from "./editions.js";
import { coverOf, loadClient } from "./games.js";
import { BotTableFields, botTable } from "./practice/bot-table.js";

/** @import { GameInfo } from "./server.js" */

/** @param {GameInfo} info */
const blurbOf = ({ game, family }) =>
  has(`${game}.edition`)
    ? prose([t(`${family}.blurb`), t(`${game}.edition.help`)])
    : t(`${game}.blurb`);

/** The first edition gives the family its title. @param {{editions: GameInfo[]}} props */
export function GameBox({ editions }) {
  const first = editions[0].game;
  const info = useEdition(editions);
  const { game, players } = info;
  const [busy, setBusy] = useState(false);

  /** @param {boolean} guided */
  async function start(guided) {
    if (busy) return;
    setBusy(true);
    const name = settings.name.value || t("web.default-name");
    const table = loadClient(game).then((client) => ({
      game,
      name,
      ...(guided ? client.guided : botTable(info)),
      guided,
      start: true,
    }));
    await createTable(table).catch(complain);
    setBusy(false);
  }

  return html`<section class="panel game-box" aria-labelledby="title-${first}" aria-busy=${busy}>
    <div class="game-box-top">
      <div class="game-box-cover">
        <img src=${coverOf(game)} alt="" />
        <span class="tag">${t("web.player-range", { low: players[0], high: players.at(-1) })}</span>
      </div>
      <div class="game-box-words">
        <h2 id="title-${first}">${t(`${first}.title`)}</h2>
        <p class="muted">${blurbOf(info)}</p>
      </div>
      ${
        editions.length > 1 &&
        html`<div class="bare game-box-editions">
          <${EditionTabs} editions=${editions} game=${game} />
        </div>`
      }
    </div>
    <div class="pair">
      <${Button} look="primary large" icon="play" onClick=${() => start(false)}
        >${t("web.home.play")}<//
      >
      <${Button} look="large" icon="people" href="/new?game=${game}">${t("web.home.friends")}<//>
    </div>
    <${BotTableFields} info=${info} />
    <div class="pair game-box-foot">
      <${Button} look="quiet" icon="bulb" onClick=${() => start(true)}>${t("web.home.learn")}<//>
      <${Button} look="quiet" icon="book" href="/rules/${game}">${t("web.rules")}<//>
    </div>
  </section>`;
}
