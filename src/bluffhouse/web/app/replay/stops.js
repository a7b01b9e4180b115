/** The places at which a replay stops, and what the board is given at each. */
import { stillBoard } from "../board-area.js";
import { addressOf, spelt, withCup } from "../study/line.js";
import { allNames } from "../table/session.js";

/** @import { BoardProps } from "../../game.js" */
/** @import { Review, TurningPoint } from "../server.js" */
/** @import { Replay } from "./frames.js" */

/**
 * A frame, or a turning point that comes between that frame and the next. A frame cannot stand for
 * the decision after it, since it shows every secret and lingers on the move before.
 * @typedef {{frame: number, point?: SeatPoint}} Stop
 * @typedef {TurningPoint & {seat: number}} SeatPoint
 */

/** @type {(replay: Replay, review?: Review) => Stop[]} */
export function stopsOf({ frames }, review) {
  const points = (review?.players ?? []).flatMap(({ seat, turning_points }) =>
    turning_points.map((point) => ({ ...point, seat })),
  );
  return frames.flatMap(({ step }, frame) => {
    const point = points.find((point) => point.step === step + 1);
    return point ? [{ frame }, { frame, point }] : [{ frame }];
  });
}

/**
 * A turning point is drawn as its player saw it, and a frame with every secret open.
 * @type {(replay: Replay, stop: Stop, stepped: boolean) => BoardProps}
 */
export function boardAt({ names, options, frames, finished }, { frame, point }, stepped) {
  const { view, waiting, events } = frames[frame];
  const soFar = frames.slice(0, frame + 1).flatMap(({ events }) => events);
  return {
    ...stillBoard(point?.view ?? view, names),
    options,
    seat: point?.seat ?? null,
    names: allNames(names, view),
    waiting,
    turn: `replay:${frame}`,
    finished: finished && frame === frames.length - 1,
    replay: true,
    events: point ? soFar.filter(({ only }) => (only ?? point.seat) === point.seat) : soFar,
    fresh: stepped && !point ? events : [],
    coach: point?.facts ?? null,
  };
}

/**
 * On the study board, the decision of the player on turn, with the rest of the round ahead.
 * The game's end has no decision, so it stands for the last one.
 * @type {(replay: Replay, frame: number, dice: import("../../game.js").DiceSet) => string}
 */
export function addressAt(replay, frame, dice) {
  const { frames, rounds } = replay;
  const { view, waiting } = frames[frame];
  if (!waiting.length) return addressAt(replay, frame - 1, dice);
  const next = rounds.find((it) => it.frame > frame);
  const [{ frame: first, position, seats }] = rounds.filter((it) => it.frame <= frame).slice(-1);
  const moves = frames.slice(first + 1, next?.frame).flatMap(({ seat, move, waiting }, at) => {
    const inTurn = frames[first + at].waiting[0] === seat;
    return seat === null || !waiting.length ? [] : spelt(`${move}`, inTurn ? null : seats[seat]);
  });
  const held = view.cups[waiting[0]].map((/** @type {number} */ face) => dice.signs[face - 1]);
  const line = { ...position, moves, seat: seats[waiting[0]], cups: [], at: frame - first };
  return addressOf(withCup(line, held.join("")));
}
