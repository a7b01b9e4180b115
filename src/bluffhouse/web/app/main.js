import { Dialog, html, useLayoutEffect, useStore } from "../kit/index.js";
import { announced, clearNotices, explained } from "../kit/notices.js";
import { Toast } from "../kit/toast.js";
import { surviveTranslation } from "../kit/translation.js";
import { catalogue } from "../kit/words.js";
import { Notices } from "../local/notices.js";
import { storeForOffline } from "../local/offline.js";
import { whenRunning } from "../local/python.js";
import { keepTokensWithTables } from "../local/tokens.js";
import { useErrorBoundary } from "../vendor/hooks.js";
import { render } from "../vendor/preact.js";
import { allGames } from "./api.js";
import { followSettings } from "./appearance.js";
import { keepFocus } from "./focus.js";
import Home from "./home.js";
import { useLoaded } from "./hooks.js";
import { Waiting } from "./page.js";
import { address } from "./router.js";
import { followSharing, hasQuit } from "./sharing/state.js";
import { Stopped } from "./sharing/stopped.js";
import TablePage from "./table/table.js";
import { hasServer, transport } from "./transport.js";

/** @typedef {[RegExp, () => Promise<{default: import("preact").FunctionComponent<any>}>][]} Pages */

/** @type {Pages} */
const SERVER_PAGES = [
  [/^\/t\/([^/]+)\/screen/, () => import("./screen/table-screen.js")],
  [/^\/c\/([^/]+)\/screen/, () => import("./screen/club-screen.js")],
  [/^\/c\/([^/]+)/, () => import("./club/club.js")],
  [/^\/club\/?$/, () => import("./club/new-club.js")],
  [/^\/j\/([^/]+)/, () => import("./code.js")],
];
/** @type {Pages} */
const LOCAL_PAGES = [[/^\/device\/?$/, () => import("../local/device.js")]];

/**
 * A page gets the pattern's group as `id`, and the `url`. The two that most visits begin with come
 * with this script; the others are fetched when first shown. The server lists their paths too.
 * @type {Pages}
 */
const PAGES = [
  [/^\/new\/?$/, () => import("./setup/new-table.js")],
  [/^\/(?:t\/([^/]+)\/)?replay\/?$/, () => import("./replay/replay.js")],
  ...(hasServer ? SERVER_PAGES : LOCAL_PAGES),
  [/^\/t\/([^/]+)/, () => transport.ready().then(() => ({ default: TablePage }))],
  [/^\/practice\/?$/, () => import("./practice/practice.js")],
  [/^\/puzzle\/?$/, () => import("./practice/puzzle.js")],
  [/^\/study\/?$/, () => import("./study/study.js")],
  [/^\/rules\/([^/]+)/, () => import("./rules/page.js")],
  [/^\/print\/([^/]+)/, () => import("./rules/print.js")],
  [/^/, async () => ({ default: Home })],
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
  useLayoutEffect(clearNotices, [url]);
  const [crashed] = useErrorBoundary((error) => bluffhouse.crash(error));
  const stopped = useStore(hasQuit);
  if (crashed) return null;
  if (stopped) return html`<${Stopped} />`;
  const id = pattern.exec(url.pathname)?.[1];
  return html`
    ${
      page
        ? html`<${page.default} key=${url.pathname + url.search} id=${id} url=${url} />`
        : html`<${Waiting} error=${error} />`
    }
    <${Explanation} />
    ${!hasServer && html`<${Notices} />`}
    <${Toast} />
    <${Announcer} />
  `;
}

// The page's code and its words travel together. A failure shows when the page is drawn.
pageAt(address.value)[1]().catch(() => {});
Promise.all([followSettings(), hasServer || keepTokensWithTables()])
  .then(() => {
    const root = /** @type {HTMLElement} */ (document.getElementById("app"));
    surviveTranslation(root);
    keepFocus(root);
    render(html`<${App} />`, root);
    if (hasServer) followSharing();
    // Python comes behind the page, and the files that only offline play needs come last.
    if (!hasServer) storeForOffline(allGames().then(whenRunning));
  })
  .catch(bluffhouse.crash);
