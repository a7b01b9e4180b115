import { Store } from "../kit/store.js";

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
}

addEventListener("popstate", () => address.set(new URL(location.href)));

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || link.origin !== location.origin || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.href);
});
