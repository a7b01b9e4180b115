/** The table as one player sees it. */
import {
  classes,
  html,
  sound,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../../web/kit/index.js";
import { BidList } from "../../dice/web/all-bids.js";
import { words } from "../../dice/web/bids.js";
import { Controls } from "../../dice/web/controls.js";
import { useMove } from "../../dice/web/move.js";
import { placesOf } from "../../dice/web/places.js";
import { Near, Rivals } from "../../dice/web/seats.js";
import { ShowdownButton, Verdict, useShowdown } from "../../dice/web/showdown.js";
import { Track } from "./track.js";

/** @import { Props } from "../../dice/web/types.js" */

/** Pixels, as the style sheets lay the table out. */
const [SIDE_BY_SIDE, TABLE, RAIL, ROW_OF_DICE] = [620, 410, 100, 46];
const DICE_IN_ROW = 5;

/** @type {Record<string, Parameters<typeof sound>[0]>} */
const SOUNDS = {
  "liars-dice.event.bid": "tap",
  "liars-dice.event.reveal": "rattle",
  "liars-dice.event.reveal-all": "flip",
  "liars-dice.event.challenge": "flip",
  "liars-dice.event.calza": "flip",
};

/**
 * @param {Props} props
 * @param {boolean} lifted whether a showdown is on show; the next roll is heard when it ends
 */
function useSounds({ fresh, view }, lifted) {
  useEffect(() => {
    const [name] = fresh.flatMap((event) => SOUNDS[event.key] ?? []).slice(-1);
    if (name) sound(name);
  }, [fresh]);
  const heard = useRef(0);
  useEffect(() => {
    if (lifted || heard.current === view.round) return;
    heard.current = view.round;
    sound("rattle");
  }, [lifted, view.round]);
}

/** When an update takes away the focused piece, the focus moves to a neighbour, not off the table. */
function useKeptFocus() {
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  const held = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!held || document.activeElement !== document.body) return;
    /** @type {HTMLElement | null | undefined} */
    const neighbour = root.current?.querySelector(".ld-again, .ld-near button");
    neighbour?.focus({ preventScroll: true });
  });
  return root;
}

/**
 * Whether the loop would push the rivals out of sight, as on a small phone under a tip.
 * @param {{current: HTMLElement | null}} root
 * @param {number} needed the height that an upright table needs with the loop
 */
function useShort(root, needed) {
  const [height, setHeight] = useState(Infinity);
  useLayoutEffect(() => {
    const table = /** @type {HTMLElement} */ (root.current);
    const measure = () =>
      setHeight(table.offsetWidth < SIDE_BY_SIDE ? table.offsetHeight : Infinity);
    const observer = new ResizeObserver(measure);
    observer.observe(table);
    measure();
    return () => observer.disconnect();
  }, []);
  return height < needed;
}

/** @param {Props} props */
export function Board(props) {
  const { view, seat, names } = props;
  const shown = useShowdown(props);
  const { showdown } = shown;
  const move = useMove(props, shown.putAway);
  const [near, ...rivals] = placesOf(props, showdown);
  const { bids } = showdown ?? view;
  const over = view.winner !== null;
  const root = useKeptFocus();
  const playing = seat !== null && view.scores[seat] > 0 && !over;
  const secondRow =
    props.replay || (showdown ? [near, ...rivals] : [near]).some(({ dice }) => dice > DICE_IN_ROW);
  const short = useShort(root, TABLE + (playing ? RAIL : 0) + (secondRow ? ROW_OF_DICE : 0));
  useSounds(props, !!showdown);

  return html`<div class=${classes("ld", short && "short")} ref=${root}>
    <div class="ld-room">
      <div class="ld-table felt">
        <${Rivals} places=${rivals} props=${props} />
        <div class="ld-middle">
          ${
            showdown
              ? html`<${Verdict} key=${showdown.round} showdown=${showdown} props=${props} />`
              : html`<${Track} props=${props} move=${move} short=${short} />`
          }
        </div>
        <div class="ld-line">
          ${
            bids.length
              ? html`<${BidList} bids=${bids} names=${names} />`
              : html`<p>${words("no-bids")}</p>`
          }
          ${view.showdown && !over && html`<${ShowdownButton} key="again" shown=${shown} />`}
        </div>
        <${Near} place=${near} props=${props} move=${move} />
      </div>
      ${playing && html`<${Controls} props=${props} move=${move} />`}
    </div>
  </div>`;
}
