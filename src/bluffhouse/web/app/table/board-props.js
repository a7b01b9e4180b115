/** What a game's board is given at a table. */
import { say, toast, useChoice, useMemo, useRef } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { turnOf } from "./cover.js";
import { isNotice, isPublic } from "./events.js";
import { namesIn, seatOf } from "./session.js";

/** @import { BoardProps, GameClient, Hint, Player } from "../../game.js" */
/** @import { Cover } from "./cover.js" */
/** @import { Scene } from "./session.js" */

/** @type {(scene: Scene, cover: Cover, client: GameClient, hint: Hint | null) => BoardProps} */
export function useBoardProps({ table, fresh, seated }, cover, client, hint) {
  const { sight, concealed, hide } = cover;
  const barred = cover.covered || cover.secret;
  const { position, connection } = sight;
  const seat = seatOf(sight);
  const [stage, setStage] = useChoice(cover.key, /** @type {string | null} */ (null));
  const latest = useRef(cover.key);
  const animated = useRef(/** @type {BoardProps["fresh"]} */ ([]));
  // A board that is drawn anew must not play the last update again.
  if (latest.current !== cover.key) animated.current = [];
  latest.current = cover.key;
  useMemo(() => {
    // A line of chat is no update to the board, and must not cut its animation short.
    const moves = fresh.filter((event) => !isNotice(event));
    if (moves.length || !fresh.length) animated.current = moves;
  }, [fresh]);
  return {
    view: useMemo(
      () => (concealed ? client.conceal(position.view, table.options) : position.view),
      [position.view, concealed],
    ),
    options: table.options,
    seat: seat === null || table.seats[seat]?.next_round ? null : seat,
    players: /** @type {Player[]} */ (table.seats),
    names: namesIn(sight),
    waiting: position.waiting,
    legal: barred || table.paused ? [] : position.legal,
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
    pending: (!barred && connection.unsettled.get(position.turn)?.move) || null,
    async play(move) {
      shieldTap();
      const answer = connection.play(position.turn, move);
      // The phone is passed on at once, however long the move takes to arrive.
      if (position.legal.includes(move)) hide();
      const { accepted, reason } = await answer;
      const onShow = latest.current === cover.key;
      if (accepted && onShow) hide();
      // A game's reason may quote a secret; the table's never does.
      if (reason && (onShow || reason.key.startsWith("server.")))
        toast(say(reason, namesIn(sight)));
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
