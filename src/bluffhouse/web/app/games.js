/** Fetches a game's folder when it is first needed. */

/** @import { CardTitle, Figures, GameClient, Printable } from "../game.js" */

/** Each style sheet that is loaded, with its game. @type {Map<HTMLElement, string>} */
const sheets = new Map();

let latestGame = "";

/** @param {string} game */
const folder = (game) => `games/${encodeURIComponent(game.replaceAll("-", "_"))}/web`;

/** @param {string} game */
export const coverOf = (game) => `${bluffhouse.assets}${folder(game)}/cover.svg`;

/** @type {(game: string, script: string, styles: string[]) => Promise<any>} */
async function loadPart(game, script, styles) {
  latestGame = game;
  const [module, ...links] = await Promise.all([
    bluffhouse.load(`${folder(game)}/${script}`),
    ...styles.map((file) => bluffhouse.loadSheet(`${folder(game)}/${file}`)),
  ]);
  for (const link of links) sheets.set(link, game);
  // Editions of one game share class names, so only one game's sheets may apply.
  for (const [link, owner] of sheets)
    link.setAttribute("media", owner === latestGame ? "" : "not all");
  return module.default;
}

/** @type {(game: string) => Promise<GameClient>} */
export const loadClient = (game) => loadPart(game, "index.js", ["board.css"]);

/** @type {(game: string) => Promise<Figures>} */
export const loadFigures = (game) => loadPart(game, "figures.js", ["board.css"]);

/** @type {(game: string) => Promise<Printable>} */
export const loadPrintable = (game) => loadPart(game, "print.js", ["board.css", "print.css"]);

/** @type {(game: string) => Promise<CardTitle | undefined>} */
export const loadCardTitle = async (game) =>
  (await bluffhouse.load(`${folder(game)}/figures.js`)).cardTitle;
