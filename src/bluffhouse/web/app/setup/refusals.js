/** The server names a bad option by its path in a file. A form names it by its label. */
import { t } from "../../kit/index.js";
import { Refusal } from "../api.js";
import { term } from "../options.js";
import { editsOf, fieldValue, optionsOf, refuseRepeatedCards, schemaOf } from "./draft.js";

/** @import { Options } from "../../game.js" */
/** @import { CardsOption, GameInfo } from "../server.js" */
/** @import { CardRow, Draft } from "./draft.js" */

/** @type {Record<string, string>} */
const FORM_WORDING = {
  "core.option.range": "web.form.range",
  "core.option.card-name": "web.form.card-name",
};

/**
 * The field at `path` within a deck. The server cuts a long name short with "…".
 * @type {(draft: Draft, option: CardsOption, path: string) => {place: string, label: string} | undefined}
 */
function cardField(draft, option, path) {
  /** @type {CardRow[]} */
  const rows = fieldValue(option, editsOf(draft));
  for (const [index, { id, name }] of rows.entries()) {
    const [place, label] = [`${option.name}.${id}`, t("web.cards.nth", { number: index + 1 })];
    const shown = [...name.trim()].slice(0, 40).join("");
    if (path === name.trim() || path === `${shown}…`) return { place, label };
    const field = option.numbers.find((field) => path === `${shown}.${field}`);
    if (field) return { place: `${place}.${field}`, label: term(draft.game, field) };
  }
}

/** @type {(games: GameInfo[], draft: Draft, error: unknown) => unknown} */
function atItsField(games, draft, error) {
  if (!(error instanceof Refusal) || !error.reason.args?.place) return error;
  const { key, args } = error.reason;
  const [name, ...within] = args.place.split(".");
  const option = schemaOf(games, draft).find((option) => option.name === name);
  if (!option) return error;
  let field = { place: name, label: t(`${draft.game}.option.${name}`) };
  if (option.kind === "counts" && within.length) {
    field = { place: args.place, label: term(draft.game, within[0]) };
  } else if (option.kind === "cards" && within.length) {
    field = cardField(draft, option, within.join(".")) ?? field;
  }
  const reason = { key: FORM_WORDING[key] ?? key, args: { ...args, place: field.label } };
  return new Refusal(reason, field.place);
}

/**
 * Send a draft's options somewhere. A refusal of one of them comes back naming its field.
 * @param {GameInfo[]} games
 * @param {Draft} draft
 * @param {(options: Options) => Promise<unknown>} send
 */
export async function sendOptions(games, draft, send) {
  refuseRepeatedCards(games, draft);
  try {
    await send(optionsOf(games, draft));
  } catch (error) {
    throw atItsField(games, draft, error);
  }
}
