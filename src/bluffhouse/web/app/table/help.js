/** Help with a move: guided tips, the coach's hint, and forced moves that play themselves. */
import {
  Dialog,
  html,
  readingTime,
  remembered,
  say,
  t,
  toast,
  useBoardSize,
  useChoice,
  useEffect,
  useLayoutEffect,
  useStore,
} from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { Button, IconButton } from "../controls.js";
import { StudyButton } from "../study/button.js";
import { MoveList } from "../study/moves.js";
import { Strip } from "./strip.js";

/** @import { BoardProps, GameClient, Hint, Tip } from "../../game.js" */

const FORCED_PAUSE = 1100;
/** On a shared device, where the words go when the move is made. */
const COVERED_PAUSE = 4500;

/** Kept for the latest guided table only, so that a reload does not start the lesson again. */
const read = remembered("tips", { table: "", ids: /** @type {string[]} */ ([]) });

/**
 * The first of these tips that is still unread, and the way to mark it as read.
 * @type {(table: string, tips: Tip[]) => {tip?: Tip, dismiss: () => void}}
 */
export function useTip(table, tips) {
  const kept = useStore(read);
  const ids = kept.table === table ? kept.ids : [];
  const tip = tips.find(({ id }) => !ids.includes(id));
  function dismiss() {
    const before = read.value.table === table ? read.value.ids : [];
    if (tip) read.set({ table, ids: [...before, tip.id] });
  }
  return { tip, dismiss };
}

/** @param {{tip: Tip, dismiss: () => void}} props */
export function TipStrip({ tip, dismiss }) {
  useBoardSize(); // the board is drawn only once it has been measured
  // After every update, since the board may have drawn the target anew.
  useLayoutEffect(() => {
    const targets = tip.target ? [...document.querySelectorAll(`.board :is(${tip.target})`)] : [];
    for (const target of targets) target.setAttribute("data-tip", "");
    return () => targets.forEach((target) => target.removeAttribute("data-tip"));
  });
  useEffect(() => {
    document.querySelector(".board [data-tip]")?.scrollIntoView({ block: "nearest" });
  }, [tip.id]);
  function done() {
    shieldTap();
    dismiss();
  }
  return html`<${Strip} icon="bulb" look="tip" text=${tip.text}>
    <${Button} onClick=${done}>${t("web.tip.done")}<//>
  <//>`;
}

/** @param {{hint: Hint, names: string[], onClose: () => void}} props */
export function HintStrip({ hint, names, onClose }) {
  const [open, setOpen] = useChoice(hint, false);
  const list =
    hint.answer &&
    html`<${IconButton}
      icon="chart"
      label=${t("study.alternatives")}
      onClick=${() => setOpen(true)}
    />`;
  return html`<${Strip} icon="bulb" lead=${list} look="tip" text=${say(hint.why, names)}>
    <${IconButton} icon="close" label=${t("web.close")} onClick=${onClose} />
    ${
      open &&
      hint.answer &&
      html`<${Dialog} title=${t("study.alternatives")} onClose=${() => setOpen(false)}>
        <div class="stack">
          <${MoveList} answer=${hint.answer} /><${StudyButton} position=${hint.study} />
        </div>
      <//>`
    }
  <//>`;
}

/**
 * Play a move that needs no thought, after a pause and a word. Returns whether there is one.
 * @param {GameClient} client
 * @param {BoardProps} board
 * @param {boolean} held while a bot has the seat, or play is not waiting for it
 * @param {boolean} uncovered
 */
export function useForcedMove(client, board, held, uncovered) {
  const forced = board.legal.length && !held ? client.forced?.(board) : null;
  useEffect(() => {
    if (!forced) return;
    toast(forced.says);
    const pause = readingTime(uncovered ? COVERED_PAUSE : FORCED_PAUSE);
    const timer = setTimeout(() => board.play(forced.move), pause);
    return () => clearTimeout(timer);
  }, [board.turn, forced?.move, uncovered]);
  return Boolean(forced);
}
