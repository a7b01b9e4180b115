import { Dialog, html, useLayoutEffect, useStore } from "../kit/index.js";
import { announced, explained, toasted } from "../kit/notices.js";
import { Toast } from "../kit/toast.js";
import { catalogue } from "../kit/words.js";
import { render } from "../vendor/preact.js";
import { followSettings } from "./appearance.js";
import { useLoaded } from "./hooks.js";
import { Waiting } from "./page.js";
import { address } from "./router.js";

/**
 * A page is fetched when it is first shown. It gets the pattern's group as `id`, and the `url`.
 * @type {[RegExp, () => Promise<{default: import("preact").FunctionComponent<any>}>][]}
 */
const PAGES = [
  [/^\/new\/?$/, () => import("./setup/new-table.js")],
  [/^\/(?:t\/([^/]+)\/)?replay\/?$/, () => import("./replay/replay.js")],
  [/^\/t\/([^/]+)/, () => import("./table/table.js")],
  [/^\/j\/([^/]+)/, () => import("./code.js")],
  [/^\/rules\/([^/]+)/, () => import("./rules.js")],
  [/^/, () => import("./home.js")],
];

/** @param {URL} url */
const pageAt = (url) => PAGES.find(([pattern]) => pattern.test(url.pathname)) ?? PAGES[0];

function Explanation() {
  const piece = useStore(explained);
  return (
    piece &&
    html`<${Dialog} title=${piece.title} onClose=${() => explained.set(null)}>
      <div class="explanation">
        ${piece.art && html`<div class="explanation-art">${piece.art}</div>`}
        <div class="stack">${piece.body}</div>
      </div>
    <//>`
  );
}

function Announcer() {
  return html`<div class="sr-only" id="announcer" aria-live="polite">
    ${useStore(announced).map(({ id, text }) => html`<p key=${id}>${text}</p>`)}
  </div>`;
}

function App() {
  useStore(catalogue);
  const url = useStore(address);
  const [pattern, load] = pageAt(url);
  const { value: page, error } = useLoaded(load, [load]);
  useLayoutEffect(() => {
    explained.set(null);
    toasted.set(null);
  }, [url]);
  const id = pattern.exec(url.pathname)?.[1];
  return html`
    ${
      page
        ? html`<${page.default} key=${url.pathname + url.search} id=${id} url=${url} />`
        : html`<${Waiting} error=${error} />`
    }
    <${Explanation} />
    <${Toast} />
    <${Announcer} />
  `;
}

// The page's code and its words travel together. A failure shows when the page is drawn.
pageAt(address.value)[1]().catch(() => {});
followSettings().then(() => {
  render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
});
