/** A line of play on the study board, and the address that holds it. */
import { Refusal } from "../api.js";

/** @import { StudyPosition } from "../server.js" */

/**
 * A round's moves, of which the first `at` are on the board. `cups` has the player's own cup as it
 * was dealt, and then as it was after each of their reveals. One that is not known is empty.
 * @typedef {Omit<StudyPosition, "cup"> & {cups: string[], at: number}} Line
 */

/** Which of its cups the player holds after these moves. @param {Omit<Line, "cups">} line */
export function cupNumber({ moves, at, scores, seat }) {
  let [turn, reveals] = [0, 0];
  for (const move of moves.slice(0, at)) {
    if (!move.startsWith("reveal")) turn += 1;
    else if (turn % scores.length === seat) reveals += 1;
  }
  return reveals;
}

/** @type {(line: Line) => StudyPosition} */
export function positionOf(line) {
  const { cups, at, ...rest } = line;
  return { ...rest, cup: cups[cupNumber(line)] || null, moves: line.moves.slice(0, at) };
}

/** @type {(line: Line, cup: string) => Line} */
export function withCup(line, cup) {
  const number = cupNumber(line);
  const length = Math.max(line.cups.length, number + 1);
  const cups = Array.from({ length }, (_, at) => (at === number ? cup : (line.cups[at] ?? "")));
  return { ...line, cups };
}

/**
 * A record's move as a line has it. `jumper` is its seat, if that was not on turn.
 * @type {(move: string, jumper?: number | null) => string}
 */
export const spelt = (move, jumper = null) =>
  (jumper === null ? "" : `${jumper + 1}:`) + move.replace(/^bid | /g, "");

/**
 * The moves ahead are kept if this is the first of them.
 * @type {(line: Line, move: string) => Line} `move` is spelt as in a record
 */
export function after(line, move) {
  const { moves, at, cups } = line;
  const word = spelt(move);
  if (moves[at] === word) return { ...line, at: at + 1 };
  const kept = cups.slice(0, cupNumber(line) + 1);
  return { ...line, moves: [...moves.slice(0, at), word], at: at + 1, cups: kept };
}

/** The game comes last, since chat apps trim or add punctuation there. @param {Line} line */
export function addressOf({ game, options, scores, palifico, seat, cups, moves, at }) {
  const query = new URLSearchParams({
    scores: scores.join("-"),
    you: `${seat + 1}`,
    cup: cups.join("-"),
    ...(moves.length > 0 && { bids: moves.join("-") }),
    ...(at < moves.length && { at: `${at}` }),
    ...(palifico && { round: "palifico" }),
    ...(Object.keys(options).length > 0 && { options: JSON.stringify(options) }),
    game,
  });
  // They also take stars for emphasis.
  return `/study?${`${query}`.replaceAll("*", "%2A")}`;
}

/** @type {(position: StudyPosition) => string} */
export const studyAddress = ({ cup, ...rest }) =>
  addressOf(withCup({ ...rest, cups: [], at: rest.moves.length }, cup ?? ""));

/** The server checks the position later. @type {(query: URLSearchParams) => Line | null} */
export function lineAt(query) {
  if (!query.has("scores")) return null;
  /** @param {string} name */
  const list = (name) => (query.get(name) ? `${query.get(name)}`.split("-") : []);
  const [game] = /^[a-z]+(-[a-z]+)*/.exec(query.get("game") ?? "") ?? [];
  const [scores, moves] = [list("scores").map(Number), list("bids")];
  const [seat, at] = [Number(query.get("you")) - 1, Number(query.get("at") ?? moves.length)];
  const whole = [...scores, seat, at].every((it) => Number.isInteger(it) && it >= 0 && it < 1000);
  try {
    const options = { ...JSON.parse(query.get("options") ?? "{}") };
    const palifico = query.get("round") === "palifico";
    if (game && whole && at <= moves.length)
      return { game, options, scores, palifico, seat, cups: list("cup"), moves, at };
  } catch {
    // It is as bad a link as one that lacks a part.
  }
  throw new Refusal({ key: "study.bad-link" });
}
