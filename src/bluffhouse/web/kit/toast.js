import { useEffect } from "../vendor/hooks.js";
import { html } from "./html.js";
import { toasted } from "./notices.js";
import { useStore } from "./store.js";

/** The latest toast. A modal dialog silences the page behind it, so each draws its own. */
export function Toast() {
  const line = useStore(toasted);
  useEffect(() => {
    if (!line) return;
    const timer = setTimeout(() => toasted.set(null), 3000 + 45 * line.text.length);
    return () => clearTimeout(timer);
  }, [line]);
  return html`<div class="toasts" role="alert">
    ${line && html`<p key=${line.id} class="toast">${line.text}</p>`}
  </div>`;
}
