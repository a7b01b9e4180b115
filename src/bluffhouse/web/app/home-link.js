import { Icon, html } from "../kit/index.js";
import { described } from "./controls.js";

/** @param {{href: string, icon: import("./controls.js").IconName, name: string, line: string}} props */
export const HomeLink = ({ href, icon, name, line }) =>
  html`<a class="panel" href=${href}>
    <${Icon} name=${icon} />${described(name, line)}<${Icon} name="next" />
  </a>`;
