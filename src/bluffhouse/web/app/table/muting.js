/** The people whom this browser has muted. They keep the name that they had then. */
import { remembered, useMemo, useStore } from "../../kit/index.js";
import { isNotice, isTalk } from "./events.js";

/** @import { GameEvent } from "../../game.js" */
/** @import { Seat, Table } from "../server.js" */

const MUTES_KEPT = 100;
/** Each as `table:person`. */
export const muted = remembered("muted", /** @type {string[]} */ ([]));
const keptNames = remembered("muted-names", /** @type {Record<string, string>} */ ({}));

/** @type {(table: string, person: number | null) => string | undefined} */
const mutedName = (table, person) =>
  muted.value.includes(`${table}:${person}`) ? keptNames.value[`${table}:${person}`] : undefined;

/** @type {(table: string, player: Seat, on: boolean) => void} */
export function setMuted(table, { id, name }, on) {
  const own = `${table}:${id}`;
  const same = (/** @type {string} */ key) =>
    key === own || (key.startsWith(table) && keptNames.value[key] === name);
  const keys = on
    ? [...new Set([...muted.value, own])].slice(-MUTES_KEPT)
    : muted.value.filter((key) => !same(key));
  const names = Object.entries({ ...keptNames.value, [own]: name });
  keptNames.set(Object.fromEntries(names.filter(([key]) => keys.includes(key))));
  muted.set(keys);
}

/** Mute anybody who comes back under a muted name, or from a muted person's browser. @param {Table} table */
export function muteReturners({ id, seats }) {
  const names = muted.value.filter((key) => key.startsWith(id)).map((key) => keptNames.value[key]);
  for (const player of seats) {
    if (!player?.id || mutedName(id, player.id)) continue;
    const name = mutedName(id, player.follows) ?? player.name;
    if (names.includes(name) || muted.value.includes(`${id}:${player.id}`)) {
      setMuted(id, { ...player, name }, true);
    }
  }
}

/** @type {(table: Table) => Table} */
export function withMutedNames(table) {
  /** @type {(person: number | null, name: string) => string} */
  const shown = (person, name) => mutedName(table.id, person) ?? name;
  const seats = table.seats.map((it) => it && { ...it, name: shown(it.id, it.name) });
  return {
    ...table,
    seats,
    host_name: seats[table.host ?? -1]?.name ?? table.host_name,
    requests: table.requests.map((it) => ({ ...it, name: shown(it.id, it.name) })),
    games: table.games.map((it) => ({
      ...it,
      names: it.names.map((name, seat) => shown(it.players[seat], name)),
    })),
  };
}

/**
 * These events without what muted people said, or called themselves.
 * @param {string} table
 * @param {GameEvent[]} events
 */
export function useUnmuted(table, events) {
  const people = useStore(muted);
  return useMemo(
    () =>
      events.flatMap((event) => {
        const name = isNotice(event) && mutedName(table, event.args.person);
        if (!name) return event;
        if (isTalk(event) || event.key === "server.notice.renamed") return [];
        return { ...event, args: { ...event.args, name } };
      }),
    [events, people],
  );
}
