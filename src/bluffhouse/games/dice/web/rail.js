/** The rail at the near edge, where moves are made. Its buttons stay put from turn to turn. */
import { announce, classes, html, useChoice, useEffect, useRef } from "../../../web/kit/index.js";
import { KEYS, useKeys } from "./keys.js";
import { Claim, Die, Stamp } from "./pieces.js";

/** @import { Move, Props, Suit } from "./types.js" */
/** @typedef {{props: Props, move: Move}} RailProps */

const ANSWERS = ["concede", "accept", "redouble"];
/** A tap this soon after a change on the table was meant for what was there before. */
const REACTION_MS = 450;

/**
 * Whether the player has had time to see what a call would now answer. Moving the focus to it shows that.
 * @type {(question: string) => [boolean, () => void]}
 */
function useSeen(question) {
  const [seen, setSeen] = useChoice(question, false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), REACTION_MS);
    return () => clearTimeout(timer);
  }, [question]);
  return [seen, () => setSeen(true)];
}

/** @param {RailProps & {suit: Suit}} props */
function Face({ props: { edition, coach }, move, suit }) {
  const bid = move.offer(suit);
  return html`<button
    type="button"
    class="ld-face"
    aria-pressed=${move.bid?.face === suit.face}
    aria-disabled=${!bid}
    onClick=${() => move.chooseFace(suit.face)}
  >
    <span class="sr-only">${bid ? edition.bidWords(bid) : edition.diceWords([suit.face])}</span>
    <b aria-hidden="true">${bid ? html`${bid.count}<span class="ld-times">×</span>` : ""}</b>
    <${Die} face=${suit.face} />
    ${bid?.zhai && html`<${Stamp} edition=${edition} />`}
    ${coach?.chances && html`<small>${edition.chanceOf(coach, bid)}</small>`}
  </button>`;
}

/** One switch: under a wild bid it makes the raise pure, and under a pure bid, wild. @param {RailProps} props */
function ZhaiSwitch({ props: { edition, view }, move }) {
  const pure = view.bids.length > 0 && !view.wild;
  const name = pure ? "fei" : "zhai";
  return html`<button
    type="button"
    role="switch"
    class="ld-switch ${name}"
    aria-label=${edition.words(`${name}.label`)}
    aria-keyshortcuts=${KEYS.zhai}
    aria-checked=${move.zhai !== pure}
    aria-disabled=${!move.mayRaise}
    onClick=${move.flipZhai}
  >
    <b>${edition.words(name)}</b><i></i>
  </button>`;
}

/** @param {RailProps} props */
function ConfirmLabel({ props: { view, pending, edition }, move: { bid, picks, mayRaise } }) {
  const { words } = edition;
  if (pending && /^(bid|reveal)/.test(pending)) return words("sending");
  if (picks.length) {
    const rest = view.cup.length - picks.length;
    return words(rest ? "reveal" : "reveal-all", { dice: picks.length, rest });
  }
  if (!bid) return words(mayRaise ? "pick-face" : "bid-now");
  return html`<span>${words("bid-now")} </span><${Claim} edition=${edition} bid=${bid} />`;
}

/** @param {RailProps & {call: string, seen: boolean}} props */
function Call({ props: { view, legal, pending, hint, edition }, move, call, seen }) {
  const allowed = legal.includes(call);
  // While a double awaits its answer, only the answers have a stake.
  const explained = view.stake > 1 ? call in view.stakes : call !== "challenge";
  const means = explained && edition.words(`${call}.means`, { count: view.stakes[call] });
  return html`<button
    type="button"
    class=${classes(
      `button ld-call ld-${call}`,
      hint?.move === call && "hinted",
      allowed && !seen && "early",
    )}
    aria-keyshortcuts=${KEYS[call]}
    aria-disabled=${!allowed}
    onClick=${() => (seen || !allowed) && move.send(call)}
  >
    <span>${edition.words(pending === call ? "sending" : call)}</span>
    ${means && html`<small>${means}</small>`}
  </button>`;
}

/** @param {RailProps} props */
export function Rail({ props, move }) {
  const { view, seat, edition } = props;
  const { words } = edition;
  const rail = useRef(/** @type {HTMLElement | null} */ (null));
  const [seen, see] = useSeen(`${seat} ${view.bids.length} ${view.stake}`);
  useKeys(rail, edition, move);
  // A screen reader does not notice that the focused button has changed its label.
  useEffect(() => {
    if (move.bid && document.activeElement?.matches(".ld-confirm"))
      announce(edition.bidWords(move.bid));
  }, [move.bid]);

  const answering = view.stake > 1 && move.onTurn;
  const calls = answering ? ANSWERS.filter((answer) => answer in view.stakes) : view.calls;
  const switched = !answering && view.suits.some((suit) => suit.zhai);
  const ready = !!move.bid || move.picks.length > 0;
  const keys = [
    ...(answering ? [] : [words("keys.bid")]),
    ...[...(switched ? ["zhai"] : []), ...calls].map((name) => `${KEYS[name]} ${words(name)}`),
    words("keys.confirm"),
  ];

  return html`<section
    ref=${rail}
    class=${classes("ld-rail", answering && "answering")}
    aria-label=${words("your-move")}
    onFocusIn=${see}
  >
    ${
      !answering &&
      html`<div class="ld-faces" role="group" aria-label=${words("faces")}>
        ${move.suits.map((suit) => html`<${Face} key=${suit.face} props=${props} move=${move} suit=${suit} />`)}
        ${switched && html`<${ZhaiSwitch} props=${props} move=${move} />`}
      </div>`
    }
    <div class="ld-calls of-${calls.length}">
      ${
        !answering &&
        html`<button
          type="button"
          class=${classes(
            "button primary ld-confirm",
            move.picks.length && "wordy",
            !ready && move.mayRaise && "asking",
          )}
          aria-disabled=${!ready}
          onClick=${move.confirm}
        >
          <span><${ConfirmLabel} props=${props} move=${move} /></span>
        </button>`
      }
      ${calls.map((call) => html`<${Call} key=${call} props=${props} move=${move} call=${call} seen=${seen} />`)}
    </div>
    <p class="ld-keys">${keys.join(" · ")}</p>
  </section>`;
}
