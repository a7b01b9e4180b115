import { html, useLayoutEffect, useRef, useSize } from "../kit/index.js";
import { boardSize } from "../kit/size.js";

/**
 * The box that a game's board fills, which tells the board its size.
 * @param {{turn?: string, busy?: boolean, children: import("preact").ComponentChildren}} props
 */
export function BoardArea({ turn, busy, children }) {
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  const size = useSize(area);
  useLayoutEffect(() => {
    if (size.width) boardSize.set(size);
  }, [size]);
  const style = { "--bw": `${size.width / 100}px`, "--bh": `${size.height / 100}px` };
  return html`<div ref=${area} class="board" style=${style} data-turn=${turn} aria-busy=${busy}>
    ${size.width > 0 && children}
  </div>`;
}

/** @type {import("../game.js").GameEvent[]} */
const NO_EVENTS = [];

/**
 * What a board is given away from a live table, where nothing happens by itself.
 * @type {(view: any, names: string[]) => import("../game.js").BoardProps}
 */
export const stillBoard = (view, names) => ({
  view,
  options: view.options,
  seat: null,
  players: names.map((name) => ({ name, bot: null, person: true, online: true })),
  names,
  waiting: [],
  legal: [],
  turn: "",
  finished: false,
  replay: false,
  events: NO_EVENTS,
  fresh: NO_EVENTS,
  concealed: false,
  coach: null,
  hint: null,
  pending: null,
  play: async () => false,
  ready() {},
  stage: null,
  setStage() {},
});
