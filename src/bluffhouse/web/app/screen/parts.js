/** The parts of a big screen. It watches as a spectator, whatever seats this browser holds. */
import { SeatNames } from "../../kit/avatar.js";
import {
  html,
  t,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useStore,
} from "../../kit/index.js";
import { BoardArea } from "../board-area.js";
import { loadClient } from "../games.js";
import { useLoaded, useTitle } from "../hooks.js";
import { useBoardProps } from "../table/board-props.js";
import { Bubbles } from "../table/bubbles.js";
import { useCover } from "../table/cover.js";
import { isTalk } from "../table/events.js";
import { GameBoard } from "../table/game-board.js";
import { QrCode, useReach } from "../table/invite.js";
import { Session, namesIn } from "../table/session.js";
import { useWakeLock } from "../table/signals.js";
import { statusOf } from "../table/status.js";
import { useSuspense } from "../table/suspense.js";

/** @import { ComponentChildren } from "preact" */
/** @import { GameClient } from "../../game.js" */
/** @import { TableProps } from "../table/session.js" */

/** @param {string} id */
export function useWatchedTable(id) {
  const [session] = useState(() => new Session(id, { spectator: true }));
  useLayoutEffect(() => session.start(), []);
  return { session, scene: useStore(session.scene), failure: useStore(session.failure) };
}

/** The longest that a table takes to count its cups. */
export const COUNT_MS = 7000;

/**
 * Each new value in turn, but one that would give a result away only once the cups are counted.
 * @template T
 * @param {T} value
 * @param {(before: T) => boolean} hasResult
 */
export function useDelayed(value, hasResult) {
  const [shown, setShown] = useState(value);
  const last = useRef({ value, at: 0 });
  useEffect(() => {
    const wait = hasResult(last.current.value) ? COUNT_MS : 0;
    const at = Math.max(last.current.at + 1, Date.now() + wait);
    last.current = { value, at };
    setTimeout(() => setShown(value), at - Date.now());
  }, [value]);
  return shown;
}

/** @param {{title: string, stale: boolean, stage: ComponentChildren, children: ComponentChildren}} props */
export function Screen({ title, stale, stage, children }) {
  useTitle(title);
  useWakeLock(true);
  const { value: styled } = useLoaded(() => bluffhouse.loadSheet("web/css/club.css"), []);
  if (!styled) return null;
  return html`<main class="screen">
    <div class="screen-stage">
      ${stale && html`<p class="screen-stale" role="alert">${t("screen.stale")}</p>`}${stage}
    </div>
    <div class="screen-side">
      <h1 class="name">${title}</h1>
      ${children}
    </div>
  </main>`;
}

/** @param {{path: string, code: string}} props */
export function JoinCard({ path, code }) {
  const origin = useReach().server?.origin;
  return html`<div class="screen-join">
    ${origin && html`<${QrCode} link=${origin + path} label=${t("web.invite.qr")} />`}
    <div>
      <p>${origin ? t("screen.scan", { address: new URL(origin).host }) : t("screen.code")}</p>
      <p class="short-code" translate=${false}>${code}</p>
    </div>
  </div>`;
}

/** @param {TableProps & {client: GameClient, onSuspense?: (on: boolean) => void}} props */
function Spectacle({ session, scene, client, onSuspense }) {
  const cover = useCover(session, scene, client);
  const board = useBoardProps(scene, cover, client, null);
  const suspense = useSuspense(client, board);
  useLayoutEffect(() => {
    onSuspense?.(suspense.on);
    return () => onSuspense?.(false);
  }, [suspense.on]);
  return html`
    <p class="screen-status">${statusOf(scene, cover, client, board, suspense.on).words}</p>
    <div class="stage" inert>
      <${BoardArea}
        ><${GameBoard}
          table=${scene.table}
          client=${{ ...client, Board: client.Screen ?? client.Board }}
          board=${board}
      /><//>
      <${Bubbles} fresh=${useMemo(() => scene.fresh.filter(isTalk), [scene.fresh])} />
    </div>
  `;
}

/** A table's board, with nothing to tap. @param {TableProps & {onSuspense?: (on: boolean) => void}} props */
export function LiveBoard(props) {
  const { table, sights } = props.scene;
  const { value: client } = useLoaded(() => loadClient(table.game), [table.game]);
  return html`<${SeatNames} names=${namesIn(sights[0])}>
    ${client && html`<${Spectacle} key=${table.number} ...${props} client=${client} />`}
  <//>`;
}
