/** Telling a player who may not be looking. */
import { announce, sayAll, sound, useEffect } from "../../kit/index.js";

/** @import { GameEvent } from "../../game.js" */

/** What happened to the table, rather than in the game. @param {GameEvent} event */
export const isNotice = (event) => event.key.startsWith("server.notice.");

/**
 * Read out new events. Notices are left to their toasts.
 * @param {GameEvent[]} fresh
 * @param {string[]} names
 */
export function useNarration(fresh, names) {
  useEffect(() => {
    const news = fresh.filter((event) => !isNotice(event));
    if (news.length) announce(sayAll(news, names));
  }, [fresh]);
}

/**
 * Chime and vibrate when play comes round to this device, and read out each new question.
 * @param {number | null} seat the seat here that has something to decide
 * @param {string} turn
 * @param {string} prompt
 */
export function useTurnSignal(seat, turn, prompt) {
  useEffect(() => {
    if (seat === null) return;
    sound("turn");
    // Before the first touch, a browser refuses to vibrate and logs an error.
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([60, 50, 60]);
  }, [seat]);
  useEffect(() => {
    if (seat !== null) announce(prompt);
  }, [seat, turn]);
}
