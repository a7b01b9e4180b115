import { Icon, announce, classes, html, useEffect } from "../../kit/index.js";

/**
 * A slim notice above a board or a lobby, with the button that deals with it. `lead` is a second
 * button, which takes the icon's place.
 * @param {{icon: import("../controls.js").IconName, text: string, look?: string,
 *   lead?: import("preact").ComponentChildren,
 *   children?: import("preact").ComponentChildren}} props
 */
export function Strip({ icon, lead, text, look, children }) {
  useEffect(() => announce(text), [text]);
  return html`<div class=${classes("strip", look)}>
    ${lead || html`<${Icon} name=${icon} />`}
    <p>${text}</p>
    ${children}
  </div>`;
}
