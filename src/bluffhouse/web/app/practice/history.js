/** The games that this browser has won or lost, and the puzzles that it has answered. */
import { remembered } from "../../kit/index.js";
import { Refusal, ask } from "../api.js";

/** @import { Mistake, PlayerReview, Puzzle, Review, Table } from "../server.js" */

/**
 * @typedef {object} PlayedGame
 * @property {string} table
 * @property {number} number which game at that table
 * @property {string} game
 * @property {number} seat
 * @property {number} players
 * @property {string | null} level the bots', `MIXED` if they differed, and null against people
 * @property {boolean} won
 * @property {number} at milliseconds since 1970
 * @property {Pick<PlayerReview, "lost" | "stats"> & {steps: number[], mistakes?: KeptMistake[]}} [review]
 *   with the steps of the turning points
 * @property {boolean} [gone] the server no longer has it
 *
 * @typedef {Omit<Mistake, "move" | "better">} KeptMistake
 * @typedef {Pick<PlayedGame, "table" | "number">} GameId
 */

/** No bot can have this name. */
export const MIXED = "";
const GAMES_KEPT = 100;
const ANSWERS_KEPT = 500;

/** The latest last. */
export const playedGames = remembered("played", /** @type {PlayedGame[]} */ ([]));
/** Each puzzle's address, and whether the first answer was right. The latest last. */
export const answers = remembered("puzzles", /** @type {Record<string, boolean>} */ ({}));

/** @type {(id: GameId) => (other: GameId) => boolean} */
const sameGame = (id) => (other) => other.table === id.table && other.number === id.number;

/** @type {(id: GameId, change: (played: PlayedGame) => Partial<PlayedGame>) => void} */
const amend = (id, change) =>
  playedGames.set(
    playedGames.value.map((it) => (sameGame(id)(it) ? { ...it, ...change(it) } : it)),
  );

/** @type {(table: Table, seat: number) => string | null} */
function levelAgainst({ seats }, seat) {
  const rivals = seats.filter((_, other) => other !== seat);
  if (rivals.some((rival) => rival?.person)) return null;
  const [level = null, ...others] = new Set(rivals.map((rival) => rival?.bot));
  return others.length ? MIXED : level;
}

/**
 * Keep a table's game that this seat has won or lost, unless it is already kept.
 * @type {(table: Table, seat: number) => void}
 */
export function keepGame(table, seat) {
  const { number, game, players } = table;
  const id = { table: table.id, number };
  const outcome = table.games.find((result) => result.number === number);
  if (playedGames.value.some(sameGame(id))) return;
  const level = levelAgainst(table, seat);
  const played = {
    ...id,
    game,
    seat,
    players,
    level,
    won: outcome?.winner === seat,
    at: Date.now(),
  };
  playedGames.set([...playedGames.value, played].slice(-GAMES_KEPT));
}

/**
 * Ask for something of a finished game, and note if the server has deleted it.
 * @type {(id: GameId, part: string, query?: string) => Promise<any>}
 */
const askAbout = (id, part, query = "") =>
  ask("GET", `/tables/${encodeURIComponent(id.table)}/${part}?game=${id.number}${query}`).catch(
    (error) => {
      const missing = ["server.no-table", "server.no-game"];
      if (error instanceof Refusal && missing.includes(error.reason.key)) {
        amend(id, () => ({ gone: true }));
      }
      throw error;
    },
  );

/** A game's review. If the game is kept, so are its figures. @param {GameId} id */
export async function fetchReview(id) {
  /** @type {Review} */
  const review = await askAbout(id, "review");
  amend(id, ({ seat }) => {
    const { lost_percent, stats, turning_points } = review.players[seat];
    const steps = turning_points.map(({ step }) => step);
    const mistakes = review.players[seat].mistakes.map(({ move, better, ...kept }) => kept);
    return { review: { lost: lost_percent / 100, stats, steps, mistakes } };
  });
  return review;
}

/**
 * A turning point as a puzzle. One that a later release of the coach no longer marks is forgotten.
 * @type {(id: GameId, step: number) => Promise<Puzzle>}
 */
export const fetchTurningPoint = (id, step) =>
  askAbout(id, "puzzle", `&step=${step}`).catch((error) => {
    if (error instanceof Refusal && error.reason.key === "practice.no-turning-point") {
      amend(id, ({ review }) => ({
        review: review && { ...review, steps: review.steps.filter((other) => other !== step) },
      }));
    }
    throw error;
  });

/** Add what a file holds, and this browser lacks. @type {(games: PlayedGame[], answered: Record<string, boolean>) => void} */
export function addProgress(games, answered) {
  const own = playedGames.value.filter((it) => !it.gone || !games.some(sameGame(it)));
  const all = [...own, ...games.filter((it) => !own.some(sameGame(it)))];
  playedGames.set(all.sort((one, other) => one.at - other.at).slice(-GAMES_KEPT));
  const puzzles = Object.entries({ ...answered, ...answers.value });
  answers.set(Object.fromEntries(puzzles.slice(-ANSWERS_KEPT)));
}

/** Only the first answer to a puzzle counts. @type {(address: string, right: boolean) => void} */
export function keepAnswer(address, right) {
  if (address in answers.value) return;
  const all = [...Object.entries(answers.value), [address, right]];
  answers.set(Object.fromEntries(all.slice(-ANSWERS_KEPT)));
}
