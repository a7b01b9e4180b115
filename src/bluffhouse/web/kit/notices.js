import { Store } from "./store.js";

/** @import { ComponentChildren } from "preact" */
/** @typedef {{id: number, text: string}} Line */

let lastId = 0;

export const toasted = new Store(/** @type {Line | null} */ (null));
export const announced = new Store(/** @type {Line[]} */ ([]));
export const explained = new Store(
  /** @type {{title: string, body: ComponentChildren, art?: ComponentChildren} | null} */ (null),
);

/**
 * Show a line for a few seconds, and read it to a screen reader.
 * @param {string} text
 */
export function toast(text) {
  toasted.set({ id: ++lastId, text });
}

/**
 * Say something to a screen reader only.
 * @param {string} text
 */
export function announce(text) {
  announced.set([...announced.value.slice(-19), { id: ++lastId, text }]);
}

/** Take away all that `toast`, `announce` and `explain` have put on the page. */
export function clearNotices() {
  toasted.set(null);
  announced.set([]);
  explained.set(null);
}

/**
 * Explain a card or a token that was tapped, in a small dialog.
 * @param {string} title
 * @param {ComponentChildren} body
 * @param {ComponentChildren} [art] the piece itself, drawn large
 */
export function explain(title, body, art) {
  explained.set({ title, body, art });
}
