/** Where puzzles and replays are. An address names one puzzle for good, so it can be shared. */
import { answers, playedGames } from "./history.js";

/** @import { GameInfo } from "../server.js" */
/** @import { GameId } from "./history.js" */

/** Above every day's number, so that chance gives no later day's puzzle away. */
const FIRST_RANDOM = 100_000_000;

/** The theme of the puzzle of the day, and of an address that names none. */
export const ENDGAME = "endgame";

/** @type {(game: string, theme: string, number: number) => string} */
export const drillAddress = (game, theme, number) =>
  `/puzzle?game=${game}${theme === ENDGAME ? "" : `&theme=${theme}`}&number=${number}`;

/** @type {(id: GameId, step: number) => string} */
export const turningPointAddress = ({ table, number }, step) =>
  `/puzzle?table=${table}&game=${number}&step=${step}`;

/** With `step`, the replay opens at that turning point. @type {(id: GameId, step?: number) => string} */
export const replayAddress = ({ table, number }, step) =>
  `/t/${table}/replay?game=${number}${step ? `&step=${step}` : ""}`;

/** @type {(game: string, theme: string) => string} */
export const randomDrill = (game, theme) =>
  drillAddress(game, theme, FIRST_RANDOM + Math.floor(Math.random() * 8 * FIRST_RANDOM));

/** The endgame whose number is the date, such as 20250131. @param {string} game */
export function dailyPuzzle(game) {
  const today = new Date();
  const number = today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
  return drillAddress(game, ENDGAME, number);
}

/** This browser's turning points that it has yet to answer, the latest game first. @param {GameInfo[]} games */
export const ownPuzzles = (games) =>
  playedGames.value
    .filter(({ game, gone }) => !gone && games.some((info) => info.game === game && info.puzzles))
    .reverse()
    .flatMap(
      (played) => played.review?.steps.map((step) => turningPointAddress(played, step)) ?? [],
    )
    .filter((address) => !(address in answers.value));
