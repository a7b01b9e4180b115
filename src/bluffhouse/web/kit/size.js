/** Measured sizes, in place of container queries, which iOS 15 lacks. */
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { Store, useStore } from "./store.js";

/** @typedef {{width: number, height: number}} Size in CSS pixels */

/**
 * An element's size, kept up to date; 0 × 0 until it is first measured, before the first paint.
 * The size must not depend on what is drawn from it.
 * @param {{current: HTMLElement | null}} ref
 * @returns {Size}
 */
export function useSize(ref) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const { offsetWidth: width, offsetHeight: height } = element;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return size;
}

export const boardSize = new Store({ width: innerWidth, height: innerHeight });

/** The room that the board has. In CSS, `--bw` and `--bh` are a hundredth of its two sides. */
export const useBoardSize = () => useStore(boardSize);
