import { useLayoutEffect, useState } from "../vendor/hooks.js";

/**
 * A value that components can watch.
 * @template T
 */
export class Store {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const watcher of [...this.#watchers]) watcher(value);
  }

  /** @param {(value: T) => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}

/**
 * A store's value; the component is drawn again when it changes.
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setSeen] = useState(() => store.value);
  useLayoutEffect(() => {
    setSeen(() => store.value);
    return store.watch((value) => setSeen(() => value));
  }, [store]);
  return store.value;
}

/**
 * A store that this browser keeps, and that its tabs share. Call it once for each name.
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {Store<T>}
 */
export function remembered(name, fallback) {
  const key = `bluffhouse.${name}`;
  const read = () => {
    try {
      const value = JSON.parse(localStorage.getItem(key) ?? "null");
      return value !== null && typeof value === typeof fallback ? value : fallback;
    } catch {
      return fallback;
    }
  };
  const store = new Store(read());
  let fromOtherTab = false;
  store.watch((value) => {
    try {
      if (!fromOtherTab) localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full or forbidden: the value lasts as long as the page.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    fromOtherTab = true;
    store.set(read());
    fromOtherTab = false;
  });
  return store;
}
