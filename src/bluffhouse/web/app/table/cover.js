/** Several seats on one device: whose view is drawn, and the cover that keeps secrets. */
import { Avatar, Dialog, announce, html, t, useEffect, useRef, useState } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { Button, IconButton } from "../controls.js";
import { seatOf } from "./session.js";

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
  // The cover also comes down when somebody leaves, and when the screen goes dark.
  const question = (/** @type {Sight} */ sight) => `${turnOf(sight)}:${seated.length}`;
  useEffect(() => {
    document.addEventListener("visibilitychange", hide);
    return () => document.removeEventListener("visibilitychange", hide);
  }, []);

  const open = seated.find((sight) => question(sight) === opened);
  const mover = seated.find(isToMove);
  const sight =
    open ?? mover ?? seated.find((sight) => seatOf(sight) === last.current) ?? sights[0];
  last.current = seatOf(sight);
  const concealed = shared && !open && table.status === "playing";
  const lastOne = seated.length === 1;
  return {
    sight,
    concealed,
    /** The device must change hands before play goes on. */
    covered: concealed && (lastOne || (sight === mover && client.secret(sight.position.view))),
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
  const [choosing, setChoosing] = useState(false);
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
  /** @param {Sight} other */
  function look(other) {
    setChoosing(false);
    show(other);
  }

  return html`<div class="cover-bar ${covered ? "covered" : ""}">
    <${Avatar} seat=${seatOf(sight) ?? 0} name=${name} />
    <p>${words}</p>
    <${Button} look=${covered ? "primary" : ""} onClick=${toggle}>
      ${t(covered ? "web.cover.ready" : concealed ? "web.cover.look" : "web.cover.hide")}
    <//>
    ${seated.length > 1 && html`<${IconButton} icon="people" label=${t("web.cover.other")} onClick=${() => setChoosing(true)} />`}
    ${
      choosing &&
      html`<${Dialog} title=${t("web.cover.who")} onClose=${() => setChoosing(false)}>
        <div class="stack">
          ${seated.map(
            (other) =>
              html`<${Button} onClick=${() => look(other)}
                >${t("web.ask.i-am", { name: other.table.you?.name })}<//
              >`,
          )}
        </div>
      <//>`
    }
  </div>`;
}
