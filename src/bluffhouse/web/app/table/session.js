/** This browser at one table: a connection for each token that it holds, or one to watch with. */
import { say, toast } from "../../kit/index.js";
import { Store } from "../../kit/store.js";
import { Refusal, ask, complain } from "../api.js";
import { dropToken, held, tokensFor } from "../tokens.js";
import { Connection } from "./connection.js";

/** @import { GameEvent, Message } from "../../game.js" */
/** @import { Table } from "../server.js" */
/** @import { Sight } from "./connection.js" */

/**
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Sight[]} sights those with a seat first
 * @property {Sight[]} seated
 * @property {boolean} hosting
 * @property {GameEvent[]} fresh
 * @property {boolean} live
 *
 * @typedef {{session: Session, scene: Scene}} TableProps
 */

/** How long one seat's update waits for the same update to reach the device's other seats. */
const STRAGGLERS = 250;
const WAKINGS = ["online", "pageshow", "visibilitychange"];

/** @param {Sight} sight */
export const seatOf = (sight) => sight.table.you?.seat ?? null;

/**
 * Each seat's name, then those of the seats that are not players.
 * @type {(names: string[], view: any) => string[]}
 */
export const allNames = (names, view) => [
  ...names,
  ...(view?.extra_seats ?? []).map((/** @type {Message} */ name) => say(name, names)),
];

/** @param {Sight} sight */
export const namesIn = ({ table, position }) =>
  allNames(
    table.seats.map((seat) => seat?.name ?? ""),
    position.view,
  );

export class Session {
  scene = new Store(/** @type {Scene | null} */ (null));
  failure = new Store(/** @type {Refusal | null} */ (null));
  reaction = new Store(/** @type {{seat: number, reaction: string} | null} */ (null));

  /** @type {Connection[]} */
  #connections = [];
  #timer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** Connect, and return the way to stop. */
  start() {
    const wake = () => document.hidden || this.#connections.forEach((each) => each.check());
    const unwatch = held.watch(() => this.#followTokens());
    for (const waking of WAKINGS) addEventListener(waking, wake);
    this.#followTokens();
    return () => {
      unwatch();
      clearTimeout(this.#timer);
      for (const waking of WAKINGS) removeEventListener(waking, wake);
      for (const connection of this.#connections) connection.close();
    };
  }

  /**
   * Call one of the table's routes, as `who`, or else as the host if the host is here.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Sight} [who]
   */
  ask(method, path, body, who) {
    const sights = this.scene.value?.sights ?? [];
    const caller = who ?? sights.find((sight) => sight.table.you?.host) ?? sights[0];
    return ask(method, `/tables/${this.id}${path}`, { token: caller?.connection.token, body });
  }

  /**
   * The same for a button: a refusal is shown, not thrown.
   * @param {Parameters<Session["ask"]>} request
   */
  act(...request) {
    return this.ask(...request).catch(complain);
  }

  #followTokens() {
    const tokens = tokensFor(this.id);
    const before = this.#connections;
    this.#connections = (tokens.length ? tokens : [null]).map(
      (token) => before.find((each) => each.token === token) ?? this.#connect(token),
    );
    for (const old of before) if (!this.#connections.includes(old)) old.close();
    this.#changed();
  }

  /** @param {string | null} token */
  #connect(token) {
    return new Connection(this.id, token, {
      changed: () => this.#changed(),
      moveRefused: (reason) => {
        const sight = this.scene.value?.sights[0];
        toast(say(reason, sight && namesIn(sight)));
      },
      turnedAway: (reason) => {
        if (!token || reason.status !== 401) return this.failure.set(new Refusal(reason));
        if (tokensFor(this.id).includes(token)) toast(say({ key: "web.removed" }));
        dropToken(this.id, token);
      },
      reacted: (seat, reaction) => {
        if (token === this.#connections[0].token) this.reaction.set({ seat, reaction });
      },
    });
  }

  #changed() {
    clearTimeout(this.#timer);
    const versions = new Set(this.#connections.map((each) => each.sight?.position.version));
    if (versions.size === 1) this.#publish();
    else this.#timer = setTimeout(() => this.#publish(), STRAGGLERS);
  }

  #publish() {
    const all = this.#connections.flatMap((each) => each.sight ?? []);
    if (!all.length) {
      const trouble = this.#connections[0].trouble;
      if (trouble) this.failure.set(new Refusal(trouble));
      return;
    }
    const seated = all.filter((sight) => seatOf(sight) !== null);
    const sights = [...new Set([...seated, ...all])];
    const [news] = sights.map((sight) => sight.connection.takeFresh());
    const fresh = seated.length > 1 ? news.filter(isPublic) : news;
    const last = this.scene.value;
    const sameMoment = last?.sights[0].events === sights[0].events;
    if (this.failure.value) this.failure.set(null);
    this.scene.set({
      table: sights[0].table,
      sights,
      seated,
      hosting: sights.some((sight) => sight.table.you?.host),
      fresh: sameMoment ? last.fresh : fresh,
      live: sights.every((sight) => sight.connection.live),
    });
  }
}

/** @param {GameEvent} event */
export const isPublic = (event) => event.only === null;
