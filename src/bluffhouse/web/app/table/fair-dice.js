/** Where the dice come from, and once a game is over, what everybody rolled. */
import { Dialog, html, t } from "../../kit/index.js";
import { ask } from "../api.js";
import { Problem } from "../controls.js";
import { useLoaded } from "../hooks.js";

/** @import { GameClient } from "../../game.js" */
/** @import { SentReplay, Table } from "../server.js" */

/** @param {{table: Table, Rolls: NonNullable<GameClient["Rolls"]>}} props */
function FinishedRolls({ table: { id, number }, Rolls }) {
  /** @type {{value?: SentReplay, error?: unknown}} */
  const { value, error } = useLoaded(() => ask("GET", `/tables/${id}/replay?game=${number}`), []);
  if (error) return html`<${Problem} error=${error} />`;
  if (!value) return html`<p class="muted">${t("web.loading")}</p>`;
  return html`<${Rolls} names=${value.names} events=${value.frames.flatMap((it) => it.events)} />`;
}

/** @param {{table: Table, Rolls: NonNullable<GameClient["Rolls"]>, onClose: () => void}} props */
export const FairDice = ({ table, Rolls, onClose }) =>
  html`<${Dialog} title=${t("practice.fair")} onClose=${onClose}>
    <div class="stack small fair-dice">
      <p>${t("practice.fair.source")}</p>
      <p>${t("practice.fair.operator")}</p>
      <h3>${t("practice.fair.rolls")}</h3>
      ${
        table.status === "finished"
          ? html`<${FinishedRolls} table=${table} Rolls=${Rolls} />`
          : html`<p class="muted">${t("practice.fair.later")}</p>`
      }
    </div>
  <//>`;
