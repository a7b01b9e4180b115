/** One table on a TV, from its lobby through every rematch. */
import { SeatNames } from "../../kit/avatar.js";
import { Avatar, html, t, useRef, useState } from "../../kit/index.js";
import { Waiting } from "../page.js";
import { namesIn } from "../table/session.js";
import { JoinCard, LiveBoard, Screen, useWatchedTable } from "./parts.js";

/** @param {{id: string}} props */
export default function TableScreen({ id }) {
  const { session, scene, failure } = useWatchedTable(id);
  const [counting, setCounting] = useState(false);
  const tallied = useRef(scene?.table);
  if (!scene) return html`<${Waiting} error=${failure} />`;
  const { table } = scene;
  // The tally must not name the winner while the last cups are being counted.
  if (!tallied.current || !counting) tallied.current = table;
  const join = html`<${JoinCard} path="/t/${id}" code=${table.code} />`;
  const inLobby = table.status === "lobby";

  return html`<${Screen}
    title=${t(`${table.game}.title`)}
    stage=${inLobby ? join : html`<${LiveBoard} session=${session} scene=${scene} onSuspense=${setCounting} />`}
  >
    <${SeatNames} names=${namesIn(scene.sights[0])}>
      <ul class="screen-players">
        ${tallied.current.seats.map(
          (player, seat) =>
            player &&
            html`<li>
              <${Avatar} seat=${seat} name=${player.name} />
              <span class="name" translate=${false}>${player.name}</span>
              ${player.wins > 0 && html`<strong>${t("web.wins", { count: player.wins })}</strong>`}
            </li>`,
        )}
      </ul>
    <//>
    ${!inLobby && join}
  <//>`;
}
