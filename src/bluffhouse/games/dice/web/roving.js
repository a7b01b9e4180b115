/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * Arrow keys move among a toolbar's buttons, so that the lot is one stop for the Tab key.
 * @param {KeyboardEvent} event
 */
export function rove(event) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const here = buttons.findIndex((button) => button === event.target);
  buttons[here + step]?.focus();
  event.preventDefault();
  event.stopPropagation();
}
