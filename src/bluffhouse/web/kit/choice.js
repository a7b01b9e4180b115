import { useState } from "../vendor/hooks.js";

/**
 * A half-made choice: state that survives updates and starts afresh when `turn` changes.
 * @template T
 * @param {unknown} turn
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useChoice(turn, initial) {
  const [choice, setChoice] = useState(/** @type {{turn: unknown, value: T} | null} */ (null));
  return [
    choice && choice.turn === turn ? choice.value : initial,
    (value) => setChoice({ turn, value }),
  ];
}
