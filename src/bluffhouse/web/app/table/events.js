/** The kinds of event at a table. */

/** @import { GameEvent } from "../../game.js" */

/** @param {GameEvent} event */
export const isPublic = (event) => event.only === null;

/** What happened or was said at the table, rather than in the game. @param {GameEvent} event */
export const isNotice = (event) => event.key.startsWith("server.notice.");

/** Without the moves by which bots finish a game that was ended early. @param {GameEvent[]} events */
export function asPlayed(events) {
  const end = events.findIndex(({ key }) => key === "server.notice.ended");
  return end < 0 ? events : events.filter((event, at) => at < end || isNotice(event));
}

/** The notices that players write: chat and quick phrases. @param {GameEvent} event */
export const isTalk = ({ key }) => key === "server.notice.chat" || key === "server.notice.phrase";
