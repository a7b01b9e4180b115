/** Which of the players on this device is holding it. */
import { Dialog, html, t, useState } from "../../kit/index.js";
import { Button } from "../controls.js";

/** @import { Sight } from "./connection.js" */

/**
 * `ask` resolves to their answer, or to null if they give none. Draw `dialog`.
 * @param {Sight[]} seated
 */
export function useWho(seated) {
  const [open, setOpen] = useState(
    /** @type {{resolve: (sight: Sight | null) => void} | null} */ (null),
  );
  /** @param {Sight | null} sight */
  function answer(sight) {
    open?.resolve(sight);
    setOpen(null);
  }
  return {
    /** @returns {Promise<Sight | null>} */
    ask: async () =>
      seated.length > 1 ? new Promise((resolve) => setOpen({ resolve })) : (seated[0] ?? null),
    dialog:
      open &&
      html`<${Dialog} title=${t("web.cover.who")} onClose=${() => answer(null)}>
        <div class="stack">
          ${seated.map(
            (sight) =>
              html`<${Button} onClick=${() => answer(sight)}
                >${t("web.ask.i-am", { name: sight.table.you?.name })}<//
              >`,
          )}
        </div>
      <//>`,
  };
}
