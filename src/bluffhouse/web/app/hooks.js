import { useEffect, useLayoutEffect, useState } from "../kit/index.js";

/**
 * The outcome of `load`, which runs again when `inputs` change. Until then, neither field is set.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 * @returns {{value?: T, error?: unknown}}
 */
export function useLoaded(load, inputs) {
  const [outcome, setOutcome] = useState(
    /** @type {{inputs: unknown[], value?: T, error?: unknown} | null} */ (null),
  );
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ inputs, value }),
      (error) => wanted && setOutcome({ inputs, error }),
    );
    return () => void (wanted = false);
  }, inputs);
  return outcome?.inputs.every((input, place) => input === inputs[place]) ? outcome : {};
}

/** Whether there is room for a column beside the board. */
export function useWide() {
  const [query] = useState(() => matchMedia("(min-width: 1040px)"));
  const [wide, setWide] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setWide(query.matches);
    return () => void (query.onchange = null);
  }, []);
  return wide;
}

/** @param {string} [title] */
export function useTitle(title) {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Bluffhouse` : "Bluffhouse";
  }, [title]);
}
