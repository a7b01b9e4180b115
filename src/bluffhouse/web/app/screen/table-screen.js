/** One table on a TV, from its lobby through every rematch. */
import { SeatNames } from "../../kit/avatar.js";
import { Avatar, html, t } from "../../kit/index.js";
import { Waiting } from "../page.js";
import { namesIn } from "../table/session.js";
import { JoinCard, LiveBoard, Screen, useDelayed, useWatchedTable } from "./parts.js";

/** @param {{id: string}} props */
export default function TableScreen({ id }) {
  const { session, scene, failure } = useWatchedTable(id);
  const tallied = useDelayed(
    scene?.table,
    (before) => before?.status === "playing" && scene?.table.status === "finished",
  );
  if (!scene) return html`<${Waiting} error=${failure} />`;
  const { table } = scene;
  const join = html`<${JoinCard} path="/t/${id}" code=${table.code} />`;
  const inLobby = table.status === "lobby";

  return html`<${Screen}
    title=${t(`${table.game}.title`)}
    stale=${!scene.live || Boolean(failure)}
    stage=${inLobby ? join : html`<${LiveBoard} session=${session} scene=${scene} />`}
  >
    <${SeatNames} names=${namesIn(scene.sights[0])}>
      <ul class="screen-players">
        ${(tallied ?? table).seats.map(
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
