/** Keys choose a move and put the focus on its button. None plays it: that takes Enter. */
import { isShortcut, useEffect, useRef } from "../../../web/kit/index.js";

/** @import { Edition, Move } from "./types.js" */

/** @type {Record<string, number>} */
const COUNT_KEYS = { ArrowUp: 1, "+": 1, "=": 1, ArrowDown: -1, "-": -1 };

/** The key of each call, and of the switch between wild and pure bids. @type {Record<string, string>} */
export const KEYS = {
  zhai: "Z",
  challenge: "C",
  calza: "Z",
  "spot-on": "S",
  double: "D",
  concede: "X",
  accept: "A",
  redouble: "R",
};

/**
 * @param {{current: HTMLElement | null}} rail its buttons name their keys in `aria-keyshortcuts`
 * @param {Edition} edition
 * @param {Move} move
 */
export function useKeys(rail, edition, move) {
  const latest = useRef(move);
  latest.current = move;
  useEffect(() => {
    /** @type {(selector: string) => HTMLElement | null | undefined} */
    const find = (selector) => rail.current?.querySelector(selector);

    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!isShortcut(event)) return;
      const { bid, chooseFace, stepCount, flipZhai } = latest.current;
      const { key } = event;
      const face = edition.faceOf(key);
      const named = /^[a-z]$/i.test(key) && find(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      const call = named && !named.matches(".ld-switch") ? named : null;
      if (face) chooseFace(face);
      else if (bid && COUNT_KEYS[key]) stepCount(COUNT_KEYS[key]);
      else if (!named) return;
      else if (!call) flipZhai();
      event.preventDefault();
      (call ?? find(".ld-confirm"))?.focus();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
