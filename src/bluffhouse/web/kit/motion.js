import { settings } from "./settings.js";

/** @type {Record<string, number>} */
export const TEMPOS = { slow: 1.6, normal: 1, fast: 0.5, off: 0 };
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const chosenTempo = () => TEMPOS[settings.speed.value] ?? 1;

/**
 * How long a movement takes at the player's speed; 0 if they want no motion. In CSS, write
 * `calc(300ms * var(--tempo))`.
 * @param {number} ms
 */
export const motionTime = (ms) => (reducedMotion.matches ? 0 : ms * chosenTempo());

/**
 * How long to leave something on show. Unlike motion, it never shrinks to nothing.
 * @param {number} ms
 */
export const readingTime = (ms) => ms * Math.max(chosenTempo(), 0.5);

/**
 * Animate an element at the player's speed. Resolves when it is over or cut short.
 * @param {Element | null | undefined} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} ms
 * @param {KeyframeAnimationOptions} [options]
 */
export async function animate(element, keyframes, ms, options = {}) {
  const duration = motionTime(ms);
  if (!element || !duration) return;
  const delay = motionTime(options.delay ?? 0);
  const animation = element.animate(keyframes, { easing: "ease-out", ...options, duration, delay });
  await animation.finished.catch(() => {});
}
