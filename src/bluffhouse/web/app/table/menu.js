import { Dialog, html, t } from "../../kit/index.js";
import { Button, Fold, Select, Switch } from "../controls.js";
import { flagInWords } from "../option-list.js";
import { Preferences } from "../preferences.js";
import { clockChoices, clockInWords } from "./clock.js";
import { Invite } from "./invite.js";
import { EarlierGames } from "./result.js";
import { Seats } from "./seats.js";

/** @import { TableProps } from "./session.js" */

/** @param {TableProps & {onClose: () => void}} props */
function HostTools({ session, scene: { table }, onClose }) {
  async function togglePause() {
    if (await session.act("POST", table.paused ? "/resume" : "/pause")) onClose();
  }
  return html`
    <${Select}
      label=${t("web.clock")}
      value=${table.clock}
      choices=${clockChoices(table.clock)}
      onChange=${(/** @type {number | null} */ clock) => session.act("PATCH", "", { clock })}
    />
    <${Switch}
      label=${t("web.coach")}
      value=${table.coach}
      onChange=${(/** @type {boolean} */ coach) => session.act("PATCH", "", { coach })}
    />
    <${Button} icon=${table.paused ? "play" : "pause"} onClick=${togglePause}
      >${t(table.paused ? "web.resume" : "web.pause")}<//
    >
  `;
}

/** @param {TableProps & {onClose: () => void}} props */
export function Menu(props) {
  const { session, scene, onClose } = props;
  const { table } = scene;
  return html`<${Dialog} title=${t(`${table.game}.title`)} onClose=${onClose}>
    <div class="stack">
      <${Seats} session=${session} scene=${scene} />
      ${
        scene.hosting && table.status === "playing"
          ? html`<${HostTools} ...${props} />`
          : html`<ul class="option-list">
              <li><span>${t("web.clock")}</span><strong>${clockInWords(table.clock)}</strong></li>
              <li><span>${t("web.coach")}</span><strong>${flagInWords(table.coach)}</strong></li>
            </ul>`
      }
      <div>
        <${Fold} title=${t("web.settings")}><${Preferences} /><//>
        <${Fold} title=${t("web.invite")}><${Invite} table=${table} /><//>
        <${EarlierGames} table=${table} />
      </div>
      <${Button} icon="home" href="/">${t("web.home")}<//>
    </div>
  <//>`;
}
