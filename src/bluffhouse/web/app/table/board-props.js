/** What a game's board is given at a table. */
import { useMemo, useRef, useState } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { turnOf } from "./cover.js";
import { isNotice, isPublic } from "./events.js";
import { namesIn, seatOf } from "./session.js";

/** @import { BoardProps, Hint, Player } from "../../game.js" */
/** @import { Cover } from "./cover.js" */
/** @import { Scene } from "./session.js" */

/** @type {(scene: Scene, cover: Cover, hint: Hint | null) => BoardProps} */
export function useBoardProps({ table, fresh, seated }, { sight, concealed, covered, hide }, hint) {
  const { position, connection } = sight;
  const seat = seatOf(sight);
  const [stage, setStage] = useState(/** @type {string | null} */ (null));
  const animated = useRef(/** @type {BoardProps["fresh"]} */ ([]));
  useMemo(() => {
    // A line of chat is no update to the board, and must not cut its animation short.
    const moves = fresh.filter((event) => !isNotice(event));
    if (moves.length || !fresh.length) animated.current = moves;
  }, [fresh]);
  return {
    view: position.view,
    options: table.options,
    seat: seat === null || table.seats[seat]?.next_round ? null : seat,
    players: /** @type {Player[]} */ (table.seats),
    names: namesIn(sight),
    waiting: position.waiting,
    legal: covered || table.paused ? [] : position.legal,
    turn: turnOf(sight),
    finished: position.finished,
    replay: false,
    events: useMemo(
      () => sight.events.filter((event) => !isNotice(event) && (!concealed || isPublic(event))),
      [sight.events, concealed],
    ),
    fresh: animated.current,
    concealed,
    coach: (table.coach && !concealed && position.coach) || null,
    hint: concealed ? null : hint,
    pending: connection.unsettled.get(position.turn)?.move ?? null,
    async play(move) {
      shieldTap();
      const accepted = await connection.play(position.turn, move);
      if (accepted) hide();
      return accepted;
    },
    ready() {
      shieldTap();
      for (const each of seated) each.connection.ready(position.turn);
    },
    stage,
    setStage,
  };
}
