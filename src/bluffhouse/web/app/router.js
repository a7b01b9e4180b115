import { Store } from "../kit/store.js";
import { shieldTap } from "../kit/taps.js";

export const address = new Store(new URL(location.href));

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

addEventListener("popstate", () => address.set(new URL(location.href)));

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.target) return;
  if (link.hasAttribute("download")) return shieldTap();
  event.preventDefault();
  navigate(link.href);
});
