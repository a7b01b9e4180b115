import { html, t } from "../../kit/index.js";
import { ofHost, outcomeOf } from "./session.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { Table } from "../server.js" */

/**
 * A game's board. One that was ended early has none, since bots made its last moves.
 * @param {{table: Table, client: GameClient, board: BoardProps}} props
 */
export const GameBoard = ({ table, client, board }) =>
  outcomeOf(table)?.counted === false
    ? html`<div class="ended felt">
        <h2>${t(ofHost(table, "web.ended"))}</h2>
        <p>${t("web.ended.help")}</p>
      </div>`
    : html`<${client.Board} ...${board} />`;
