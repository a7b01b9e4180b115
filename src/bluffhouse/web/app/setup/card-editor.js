import { html, t } from "../../kit/index.js";
import { Button, IconButton, Select, TextField } from "../controls.js";
import { term } from "../option-list.js";
import { editable } from "./draft.js";

/** @import { CardsOption } from "../server.js" */
/** @import { CardRow } from "./draft.js" */

/** @param {{game: string, option: CardsOption, rows: CardRow[], onChange: (rows: unknown) => void}} props */
export function CardEditor({ game, option, rows, onChange }) {
  function add() {
    const id = Math.max(0, ...rows.map((row) => row.id)) + 1;
    const card = Object.fromEntries(option.numbers.map((field) => [field, option.low]));
    onChange([...rows, { id, name: t("web.cards.new", { number: id + 1 }), card }]);
  }

  /** @type {(row: CardRow, place: number) => unknown} */
  function editor(row, place) {
    /** @param {Partial<CardRow>} change */
    const edit = (change) =>
      onChange(rows.map((old) => (old === row ? { ...row, ...change } : old)));
    /** @param {string} field */
    const setter = (field) => (/** @type {string} */ value) =>
      edit({ card: { ...row.card, [field]: value } });
    const known = term(game, row.name) !== row.name;
    return html`<fieldset
      key=${row.id}
      class="card-row"
      aria-label=${t("web.cards.nth", { number: place + 1 })}
    >
      <${TextField}
        label=${known ? term(game, row.name) : t("web.cards.name")}
        value=${row.name}
        autocapitalize="none"
        onChange=${(/** @type {string} */ name) => edit({ name })}
      />
      <div class="card-row-fields">
        ${option.numbers.map(
          (field) =>
            html`<${TextField}
              label=${term(game, field)}
              inputmode="numeric"
              value=${row.card[field]}
              onChange=${setter(field)}
            />`,
        )}
        ${Object.entries(option.choices).map(
          ([field, values]) =>
            html`<${Select}
              look="field"
              label=${term(game, field)}
              value=${String(row.card[field] ?? "")}
              choices=${["", ...values].map((value) => [value, value ? term(game, value) : t("web.none")])}
              onChange=${setter(field)}
            />`,
        )}
      </div>
      <${IconButton}
        icon="close"
        label=${t("web.remove", { name: row.name })}
        off=${rows.length <= option.fewest}
        onClick=${() => onChange(rows.filter((other) => other !== row))}
      />
    </fieldset>`;
  }

  return html`
    ${rows.map(editor)}
    <div class="pair">
      <${Button} icon="plus" disabled=${rows.length >= option.most} onClick=${add}
        >${t("web.cards.add")}<//
      >
      <${Button} icon="again" onClick=${() => onChange(editable(option, option.default))}>
        ${t("web.cards.reset")}
      <//>
    </div>
  `;
}
