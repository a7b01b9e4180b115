/**
 * Whether a key belongs to an input method. Safari ends composition before the Enter that ends it,
 * and marks that key only by its code.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Whether a key may act as a shortcut: no input method, modifier, field or dialog has a claim on it.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return false;
  const inField =
    event.target instanceof Element && event.target.closest("input, select, textarea");
  return !inField && !document.querySelector("dialog[open]");
}
