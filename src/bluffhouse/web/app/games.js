/** Fetches a game's folder when it is first needed. */

/** @import { Figures, GameClient } from "../game.js" */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} game */
const folder = (game) => `/static/games/${encodeURIComponent(game.replaceAll("-", "_"))}/web`;

/** @param {string} game */
export const coverOf = (game) => `${folder(game)}/cover.svg`;

/** @param {string} game */
function loadSheet(game) {
  if (!sheets.has(game)) {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = `${folder(game)}/board.css`;
    sheets.set(game, new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
    document.head.append(link);
  }
  return sheets.get(game);
}

/** @type {(game: string, file: string) => Promise<any>} */
async function loadPart(game, file) {
  const [module] = await Promise.all([import(`${folder(game)}/${file}`), loadSheet(game)]);
  return module.default;
}

/** @type {(game: string) => Promise<GameClient>} */
export const loadClient = (game) => loadPart(game, "index.js");

/** @type {(game: string) => Promise<Figures>} */
export const loadFigures = (game) => loadPart(game, "figures.js");
