import { Store } from "../kit/store.js";
import { shieldTap } from "../kit/taps.js";
import { options } from "../vendor/preact.js";
import { download } from "./downloads.js";
import { pathIn } from "./links.js";
import { hasServer } from "./transport.js";

/**
 * A page's address in the browser. A static host has only one page, so there the path follows a `#`.
 * @param {string} path
 */
const hrefOf = (path) => (hasServer ? path : `#${path}`);

/** The other way round. @param {{href: string, hash: string}} place */
const urlOf = ({ href, hash }) =>
  new URL(hasServer ? href : location.origin + hash.replace(/^#?\/*/, "/"));

/** Change the address bar, but not the page. @param {string} path */
export const showAddress = (path) => history.replaceState(null, "", hrefOf(path));

export const shownAddress = () => urlOf(location);

/** The address bar, once whatever a chat app did to the link is undone. */
function currentAddress() {
  const path = pathIn(urlOf(location).href);
  if (path) showAddress(path);
  return urlOf(location);
}

// So that every link may be written as a plain path.
options.vnode = ({ type, props }) => {
  const link = /** @type {{href?: string}} */ (props);
  if (type === "a" && link.href?.startsWith("/")) link.href = hrefOf(link.href);
};

export const address = new Store(currentAddress());

let hasPushed = false;

/** To the page before, or to `path` if this visit began here. @param {string} path */
export const goBack = (path) => (hasPushed ? history.back() : navigate(path));

/**
 * Go to one of our own pages without loading the site again.
 * @param {string} path
 * @param {{replace?: boolean}} [how]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hrefOf(path));
  hasPushed ||= !replace;
  address.set(urlOf(location));
  scrollTo(0, 0);
  shieldTap();
}

// A page is drawn once its data has come, so the browser would restore its scroll only by luck.
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  hasPushed = false;
  address.set(currentAddress());
  scrollTo(0, 0);
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.target) return;
  const { pathname, search, hash } = urlOf(link);
  if (!link.hasAttribute("download")) {
    event.preventDefault();
    return navigate(pathname + search + hash);
  }
  shieldTap();
  if (!hasServer) {
    event.preventDefault();
    download(pathname + search);
  }
});
