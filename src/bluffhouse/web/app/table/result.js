/** The end of a game: who won, the evening's tally, and what to do next. */
import { Avatar, Dialog, Icon, html, t } from "../../kit/index.js";
import { BackToClub } from "../club/back-to-club.js";
import { Button, Fold } from "../controls.js";
import { OwnReviews } from "../practice/own-review.js";
import { isTalk } from "./events.js";
import { NewGame } from "./join.js";
import { WaitingForHost } from "./seats.js";
import { ofHost, outcomeOf } from "./session.js";
import { SeatStrips } from "./strips.js";
import { Talk, othersAt } from "./talk.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { OwnReview } from "../practice/own-review.js" */
/** @import { Table } from "../server.js" */
/** @import { Scene, TableProps } from "./session.js" */

/** @param {Scene} scene */
export function wonHere({ table, seated }) {
  const outcome = outcomeOf(table);
  const winner = outcome?.players[outcome.winner ?? -1];
  return seated.some((sight) => sight.table.you?.id === winner);
}

/**
 * How a finished game is announced, and whose counter goes with that.
 * @param {Table} table
 * @param {GameClient} client
 * @param {unknown} view
 * @returns {{words: string, more?: string, seat?: number, name?: string, crowned?: true} | null}
 */
export function headlineOf(table, client, view) {
  const outcome = outcomeOf(table);
  if (!outcome) return null;
  const { names, winner } = outcome;
  if (winner === null) return { words: t(ofHost(table, "web.ended")), more: t("web.ended.help") };
  const loser = client.loser?.(view) ?? null;
  const name = names[loser ?? winner];
  return loser === null
    ? { words: t("web.winner", { name }), seat: winner, name, crowned: true }
    : {
        words: t("web.loser", { name }),
        more: t("web.won", { name: names[winner] }),
        seat: loser,
        name,
      };
}

/** @param {{table: Table}} props */
const Tally = ({ table }) =>
  html`<section class="stack">
    <h3>${t("web.tally", { count: table.games.filter(({ counted }) => counted).length })}</h3>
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
            ${t(winner === null ? "web.earlier.ended" : "web.earlier.game", { number, game: t(`${game}.title`), name: names[winner ?? 0] })}
          <//>`,
      )}
    <//>`
  );
}

/**
 * @param {TableProps & {client: GameClient, board: BoardProps, review: OwnReview,
 *   onFairDice: () => void, onClose: () => void}} props
 */
export function ResultDialog({ session, scene, client, board, review, onFairDice, onClose }) {
  const { table } = scene;
  const headline = headlineOf(table, client, board.view);
  if (!headline) return null;
  const { words, more, seat, name = "", crowned } = headline;
  const attended = table.seats[table.host ?? -1]?.online || scene.seated.length > 0;
  const [sight] = scene.sights;
  return html`<${Dialog} title=${t("web.result")} onClose=${onClose}>
    <div class="stack sticky-foot result">
      <div class="result-strips"><${SeatStrips} session=${session} scene=${scene} /></div>
      <div class="winner felt">
        ${
          seat !== undefined &&
          html`<span class="crowned"
            >${crowned && html`<${Icon} name="crown" />`}<${Avatar} seat=${seat} name=${name}
          /></span>`
        }
        <div>
          <h3>${words}</h3>
          ${more && html`<p>${more}</p>`}
        </div>
      </div>
      ${seat !== undefined && client.Result && html`<${client.Result} ...${board} />`}
      <${OwnReviews} scene=${scene} names=${board.names} loaded=${review} />
      ${!table.club && table.games.some(({ counted }) => counted) && html`<${Tally} table=${table} />`}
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
      ${client.Rolls && html`<${Button} look="quiet" icon="scales" onClick=${onFairDice}>${t("practice.fair")}<//>`}
      ${
        scene.seated.length > 0 &&
        othersAt(scene).length > 0 &&
        html`<${Talk}
          session=${session}
          scene=${scene}
          brief
          events=${sight.events.filter(isTalk)}
        />`
      }
      <div class="form-foot">
        ${
          table.club
            ? html`<${BackToClub} club=${table.club} automatic=${scene.seated.length > 0} />`
            : scene.may("next_game")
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
              : attended
                ? html`<${WaitingForHost} table=${table} words="web.result.waiting" />`
                : html`<${NewGame} table=${table} />`
        }
      </div>
    </div>
  <//>`;
}
