/** A game's options and presets: comparing them, and putting them into words and addresses. */
import { has, t } from "../kit/index.js";

/** @import { Options } from "../game.js" */
/** @import { GameInfo, Option } from "./server.js" */

/**
 * A word of a game's options, or the word itself if a designer made it up.
 * @type {(game: string, word: string | number) => string}
 */
export const term = (game, word) =>
  has(`${game}.term.${word}`) ? t(`${game}.term.${word}`) : `${word}`;

/**
 * The value that an option has at a table, when `given` may leave it out.
 * @type {(option: Option, given: Options) => any}
 */
export function valueOf(option, given) {
  if (option.kind === "flag" && option.forced) return option.default;
  if (option.kind === "counts") return { ...option.default, ...given[option.name] };
  return given[option.name] ?? option.default;
}

/**
 * The options that differ between two tables.
 * @type {(schema: Option[], one: Options, other: Options) => Option[]}
 */
export const differences = (schema, one, other) =>
  schema.filter(
    (option) => JSON.stringify(valueOf(option, one)) !== JSON.stringify(valueOf(option, other)),
  );

/**
 * Just the options that are not at their defaults.
 * @type {(schema: Option[], options: Options) => Options}
 */
export const changesIn = (schema, options) =>
  Object.fromEntries(differences(schema, options, {}).map(({ name }) => [name, options[name]]));

/**
 * The preset that these options amount to, if any.
 * @param {GameInfo} info
 * @param {number} players
 * @param {Options} options
 */
export const presetOf = (info, players, options) =>
  info.presets.find(
    (preset) => !differences(info.schemas[players], options, preset.options).length,
  );

/**
 * A table's size and options as the query of an address.
 * @type {(info: GameInfo, players: number, options: Options) => URLSearchParams}
 */
export const tableQuery = (info, players, options) =>
  new URLSearchParams({
    players: String(players),
    options: JSON.stringify(changesIn(info.schemas[players], options)),
  });
