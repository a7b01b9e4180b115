/** The table as one player sees it. */
import { html, sound, useEffect, useLayoutEffect, useRef } from "../../kit/index.js";
import { BidList } from "./all-bids.js";
import { words } from "./bids.js";
import { Controls } from "./controls.js";
import { useMove } from "./move.js";
import { placesOf } from "./places.js";
import { Near, Rivals } from "./seats.js";
import { ShowdownButton, Verdict, useShowdown } from "./showdown.js";
import { Track } from "./track.js";

/** @import { Props } from "./types.js" */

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
  useSounds(props, !!showdown);

  return html`<div class="ld" ref=${root}>
    <div class="ld-room">
      <div class="ld-table felt">
        <${Rivals} places=${rivals} props=${props} />
        <div class="ld-middle">
          ${
            showdown
              ? html`<${Verdict} key=${showdown.round} showdown=${showdown} props=${props} />`
              : html`<${Track} props=${props} move=${move} />`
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
      ${
        seat !== null &&
        view.scores[seat] > 0 &&
        !over &&
        html`<${Controls} props=${props} move=${move} />`
      }
    </div>
  </div>`;
}
