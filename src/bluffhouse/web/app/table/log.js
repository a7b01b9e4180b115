import { classes, html, say, t, useLayoutEffect, useMemo, useRef } from "../../kit/index.js";
import { catalogue } from "../../kit/words.js";
import { isNotice, isPublic, isTalk } from "./events.js";

/** @import { GameEvent } from "../../game.js" */

/** @type {(event: GameEvent, names: string[]) => unknown} */
function line(event, names) {
  const { seat } = event.args;
  if (isTalk(event)) return html`<li class="log-talk seat-${seat}">${say(event)}</li>`;
  const round = event.key.endsWith(".round");
  const look = classes(
    round && "log-round",
    isNotice(event) && "log-notice",
    !round && typeof seat === "number" && `seat-${seat}`,
  );
  return html`<li class=${look}>
    ${say(event, names)}${!isPublic(event) && html`<span class="tag">${t("web.log.secret")}</span>`}
  </li>`;
}

/**
 * The game so far. It follows new lines, unless the reader has scrolled back.
 * @param {{label: string, events: GameEvent[], names: string[]}} props
 */
export function Log({ label, events, names }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const wording = JSON.stringify([catalogue.value.language, names]);
  // The same node for the same event lets Preact skip it, so a long game costs no more to draw.
  const drawn = useMemo(() => new WeakMap(), [wording]);
  for (const event of events) if (!drawn.has(event)) drawn.set(event, line(event, names));

  useLayoutEffect(() => {
    // A dialog has no height until just after its content is drawn.
    queueMicrotask(() => following.current && box.current?.scrollTo(0, box.current.scrollHeight));
  }, [events.length]);
  function scrolled() {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = box.current ?? {};
    following.current = scrollTop + clientHeight > scrollHeight - 24;
  }

  return html`<div
    ref=${box}
    class="log"
    role="group"
    aria-label=${label}
    tabindex="0"
    onScroll=${scrolled}
  >
    <ol>
      ${events.map((event) => drawn.get(event))}
    </ol>
  </div>`;
}
