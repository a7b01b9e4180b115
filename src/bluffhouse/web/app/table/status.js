/** The words in the top bar. */
import { t } from "../../kit/index.js";
import { isSending, isToMove } from "./cover.js";
import { headlineOf } from "./result.js";
import { ofHost } from "./session.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { Cover } from "./cover.js" */
/** @import { Scene } from "./session.js" */

/**
 * What the top bar says, and whether it is a call to act.
 * @param {Scene} scene
 * @param {Cover} cover
 * @param {GameClient} client
 * @param {BoardProps} board
 * @param {boolean} inSuspense
 * @returns {{words: string, mine?: true}}
 */
export function statusOf(
  { table, live, shared, seated },
  { sight, covered, secret },
  client,
  board,
  inSuspense,
) {
  const { names, waiting } = board;
  const pending = seated.some(isSending);
  const headline = headlineOf(table, client, board.view);
  if (!live) return { words: t(pending ? "web.reconnecting.move" : "web.reconnecting") };
  if (inSuspense) return { words: t("web.suspense") };
  if (headline) return { words: headline.words };
  if (table.paused) return { words: t(ofHost(table, "web.paused")) };
  if (secret && isSending(sight)) return { words: t("web.sending") };
  if (!isToMove(sight)) return { words: t("web.waiting", { seats: waiting }, names) };
  const prompt = (!covered && client.prompt?.(board)) || t("web.your-move");
  return {
    words: shared ? t("web.named-prompt", { name: sight.table.you?.name, prompt }) : prompt,
    mine: true,
  };
}
