import { Dialog, html, t } from "../../kit/index.js";
import { Button } from "../controls.js";

/**
 * Asks before something that cannot be undone. The children are the buttons that do it.
 * @param {{title: string, text: string, onClose: () => void,
 *   children: import("preact").ComponentChildren}} props
 */
export function Confirm({ title, text, onClose, children }) {
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <div class="stack">
      <p>${text}</p>
      ${children}
      <${Button} onClick=${onClose}>${t("web.cancel")}<//>
    </div>
  <//>`;
}
