/** The end of a round. The engine has already rolled the next, so the page only lingers on it. */
import {
  classes,
  html,
  readingTime,
  t,
  useChoice,
  useEffect,
  useMemo,
  useRef,
} from "../../../web/kit/index.js";
import { words } from "./bids.js";
import { Claim } from "./pieces.js";

/** @import { Props, Showdown } from "./types.js" */

const READING_MS = 7000;
const SHORTEST_MS = 5000;
const CALLS = ["liars-dice.event.challenge", "liars-dice.event.calza"];

/**
 * Which showdown is on show. A new one is, until it has been there long enough to read; one that
 * the player asked to see again stays until they put it away, or must answer a new bid.
 * @param {Props} props
 */
export function useShowdown({ view, fresh, replay, finished, seat, concealed }) {
  const { showdown } = view;
  const occasion = useMemo(() => {
    const called = fresh.some((event) => CALLS.includes(event.key));
    // A jump in a replay leads to a decision, not to the round before it.
    return { isNew: called || (!replay && !view.bids.length) };
  }, [replay ? view : showdown?.round]);
  const [state, setState] = useChoice(
    occasion,
    /** @type {"new" | "again" | "away"} */ (occasion.isNew ? "new" : "away"),
  );
  const over = view.winner !== null;
  const timed = state === "new" && !!showdown && !replay && !finished;
  const ms = Math.max(readingTime(READING_MS), SHORTEST_MS);
  const putAway = () => setState("away");

  useEffect(() => {
    if (!timed) return;
    const timer = setTimeout(putAway, ms);
    return () => clearTimeout(timer);
  }, [timed, occasion]);

  const asked = seat !== null && view.to_move.includes(seat);
  useEffect(() => {
    if (asked && state === "again") putAway();
  }, [asked]);

  // Whoever lifts a shared screen's cover has come to see their new dice.
  const wasConcealed = useRef(concealed);
  useEffect(() => {
    if (wasConcealed.current && !concealed) putAway();
    wasConcealed.current = concealed;
  }, [concealed]);

  return {
    showdown: over || state !== "away" ? showdown : null,
    /** How long it stays, if it will go by itself. */
    ms: timed ? ms : 0,
    putAway,
    bringBack: () => setState("again"),
  };
}

/**
 * The verdict's key and its arguments: who pays, and why.
 * @type {(showdown: Showdown, options: Props["options"]) => [string, Record<string, number>]}
 */
function verdictOf({ calza, caller, bidder, bid, found, changes }, options) {
  const gap = Math.abs(found - bid.count);
  const args = { caller, bidder, gap, lost: -Math.min(...changes) };
  if (calza && gap) return ["calza-wrong", args];
  if (calza) return [changes[caller] ? "calza-right" : "calza-full", args];
  if (gap) return [found < bid.count ? "fewer" : "more", args];
  if (options.exact === "others") return ["exact-others", args];
  return [changes[bidder] ? "exact-transfer" : "exact-challenger", args];
}

/** @param {{showdown: Showdown, props: Props}} props */
export function Verdict({ showdown, props: { view, names, options } }) {
  const { bid, found, changes } = showdown;
  const [key, args] = verdictOf(showdown, options);
  const out = changes.flatMap((change, seat) => (change && !view.scores[seat] ? [seat] : []));
  const notes = [
    args.gap > 1 && options.penalty === "one" && words("verdict.perudo"),
    out.length > 0 && words("verdict.out", { seats: out, count: out.length }, names),
  ];
  const call = t(CALLS[Number(showdown.calza)], { ...args, seat: args.caller, ...bid }, names);
  return html`<section class="ld-verdict" aria-label=${words("showdown")}>
    <p class="sr-only">${call}</p>
    <h2>${words(`verdict.${key}.title`)}</h2>
    <div class="ld-compare">
      <p><small>${words("verdict.bid")}</small><${Claim} bid=${bid} look="red" /></p>
      <b aria-hidden="true">${found === bid.count ? "=" : found < bid.count ? ">" : "<"}</b>
      <p>
        <small>${words("verdict.found")}</small>
        <${Claim} bid=${{ ...bid, count: found }} look="counts" />
      </p>
    </div>
    <p class="ld-why">
      ${words(`verdict.${key}`, args, names)}
      ${notes.map((note) => note && html`<span>${note}</span>`)}
    </p>
  </section>`;
}

/** @param {{shown: ReturnType<typeof useShowdown>}} props */
export const ShowdownButton = ({ shown: { showdown, ms, putAway, bringBack } }) =>
  html`<button
    type="button"
    class=${classes("button ld-again", showdown && "primary")}
    onClick=${showdown ? putAway : bringBack}
  >
    ${words(showdown ? "next-round" : "last-round")}
    ${ms > 0 && html`<i key=${showdown?.round} style=${{ animationDuration: `${ms}ms` }}></i>`}
  </button>`;
