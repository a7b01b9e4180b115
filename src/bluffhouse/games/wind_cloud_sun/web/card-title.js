/** What to call a market card while it is being edited, before the engine has named it. */
import { term } from "./words.js";

const PLANTS = ["corn", "sugar", "dye"];
const USUAL_NAME = /^(flat|(triangle|x)-bazaar|(corn|sugar|dye)-(?!\3)(corn|sugar|dye))$/;

/**
 * The same choice as `_title` in `engine/markets.py`.
 * @type {(name: string, card: Record<string, any>) => string}
 */
export function cardTitle(name, card) {
  if (!USUAL_NAME.test(name)) return name;
  if (card.bazaar) return term(`${card.bazaar}-bazaar`);
  const price = (/** @type {string} */ plant) => Number(card[plant]) || 0;
  const [best, second, worst] = [...PLANTS].sort(
    (a, b) => price(b) - price(a) || name.indexOf(a) - name.indexOf(b),
  );
  if (price(best) === price(worst)) return term("flat");
  return term(price(second) === price(worst) ? `${best}-market` : `${best}-${second}`);
}
