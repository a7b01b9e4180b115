import { html, t, useRef } from "../../kit/index.js";

/** @import { DiceSet } from "../../game.js" */

/**
 * Up to `size` dice, tapped in face by face. A tap on one of them takes it out again.
 * @param {{label: string, dice: DiceSet, size: number, value: string,
 *   onChange: (cup: string) => void}} props
 */
export function CupField({ label, dice: { signs, Die, nameOf }, size, value, onChange }) {
  const held = [...value].filter((sign) => signs.includes(sign)).slice(0, size);
  /** @param {string} sign */
  const faceOf = (sign) => signs.indexOf(sign) + 1;
  const field = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {string[]} cup */
  function change(cup) {
    // As any field does, so that its form stops showing why it was refused.
    field.current?.dispatchEvent(new Event("input", { bubbles: true }));
    onChange(cup.sort((a, b) => faceOf(a) - faceOf(b)).join(""));
  }
  const full = held.length === size;

  return html`<fieldset ref=${field} class="field cup-field">
    <legend class="field-label">${label}</legend>
    <div class="cup-dice felt">
      ${held.map(
        (sign, at) =>
          html`<button
            type="button"
            aria-label=${t("study.cup.remove", { face: nameOf(faceOf(sign)) })}
            onClick=${() => change(held.filter((_, other) => other !== at))}
          >
            <${Die} face=${faceOf(sign)} />
          </button>`,
      )}
      ${Array.from({ length: size - held.length }, () => html`<span><${Die} face=${0} /></span>`)}
    </div>
    <div class="cup-keys">
      ${[...signs].map(
        (sign) =>
          html`<button
            type="button"
            class="button"
            aria-label=${t("study.cup.add", { face: nameOf(faceOf(sign)) })}
            aria-disabled=${full}
            onClick=${() => full || change([...held, sign])}
          >
            <${Die} face=${faceOf(sign)} />
          </button>`,
      )}
    </div>
  </fieldset>`;
}
