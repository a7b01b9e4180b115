/** What each player last said, beside their seat on the board. */
import { html, t, useEffect, useLayoutEffect, useRef, useState } from "../../kit/index.js";
import { Face } from "./phrases.js";

/** @import { GameEvent } from "../../game.js" */

const SHORTEST_MS = 3000;
const MS_PER_LETTER = 40;

/** Move a new bubble down until it covers no other. @param {HTMLElement} bubble */
function stepAside(bubble) {
  const others = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".bubble"))]
    .filter((other) => other !== bubble && other.style.top)
    .sort((a, b) => a.offsetTop - b.offsetTop);
  for (const {
    offsetLeft: left,
    offsetTop: top,
    offsetWidth: width,
    offsetHeight: height,
  } of others) {
    const beside =
      bubble.offsetLeft >= left + width || left >= bubble.offsetLeft + bubble.offsetWidth;
    const apart = bubble.offsetTop >= top + height || top >= bubble.offsetTop + bubble.offsetHeight;
    if (!beside && !apart) bubble.style.top = `${top + height + 2}px`;
  }
}

/** @param {{said: GameEvent, onDone: () => void}} props */
function Bubble({ said, onDone }) {
  const { seat, name, phrase, text } = said.args;
  const bubble = useRef(/** @type {HTMLElement | null} */ (null));
  const words = text ?? t(`server.phrase.${phrase}`);
  useLayoutEffect(() => {
    const board = document.querySelector(".board");
    if (!bubble.current || !board) return;
    const { offsetWidth: width, offsetHeight: height, style } = bubble.current;
    const room = board.getBoundingClientRect();
    const at = (board.querySelector(`[data-seat="${seat}"]`) ?? board).getBoundingClientRect();
    /** @type {(low: number, value: number, high: number) => string} */
    const within = (low, value, high) => `${Math.max(low + 4, Math.min(value, high - 4))}px`;
    style.left = within(room.left, at.left + (at.width - width) / 2, room.right - width);
    style.top = within(room.top, at.top - height / 2, room.bottom - height);
    stepAside(bubble.current);
    const timer = setTimeout(onDone, SHORTEST_MS + MS_PER_LETTER * words.length);
    return () => clearTimeout(timer);
  }, []);
  return html`<div ref=${bubble} class="bubble seat-${seat}" aria-hidden="true">
    ${phrase && html`<${Face} phrase=${phrase} />`}
    <span><small class="name">${name}</small><bdi>${words}</bdi></span>
  </div>`;
}

/** @param {{fresh: GameEvent[]}} props `fresh` is the talk of the latest update */
export function Bubbles({ fresh }) {
  const [shown, setShown] = useState(/** @type {GameEvent[]} */ ([]));
  useEffect(() => {
    for (const said of fresh) {
      setShown((shown) => [...shown.filter(({ args }) => args.seat !== said.args.seat), said]);
    }
  }, [fresh]);
  return shown.map(
    (said) =>
      html`<${Bubble}
        key=${said}
        said=${said}
        onDone=${() => setShown((shown) => shown.filter((other) => other !== said))}
      />`,
  );
}
