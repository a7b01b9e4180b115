import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

/**
 * Markup as a tagged template. What is interpolated stays text.
 * @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode}
 */
export const html = /** @type {any} */ (htm).bind(h);

/**
 * A class attribute from those names that are not false.
 * @param {...unknown} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");
