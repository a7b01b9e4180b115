/** What to call a market card while it is being edited, before the engine has named it. */

const PLANTS = ["corn", "sugar", "dye"];
const USUAL_NAME = /^(flat|(triangle|x)-bazaar|(corn|sugar|dye)-(?!\3)(corn|sugar|dye))$/;

/**
 * The same choice as `title` in `engine/markets.py`, which a test holds it to.
 * @type {(name: string, card: Record<string, any>) => string | null} null for a name of the user's own
 */
export function titleFor(name, card) {
  if (!USUAL_NAME.test(name)) return null;
  if (card.bazaar) return `${card.bazaar}-bazaar`;
  const price = (/** @type {string} */ plant) => Number(card[plant]) || 0;
  const [best, second, worst] = [...PLANTS].sort(
    (a, b) => price(b) - price(a) || name.indexOf(a) - name.indexOf(b),
  );
  if (price(best) === price(worst)) return "flat";
  return price(second) === price(worst) ? `${best} market` : `${best}-${second}`;
}
