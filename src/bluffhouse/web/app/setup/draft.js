/**
 * A table as it stands in the form. A draft holds only the options that were changed, so that the
 * others follow the table's size. Its numbers may be half typed, and its cards are a list, since
 * two may share a name while one is being renamed.
 */
import { Refusal } from "../api.js";
import { isDefault } from "../option-list.js";

/** @import { Options } from "../../game.js" */
/** @import { Card, Option } from "../server.js" */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {number} players
 * @property {Options} options
 * @property {number | null} clock
 * @property {boolean | null} coach
 * @property {boolean} guided
 *
 * @typedef {{id: number, name: string, card: Card}} CardRow
 */

/** @type {(option: Option, value: any) => unknown} */
export const editable = (option, value) =>
  option.kind === "cards"
    ? Object.entries(value).map(([name, card], id) => ({ id, name, card }))
    : value;

/** @type {(schema: Option[], options: Options) => Options} */
export const changesIn = (schema, options) =>
  Object.fromEntries(
    schema
      .filter((option) => option.name in options && !isDefault(option, options[option.name]))
      .map((option) => [option.name, editable(option, options[option.name])]),
  );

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

/** @type {(rows: CardRow[], numbers: string[]) => Options} */
function deck(rows, numbers) {
  const cards = new Map();
  for (const row of rows) {
    const name = row.name.trim();
    if (cards.has(name)) throw new Refusal({ key: "web.cards.repeated", args: { name } });
    const filled = Object.entries(row.card).filter(([, value]) => value !== "");
    cards.set(name, withNumbers(Object.fromEntries(filled), numbers));
  }
  return Object.fromEntries(cards);
}

/**
 * A draft's options as the server takes them.
 * @type {(schema: Option[], changes: Options) => Options}
 */
export function optionsOf(schema, changes) {
  const options = { ...changes };
  for (const option of schema.filter(({ name }) => name in changes)) {
    const value = changes[option.name];
    if (option.kind === "number") options[option.name] = number(value);
    if (option.kind === "counts") options[option.name] = withNumbers(value, Object.keys(value));
    if (option.kind === "cards") options[option.name] = deck(value, option.numbers);
  }
  return options;
}
