/** Buttons and form fields. */
import { Icon, classes, html, t, useRef, useState } from "../kit/index.js";
import { isComposing } from "../kit/keys.js";
import { useId } from "../vendor/hooks.js";
import { reasonFor } from "./api.js";

/** @import { ComponentChildren } from "preact" */
/** @typedef {Parameters<typeof Icon>[0]["name"]} IconName */
/** @typedef {Event & {currentTarget: HTMLInputElement}} FieldEvent */

/**
 * `off` greys it without disabling it, which would drop the keyboard's focus.
 * @param {{icon: IconName, label: string, onClick: () => void, off?: boolean}} props
 */
export const IconButton = ({ icon, label, onClick, off }) =>
  html`<button
    type="button"
    class="icon-button"
    aria-label=${label}
    title=${label}
    aria-disabled=${off}
    onClick=${() => off || onClick()}
  >
    <${Icon} name=${icon} />
  </button>`;

/**
 * A button, or with `href` a link that looks like one.
 * @param {{look?: string, icon?: IconName, href?: string, download?: string, lang?: string,
 *   type?: "submit", disabled?: boolean, onClick?: (event: MouseEvent) => unknown,
 *   children: ComponentChildren} & import("preact").AriaAttributes} props
 */
export function Button({ look, icon, children, ...rest }) {
  const content = html`${icon && html`<${Icon} name=${icon} />`}<span>${children}</span>`;
  return rest.href
    ? html`<a class=${classes("button", look)} ...${rest}>${content}</a>`
    : html`<button type="button" class=${classes("button", look)} ...${rest}>${content}</button>`;
}

/** @param {{accept: string, look?: string, onFile: (file: File) => void, children: ComponentChildren}} props */
export function FileButton({ accept, look, onFile, children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {FieldEvent} event */
  const chosen = ({ currentTarget }) => {
    const file = currentTarget.files?.[0];
    // So that the same file can be chosen again once it is mended.
    currentTarget.value = "";
    if (file) onFile(file);
  };
  return html`
    <${Button} icon="upload" look=${look} onClick=${() => input.current?.click()}>${children}<//>
    <input ref=${input} type="file" accept=${accept} hidden onChange=${chosen} />
  `;
}

/** @param {{error: unknown}} props */
export const Problem = ({ error }) =>
  error ? html`<p class="problem" role="alert">${reasonFor(error)}</p>` : null;

/**
 * A form that is sent once at a time, and shows why it was refused until it is edited.
 * @param {{submit: string, look?: string, class?: string, onSubmit: () => Promise<unknown>,
 *   children: ComponentChildren}} props
 */
export function Form({ submit, look = "primary", onSubmit, children, ...rest }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState(/** @type {unknown} */ (null));
  /** @param {SubmitEvent} event */
  async function send(event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(null);
    await onSubmit().catch(setError);
    setBusy(false);
  }
  /** @param {KeyboardEvent} event */
  function leaveEnterToInputMethod(event) {
    if (event.key === "Enter" && isComposing(event)) event.preventDefault();
  }
  return html`<form
    class=${rest.class ?? "stack"}
    novalidate
    onSubmit=${send}
    onInput=${() => setError(null)}
    onKeyDown=${leaveEnterToInputMethod}
  >
    ${children}
    <div class="form-foot">
      <${Problem} error=${error} />
      <${Button} type="submit" look=${look} aria-disabled=${busy}>${submit}<//>
    </div>
  </form>`;
}

/**
 * @param {{label: string, value: string | number, onChange: (value: string) => void,
 *   autocomplete?: string, autocapitalize?: string, inputmode?: "numeric"}} props
 */
export const TextField = ({ label, value, onChange, ...rest }) =>
  html`<label class="field">
    <span class="field-label">${label}</span>
    <input
      type="text"
      value=${value}
      autocomplete="off"
      spellcheck=${false}
      onInput=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value)}
      ...${rest}
    />
  </label>`;

/**
 * @template T
 * @typedef {{label: string, help?: string | null, value: T, onChange: (value: T) => void}} FieldProps
 */

/** @type {(id: string, help?: string | null) => ComponentChildren} */
const helpLine = (id, help) => help && html`<p id=${id} class="help">${help}</p>`;

/** @param {FieldProps<boolean> & {disabled?: boolean}} props */
export function Switch({ label, help, value, onChange, disabled }) {
  const id = useId();
  return html`<div class="setting">
    <label class="field-label" for=${id}>${label}</label>
    <input
      id=${id}
      type="checkbox"
      role="switch"
      checked=${value}
      disabled=${disabled}
      aria-describedby=${help && `${id}-help`}
      onChange=${() => onChange(!value)}
    />
    ${helpLine(`${id}-help`, help)}
  </div>`;
}

/**
 * One of a few values, all on show.
 * @template T
 * @param {FieldProps<T> & {choices: [T, ComponentChildren][], look?: string}} props
 */
export function Choices({ label, help, value, onChange, choices, look }) {
  const id = useId();
  return html`<fieldset class="field" aria-describedby=${help && id}>
    <legend class="field-label">${label}</legend>
    ${helpLine(id, help)}
    <div class=${classes("choices", look)}>
      ${choices.map(
        ([choice, words]) =>
          html`<label>
            <input
              type="radio"
              name=${id}
              checked=${choice === value}
              onChange=${() => onChange(choice)}
            />
            ${words}
          </label>`,
      )}
    </div>
  </fieldset>`;
}

/**
 * One of several values, in a drop-down list.
 * @template T
 * @param {FieldProps<T> & {choices: [T, string][], look?: string}} props
 */
export function Select({ label, help, value, onChange, choices, look = "setting" }) {
  const id = useId();
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const chosen = ({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0]);
  return html`<div class=${look}>
    <label class="field-label" for=${id}>${label}</label>
    <select id=${id} aria-describedby=${help && `${id}-help`} onChange=${chosen}>
      ${choices.map(([choice, words]) => html`<option selected=${choice === value}>${words}</option>`)}
    </select>
    ${helpLine(`${id}-help`, help)}
  </div>`;
}

/**
 * A whole number. While it is being typed its value is the text.
 * @param {FieldProps<number | string> & {low: number, high: number}} props
 */
export function Stepper({ label, help, value, onChange, low, high }) {
  const id = useId();
  const number = Number(String(value).normalize("NFKC")) || 0;
  /** @param {number} change */
  const step = (change) => onChange(Math.min(high, Math.max(low, Math.round(number + change))));
  return html`<div class="setting">
    <label class="field-label" for=${id}>${label}</label>
    <span class="stepper">
      <${IconButton}
        icon="minus"
        label=${t("web.fewer", { what: label })}
        off=${number <= low}
        onClick=${() => step(-1)}
      />
      <input
        id=${id}
        type="text"
        inputmode="numeric"
        value=${value}
        aria-describedby=${help && `${id}-help`}
        onInput=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value)}
      />
      <${IconButton}
        icon="plus"
        label=${t("web.more", { what: label })}
        off=${number >= high}
        onClick=${() => step(1)}
      />
    </span>
    ${helpLine(`${id}-help`, help)}
  </div>`;
}

/** @param {{title: string, children: ComponentChildren}} props */
export const Fold = ({ title, children }) =>
  html`<details class="fold">
    <summary>${title}<${Icon} name="next" /></summary>
    <div class="stack">${children}</div>
  </details>`;
