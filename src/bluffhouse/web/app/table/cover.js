/** Several seats on one device: whose view is drawn, and the cover that keeps secrets. */
import {
  Avatar,
  announce,
  html,
  t,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../kit/index.js";
import { clearNotices } from "../../kit/notices.js";
import { shieldTap } from "../../kit/taps.js";
import { Button, IconButton } from "../controls.js";
import { seatOf } from "./session.js";
import { useWho } from "./who.js";

/** @import { GameClient } from "../../game.js" */
/** @import { Sight } from "./connection.js" */
/** @import { Scene, Session } from "./session.js" */
/** @typedef {ReturnType<typeof useCover>} Cover */

/** Names one seat's question in one game. @param {Sight} sight */
export const turnOf = (sight) => `${sight.table.number}:${seatOf(sight)}:${sight.position.turn}`;

/** @param {Sight} sight */
export function isToMove(sight) {
  const seat = seatOf(sight);
  const { table, position } = sight;
  return seat !== null && position.waiting.includes(seat) && !table.seats[seat]?.bot;
}

/** Whether this seat's move is on its way to the table. @param {Sight} sight */
export const isSending = ({ connection, position }) => connection.unsettled.has(position.turn);

/**
 * Counts the times that secrets have gone off show. What was drawn from them goes with them: the
 * notices are cleared here, and whatever keeps state of its own is drawn under this `key`.
 * @param {string | null} shown names the secrets that are on show, if any
 */
function useShowings(shown) {
  const latest = useRef({ shown, count: 0 });
  const { shown: before, count } = latest.current;
  latest.current = { shown, count: count + Number(before !== null && before !== shown) };
  useLayoutEffect(() => clearNotices, [latest.current.count]);
  return latest.current.count;
}

/**
 * Secrets stay open for one question only: by the next, the phone may be in other hands.
 * @param {Session} session
 * @param {Scene} scene
 * @param {GameClient} client
 */
export function useCover(session, { seated, sights, table, shared }, client) {
  const [opened, setOpened] = useState(/** @type {string | null} */ (null));
  const last = useRef(/** @type {number | null} */ (null));
  const hide = () => setOpened(null);
  // One turn can have several answers. The cover also comes down when somebody leaves.
  /** @param {Sight} sight */
  const question = (sight) => `${turnOf(sight)}:${isToMove(sight)}:${seated.length}`;
  useEffect(() => {
    document.addEventListener("visibilitychange", hide);
    return () => document.removeEventListener("visibilitychange", hide);
  }, []);

  const open = seated.find((sight) => question(sight) === opened);
  const mover = seated.find((sight) => isToMove(sight) && !isSending(sight));
  const sight =
    open ?? mover ?? seated.find((sight) => seatOf(sight) === last.current) ?? sights[0];
  last.current = seatOf(sight);
  const concealed = shared && !open && table.status === "playing";
  const lastOne = seated.length === 1;
  const secret = concealed && isToMove(sight) && client.secret(sight.position.view);
  const holder = concealed || seatOf(sight) === null ? null : `${seatOf(sight)}`;
  return {
    key: useShowings(open && shared ? opened : holder),
    sight,
    concealed,
    /** Who is known to be holding the device. */
    holder: open ?? null,
    /** This seat's decision, or the move that it is sending, is not for others' eyes. */
    secret,
    /** The device must change hands before play goes on. */
    covered: (concealed && lastOne) || (secret && sight === mover),
    hide,
    /** @param {Sight} sight */
    show(sight) {
      if (lastOne) session.stopSharing();
      else setOpened(question(sight));
    },
  };
}

/** @param {{seated: Sight[], cover: Cover, blank: boolean}} props `blank` keeps only its room */
export function CoverBar({ seated, cover: { sight, concealed, covered, show, hide }, blank }) {
  const who = useWho(seated);
  const name = sight.table.you?.name ?? "";
  const words = t(covered ? "web.cover.pass" : concealed ? "web.cover.hidden" : "web.cover.open", {
    name,
  });
  useEffect(() => void (covered && !blank && announce(words)), [words, blank]);
  if (blank) return html`<div class="cover-bar"></div>`;

  function toggle() {
    shieldTap();
    if (concealed) show(sight);
    else hide();
  }
  const choose = () => who.ask().then((other) => other && show(other));

  return html`<div class="cover-bar ${covered ? "covered" : ""}">
    <${Avatar} seat=${seatOf(sight) ?? 0} name=${name} />
    <p>${words}</p>
    <${Button} look=${covered ? "primary" : ""} onClick=${toggle}>
      ${t(covered ? "web.cover.ready" : concealed ? "web.cover.look" : "web.cover.hide")}
    <//>
    ${seated.length > 1 && html`<${IconButton} icon="people" label=${t("web.cover.other")} onClick=${choose} />`}
    ${who.dialog}
  </div>`;
}
