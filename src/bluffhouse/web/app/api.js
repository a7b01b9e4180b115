import { say, t, toast } from "../kit/index.js";
import { catalogue } from "../kit/words.js";

/** @import { Message } from "../game.js" */
/** @import { GameInfo, ServerInfo } from "./server.js" */

/** A request that was refused, or that never reached the server. */
export class Refusal extends Error {
  /**
   * @param {Message} reason
   * @param {string} [place] the form field that it is about
   */
  constructor(reason, place) {
    super(reason.key);
    this.reason = reason;
    this.place = place;
  }
}

/**
 * @typedef {object} Extras
 * @property {string | null} [token]
 * @property {string} [key] an organiser's, beside their token as a member
 * @property {unknown} [body] a Blob is sent as it is
 * @property {number} [patience] milliseconds until the whole answer must have come
 */

const MINUTE = 60_000;
/** A route that waits for a worker process gets as long as the server allows it. @type {[RegExp, number][]} */
const PATIENCE = [
  [/\/(review|puzzle|puzzles)\b/, 20 * MINUTE],
  [/\/(replay|hint|skip|end|read)\b/, 3 * MINUTE],
  [/^/, MINUTE / 3],
];

/**
 * @param {string} method
 * @param {string} path under `/api`
 * @param {Extras} [extras]
 */
export async function send(method, path, { token, key, body, patience } = {}) {
  const headers = new Headers({ "Accept-Language": catalogue.value.language });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Key", key);
  if (body !== undefined) {
    headers.set("Content-Type", `application/${body instanceof Blob ? "octet-stream" : "json"}`);
  }
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), patience ?? PATIENCE.find(([route]) => route.test(path))?.[1]);
  const response = await fetch(`/api${path}`, {
    method,
    signal: giveUp.signal,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  const reason = await response?.json().catch(() => null);
  throw new Refusal(reason?.key ? reason : { key: "web.unreachable" });
}

/** @type {(method: string, path: string, extras?: Extras) => Promise<any>} */
export async function ask(method, path, extras) {
  const response = await send(method, path, extras);
  return response.json().catch(() => Promise.reject(new Refusal({ key: "web.unreachable" })));
}

/**
 * Why something failed, in words.
 * @param {unknown} error
 */
export function reasonFor(error) {
  if (error instanceof Refusal) return say(error.reason);
  console.error(error);
  return `${t("web.boot.broken")} (${error})`;
}

/** @param {unknown} error */
export const complain = (error) => toast(reasonFor(error));

/**
 * Ask once, and again only if that failed.
 * @param {string} path
 */
function once(path) {
  /** @type {Promise<any> | undefined} */
  let answer;
  return () =>
    (answer ??= ask("GET", path).catch((error) => {
      answer = undefined;
      throw error;
    }));
}

/** Not kept: the host may restart the server with another address. @returns {Promise<ServerInfo>} */
export const serverInfo = () => ask("GET", "/server");

const gameList = once("/games");

/** @returns {Promise<GameInfo[]>} */
export const allGames = async () => (await gameList()).games;

/**
 * A game's entry in the list. Refuses a game that this server does not have.
 * @param {string} game
 */
export async function gameInfo(game) {
  const games = await allGames();
  const info = games.find((info) => info.game === game);
  if (info) return info;
  throw new Refusal({
    key: "core.unknown-game",
    args: { game, games: games.map((info) => info.game) },
  });
}
