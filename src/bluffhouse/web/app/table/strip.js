import { Icon, announce, classes, html, useEffect } from "../../kit/index.js";

/**
 * A slim notice above a board or a lobby, with the button that deals with it.
 * @param {{icon: import("../controls.js").IconName, text: string, look?: string,
 *   children?: import("preact").ComponentChildren}} props
 */
export function Strip({ icon, text, look, children }) {
  useEffect(() => announce(text), [text]);
  return html`<div class=${classes("strip", look)}>
    <${Icon} name=${icon} />
    <p>${text}</p>
    ${children}
  </div>`;
}
