/** The end of a game: who won, the evening's tally, and what to do next. */
import { Avatar, Dialog, Icon, html, t } from "../../kit/index.js";
import { Button, Fold } from "../controls.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { Table } from "../server.js" */
/** @import { TableProps } from "./session.js" */

/** @param {Table} table */
export const outcomeOf = (table) => table.games.find(({ number }) => number === table.number);

/** @param {{table: Table}} props */
const Tally = ({ table }) =>
  html`<section class="stack">
    <h3>${t("web.tally", { count: table.games.length })}</h3>
    <ul class="tally">
      ${table.seats.map(
        (player, seat) =>
          player &&
          html`<li>
            <${Avatar} seat=${seat} name=${player.name} />
            <span class="name">${player.name}</span>
            <strong>${t("web.wins", { count: player.wins })}</strong>
          </li>`,
      )}
    </ul>
  </section>`;

/** Links to the replays of this table's earlier games. @param {{table: Table}} props */
export function EarlierGames({ table }) {
  const earlier = table.games.filter(({ number }) => number !== table.number);
  return (
    earlier.length > 0 &&
    html`<${Fold} title=${t("web.earlier")}>
      ${earlier.map(
        ({ number, game, names, winner }) =>
          html`<${Button} icon="chart" href="/t/${table.id}/replay?game=${number}">
            ${t("web.earlier.game", { number, game: t(`${game}.title`), name: names[winner] })}
          <//>`,
      )}
    <//>`
  );
}

/** @param {TableProps & {client: GameClient, board: BoardProps, onClose: () => void}} props */
export function ResultDialog({ session, scene, client, board, onClose }) {
  const { table, hosting } = scene;
  const outcome = outcomeOf(table);
  if (!outcome) return null;
  const name = outcome.names[outcome.winner];
  const host = table.host === null ? null : table.seats[table.host];
  return html`<${Dialog} title=${t("web.result")} onClose=${onClose}>
    <div class="stack sticky-foot">
      <div class="winner felt">
        <span class="crowned"
          ><${Icon} name="crown" /><${Avatar} seat=${outcome.winner} name=${name}
        /></span>
        <h3>${t("web.winner", { name })}</h3>
      </div>
      ${client.Result && html`<${client.Result} ...${board} />`}
      <${Tally} table=${table} />
      <div class="pair">
        <${Button} icon="chart" href="/t/${table.id}/replay?game=${table.number}"
          >${t("web.replay")}<//
        >
        <${Button}
          icon="download"
          href="/api/tables/${table.id}/record?game=${table.number}"
          download="${table.game}-${table.code}-${table.number}.json"
          >${t("web.record")}<//
        >
      </div>
      <div class="form-foot">
        ${
          hosting
            ? html`<div class="pair">
                <${Button}
                  look="primary large"
                  icon="again"
                  onClick=${() => session.act("POST", "/next", { start: true })}
                  >${t("web.rematch")}<//
                >
                <${Button} onClick=${() => session.act("POST", "/next", {})}
                  >${t("web.result.change")}<//
                >
              </div>`
            : host && html`<p class="muted">${t("web.result.waiting", { name: host.name })}</p>`
        }
      </div>
    </div>
  <//>`;
}
