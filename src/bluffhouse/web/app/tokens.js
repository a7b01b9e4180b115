/** The tokens that this browser holds, by table, the latest table last. */
import { remembered } from "../kit/index.js";

export const held = remembered("tables", /** @type {{table: string, tokens: string[]}[]} */ ([]));

/** @param {string} table */
export const tokensFor = (table) => held.value.find((entry) => entry.table === table)?.tokens ?? [];

/** @type {(table: string, tokens: string[]) => void} */
function hold(table, tokens) {
  const others = held.value.filter((entry) => entry.table !== table);
  held.set(tokens.length ? [...others, { table, tokens }] : others);
}

/** @type {(table: string, token: string) => void} */
export const keepToken = (table, token) => hold(table, [...new Set([...tokensFor(table), token])]);

/** @type {(table: string, token: string) => void} */
export const dropToken = (table, token) =>
  hold(
    table,
    tokensFor(table).filter((other) => other !== token),
  );
