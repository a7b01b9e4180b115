/** While a board counts up to a verdict, the rest of the page must not give it away. */
import { useEffect, useMemo, useRef, useState } from "../../kit/index.js";
import { isTalk } from "./events.js";

/** @import { BoardProps, GameClient, GameEvent } from "../../game.js" */
/** @typedef {ReturnType<typeof useSuspense>} Suspense */

/**
 * @param {GameClient} client
 * @param {BoardProps} board
 */
export function useSuspense(client, board) {
  const latest = useRef(/** @type {{from: GameEvent, ms: number} | null} */ (null));
  const [ended, setEnded] = useState(latest.current);
  useMemo(() => {
    const asked = board.fresh.length ? client.suspense?.(board) : null;
    const from = asked?.ms ? board.fresh[asked.told] : null;
    if (asked && from) latest.current = { from, ms: asked.ms };
  }, [board.fresh]);
  const current = latest.current === ended ? null : latest.current;
  useEffect(() => {
    if (!current) return;
    const timer = setTimeout(() => setEnded(current), current.ms);
    return () => clearTimeout(timer);
  }, [current]);

  return {
    on: current !== null,
    end: () => setEnded(latest.current),
    /** Those of these events that may be told already. @param {GameEvent[]} events */
    told(events) {
      const at = current ? events.indexOf(current.from) : -1;
      return at < 0 ? events : [...events.slice(0, at), ...events.slice(at).filter(isTalk)];
    },
  };
}
