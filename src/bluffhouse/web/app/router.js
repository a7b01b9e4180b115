import { Store } from "../kit/store.js";
import { shieldTap } from "../kit/taps.js";
import { pathIn } from "./links.js";

/** The address bar, once whatever a chat app did to the link is undone. */
function currentAddress() {
  const path = pathIn(location.href);
  if (path) history.replaceState(null, "", path);
  return new URL(location.href);
}

export const address = new Store(currentAddress());

/**
 * Go to one of our own pages without loading the site again.
 * @param {string} path
 * @param {{replace?: boolean}} [how]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  address.set(new URL(location.href));
  scrollTo(0, 0);
  shieldTap();
}

// A page is drawn once its data has come, so the browser would restore its scroll only by luck.
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  address.set(currentAddress());
  scrollTo(0, 0);
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.target) return;
  if (link.hasAttribute("download")) return shieldTap();
  event.preventDefault();
  navigate(link.href);
});
