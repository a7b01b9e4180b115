import { html, t } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { Button, IconButton, Select, TextField } from "../controls.js";
import { FieldProblem } from "../faults.js";
import { useCardTitle } from "../option-list.js";
import { term } from "../options.js";
import { cardOf } from "./draft.js";

/** @import { CardsOption } from "../server.js" */
/** @import { CardRow } from "./draft.js" */

/**
 * @param {{game: string, option: CardsOption, rows: CardRow[],
 *   onChange: (rows: CardRow[]) => void, onReset: () => void}} props
 */
export function CardEditor({ game, option, rows, onChange, onReset }) {
  const titleOf = useCardTitle(game);

  /** @param {CardRow} row */
  function remove(row) {
    shieldTap();
    onChange(rows.filter((other) => other !== row));
  }
  function reset() {
    shieldTap();
    onReset();
  }
  function add() {
    shieldTap();
    const id = Math.max(0, ...rows.map((row) => row.id)) + 1;
    const card = Object.fromEntries(option.numbers.map((field) => [field, option.low]));
    onChange([...rows, { id, name: t("web.cards.new", { number: id + 1 }), card }]);
  }

  /** @type {(row: CardRow, index: number) => unknown} */
  function editor(row, index) {
    /** @param {Partial<CardRow>} change */
    const edit = (change) =>
      onChange(rows.map((old) => (old === row ? { ...row, ...change } : old)));
    /** @param {string} field */
    const setter = (field) => (/** @type {string} */ value) =>
      edit({ card: { ...row.card, [field]: value } });
    const title = titleOf(row.name, cardOf(option, row.card));
    const place = `${option.name}.${row.id}`;
    return html`<fieldset
      key=${row.id}
      class="card-row"
      aria-label=${t("web.cards.nth", { number: index + 1 })}
    >
      <${TextField}
        label=${title === row.name ? t("web.cards.name") : title}
        place=${place}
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
              place="${place}.${field}"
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
        onClick=${() => remove(row)}
      />
      <${FieldProblem} places=${[place, ...option.numbers.map((field) => `${place}.${field}`)]} />
    </fieldset>`;
  }

  return html`
    ${rows.map(editor)}
    <div class="pair">
      <${Button} icon="plus" disabled=${rows.length >= option.most} onClick=${add}
        >${t("web.cards.add")}<//
      >
      <${Button} icon="again" onClick=${reset}> ${t("web.cards.reset")} <//>
    </div>
  `;
}
