/** Keeps the second tap of a double tap from landing on whatever the first one brings up. */

export const DOUBLE_TAP_MS = 400;

/** Where the latest tap was, or null if a key has been pressed since. */
let lastTap = /** @type {{x: number, y: number, at: number} | null} */ (null);

addEventListener(
  "click",
  ({ clientX: x, clientY: y, detail, target }) => {
    if (target instanceof Element && target.matches(".tap-shield")) return;
    lastTap = detail ? { x, y, at: performance.now() } : null;
  },
  { capture: true },
);

/** Cover the spot that was just tapped, for as long as a double tap takes. */
export function shieldTap() {
  const tap = lastTap;
  if (!tap || performance.now() - tap.at > DOUBLE_TAP_MS) return;
  lastTap = null;
  const shielded = new Set();
  // A modal dialog lies above all else, so each needs its own shield.
  const cover = () => {
    for (const layer of [document.body, ...document.querySelectorAll("dialog[open]")]) {
      if (shielded.has(layer)) continue;
      shielded.add(layer);
      const shield = layer.appendChild(document.createElement("div"));
      shield.className = "tap-shield";
      Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
      shield.onmousedown = (event) => event.preventDefault(); // the focus stays where it is
      setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
    }
  };
  cover();
  setTimeout(cover); // for a dialog that the tap opens
}
