/**
 * A table as it stands in the form. The browser keeps it, so that no edit is lost.
 *
 * A draft holds only the options that were set, so that the others follow the table's size. Its
 * numbers may be half typed, and its cards are a list, since two may share a name while one is
 * being renamed.
 */
import { Refusal } from "../api.js";
import { valueOf } from "../options.js";

/** @import { Options } from "../../game.js" */
/** @import { Card } from "../option-list.js" */
/** @import { CardsOption, GameInfo, Option } from "../server.js" */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {number} players
 * @property {Record<string, Options>} edits each game's options, kept while another is chosen
 * @property {Record<string, Options>} replaced edits that a preset, a file or a reset overwrote
 * @property {number | null} clock
 * @property {boolean | null} coach
 * @property {boolean} guided
 *
 * @typedef {{id: number, name: string, card: Card}} CardRow
 * @typedef {{games: GameInfo[], draft: Draft, edit: (change: Partial<Draft>) => void}} DraftProps
 */

/** @type {(games: GameInfo[], game?: string | null) => GameInfo} */
export const infoOf = (games, game) => games.find((info) => info.game === game) ?? games[0];

/** @type {(games: GameInfo[], draft: Draft) => Option[]} */
export const schemaOf = (games, { game, players }) => infoOf(games, game).schemas[players];

/** @param {Draft} draft */
export const editsOf = ({ game, edits }) => edits[game] ?? {};

/**
 * A game that this server has, and a size that the game allows.
 * @type {(games: GameInfo[], game?: string | null, players?: number) => Pick<Draft, "game" | "players">}
 */
export function gameAndSize(games, game, players = 0) {
  const info = infoOf(games, game);
  return {
    game: info.game,
    players: info.players.includes(players) ? players : info.default_players,
  };
}

/**
 * The value that an option's field shows.
 * @type {(option: Option, edits: Options) => any}
 */
export function fieldValue(option, edits) {
  const value = valueOf(option, edits);
  if (option.kind === "cards" && !Array.isArray(value)) {
    return Object.entries(value).map(([name, card], id) => ({ id, name, card }));
  }
  if (option.kind === "numbers" && value.length) {
    // The table's size may have changed since the list was typed.
    const length = Math.min(option.most, Math.max(option.fewest, value.length));
    return Array.from({ length }, (_, place) => value[place] ?? value.at(-1));
  }
  return value;
}

/**
 * What is not a number goes as it is, for the server to say what is wrong with it.
 * @param {unknown} typed
 */
function number(typed) {
  const text = String(typed).normalize("NFKC").trim();
  return /^-?\d{1,9}$/.test(text) ? Number(text) : typed;
}

/** @type {(values: Options, fields: string[]) => Options} */
const withNumbers = (values, fields) => ({
  ...values,
  ...Object.fromEntries(fields.map((field) => [field, number(values[field])])),
});

/** @type {(option: CardsOption, card: Card) => Card} */
export function cardOf({ numbers }, card) {
  const filled = Object.entries(card).filter(([field, it]) => it !== "" || numbers.includes(field));
  return withNumbers(Object.fromEntries(filled), numbers);
}

/** @type {(option: Option, edits: Options) => unknown} */
function sentValue(option, edits) {
  const value = option.kind === "flag" ? edits[option.name] : fieldValue(option, edits);
  switch (option.kind) {
    case "number":
      return number(value);
    case "numbers":
      return value.map(number);
    case "counts":
      return withNumbers(value, Object.keys(value));
    case "cards":
      return Object.fromEntries(
        value.map((/** @type {CardRow} */ row) => [row.name.trim(), cardOf(option, row.card)]),
      );
    default:
      return value;
  }
}

/**
 * A draft's options as the server takes them.
 * @type {(games: GameInfo[], draft: Draft) => Options}
 */
export function optionsOf(games, draft) {
  const edits = editsOf(draft);
  const edited = schemaOf(games, draft).filter(({ name }) => name in edits);
  return Object.fromEntries(edited.map((option) => [option.name, sentValue(option, edits)]));
}

/**
 * The server cannot see this fault, since a name can be sent only once.
 * @type {(games: GameInfo[], draft: Draft) => void}
 */
export function refuseRepeatedCards(games, draft) {
  for (const option of schemaOf(games, draft).filter(({ kind }) => kind === "cards")) {
    const names = new Set();
    for (const row of /** @type {CardRow[]} */ (fieldValue(option, editsOf(draft)))) {
      const name = row.name.trim();
      if (names.has(name)) {
        throw new Refusal(
          { key: "web.cards.repeated", args: { name } },
          `${option.name}.${row.id}`,
        );
      }
      names.add(name);
    }
  }
}
