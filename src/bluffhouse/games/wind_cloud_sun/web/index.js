/** Wind Cloud Sun on the table. */
import { html } from "../../../web/kit/index.js";
import { Duels } from "./duels.js";
import { forced } from "./forced.js";
import { Motion } from "./motion.js";
import { SeatMat } from "./seat.js";
import { SECRET_PHASES, isForNpc, nearSeat, rivalsOf, withoutSecrets } from "./seating.js";
import { Result } from "./standings.js";
import { Supply } from "./supply.js";
import { tips } from "./tips.js";
import { Tray } from "./tray.js";
import { words } from "./words.js";

/** @import { GameClient } from "../../../web/game.js" */
/** @import { Props, View } from "./view.js" */

/** @param {Props} props */
function Board(props) {
  const table = props.concealed ? withoutSecrets(props) : props;
  const near = nearSeat(table);
  return html`<div class="wcs-board felt" data-phase=${table.view.phase}>
    <${Supply} table=${table} />
    <section class="wcs-rivals" aria-label=${words("rivals")}>
      ${rivalsOf(near).map((seat) => html`<${SeatMat} key=${seat} table=${table} seat=${seat} />`)}
    </section>
    <${Duels} table=${table} />
    <div class="wcs-foot">
      <${SeatMat} key=${near} table=${table} seat=${near} near />
      <${Tray} table=${table} />
    </div>
    <${Motion} table=${table} />
  </div>`;
}

/** @type {GameClient<View>} */
export default {
  Board,
  Result,
  finale: 1800,
  quick: { players: 4 },
  guided: { players: 4, options: { rounds: 4 } },
  tips,
  forced,
  prompt: (table) => words(isForNpc(table) ? "prompt.npc" : `prompt.${table.view.phase}`),
  secret: (view) => SECRET_PHASES.includes(view.phase),
};
