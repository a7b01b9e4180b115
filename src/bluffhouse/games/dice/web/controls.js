/** The rail at the near edge. Its buttons never move or vanish, so neither does the focus. */
import { announce, classes, html, isShortcut, useEffect, useRef } from "../../../web/kit/index.js";
import { FACES, STAR, bidWords, chanceOf, words } from "./bids.js";
import { Claim, Die } from "./pieces.js";

/** @import { Move } from "./move.js" */
/** @import { Props } from "./types.js" */

/** @type {Record<string, number>} */
const COUNT_KEYS = { ArrowUp: 1, "+": 1, "=": 1, ArrowDown: -1, "-": -1 };
/** @type {Record<string, string>} */
const CALL_KEYS = { c: ".ld-challenge", z: ".ld-calza" };

/**
 * Keys choose a move and put the focus on its button. None plays it: that takes Enter.
 * @param {{current: HTMLElement | null}} rail
 * @param {Move} move
 */
function useKeys(rail, move) {
  const latest = useRef(move);
  latest.current = move;
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!isShortcut(event)) return;
      const { bid, chooseFace, stepCount } = latest.current;
      const face = event.key === "*" ? STAR : Number(event.key);
      const call = CALL_KEYS[event.key.toLowerCase()];
      if (FACES.includes(face)) chooseFace(face);
      else if (bid && COUNT_KEYS[event.key]) stepCount(COUNT_KEYS[event.key]);
      else if (!call) return;
      event.preventDefault();
      /** @type {HTMLElement | null | undefined} */
      const button = rail.current?.querySelector(call ?? ".ld-confirm");
      button?.focus();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** @param {{face: number, move: Move, coach: Props["coach"]}} props */
function Face({ face, move, coach }) {
  const bid = move.offer(face);
  const chance = chanceOf(coach, bid);
  return html`<button
    type="button"
    class="ld-face"
    aria-pressed=${move.bid?.face === face}
    aria-disabled=${!bid}
    onClick=${() => move.chooseFace(face)}
  >
    <span class="sr-only">${bid ? bidWords(bid) : words("face", { face })}</span>
    <b aria-hidden="true">${bid ? html`${bid.count}<span class="ld-times">×</span>` : ""}</b>
    <${Die} face=${face} />
    ${coach?.chances && html`<small>${chance}</small>`}
  </button>`;
}

/** @param {{props: Props, move: Move}} props */
function confirmLabel({ props: { view, pending }, move: { bid, picks, raises } }) {
  if (pending && /^(bid|reveal)/.test(pending)) return words("sending");
  if (picks.length) {
    const rest = view.cup.length - picks.length;
    return words(rest ? "reveal" : "reveal-all", { dice: picks.length, rest });
  }
  if (bid) return html`<span>${words("bid-now")} </span><${Claim} bid=${bid} />`;
  return words(raises.length ? "pick-face" : "bid-now");
}

/** @param {{props: Props, move: Move}} props */
export function Controls({ props, move }) {
  const { legal, pending, hint, options, coach } = props;
  const rail = useRef(/** @type {HTMLElement | null} */ (null));
  useKeys(rail, move);
  // A screen reader does not notice that the focused button has changed its label.
  useEffect(() => {
    if (move.bid && document.activeElement?.matches(".ld-confirm")) announce(bidWords(move.bid));
  }, [move.bid]);
  const ready = !!move.bid || move.picks.length > 0;

  /** @type {(call: string, look: string) => unknown} */
  const callButton = (call, look) =>
    html`<button
      type="button"
      class=${classes("button large", look, `ld-${call}`, hint?.move === call && "hinted")}
      aria-disabled=${!legal.includes(call)}
      onClick=${() => move.send(call)}
    >
      ${words(pending === call ? "sending" : call)}
      ${call === "calza" && html`<small aria-hidden="true">${words("calza.means")}</small>`}
    </button>`;

  return html`<section class="ld-rail" ref=${rail} aria-label=${words("your-move")}>
    <div class="ld-faces" role="group" aria-label=${words("faces")}>
      ${FACES.map((face) => html`<${Face} face=${face} move=${move} coach=${coach} />`)}
    </div>
    <div class="ld-calls">
      <button
        type="button"
        class=${classes("button large primary ld-confirm", move.picks.length && "wordy", !ready && move.raises.length && "asking")}
        aria-disabled=${!ready}
        onClick=${move.confirm}
      >
        <span>${confirmLabel({ props, move })}</span>
      </button>
      ${callButton("challenge", "danger")} ${options.calza && callButton("calza", "")}
    </div>
    <p class="ld-keys">${words(options.calza ? "keys.calza" : "keys")}</p>
  </section>`;
}
