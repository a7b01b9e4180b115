/** The moves that play themselves. */
import { html, remembered, say, useStore } from "../../../web/kit/index.js";
import { words } from "./words.js";

/** @import { Props } from "./view.js" */

/** The names of those on this device who accept every offer. */
const accepting = remembered("wind-cloud-sun.accepting", /** @type {Record<string, true>} */ ({}));

/** @param {Props} table */
const nameOf = (table) => table.names[table.seat ?? -1];

/** @param {Props} table */
export const alwaysAccepts = (table) => accepting.value[nameOf(table)] === true;

/** @param {{table: Props, onAccept?: () => void}} props */
export function AlwaysAccept({ table, onAccept }) {
  const { [nameOf(table)]: on, ...others } = useStore(accepting);
  const toggle = () => {
    accepting.set(on === true ? others : { ...others, [nameOf(table)]: true });
    if (on !== true) onAccept?.();
  };
  return html`<label class="wcs-always">
    <input type="checkbox" checked=${on === true} onChange=${toggle} />${words("always-accept")}
  </label>`;
}

/** @param {Props} table */
export function forced(table) {
  const { view, legal, names, seat } = table;
  if (legal.length === 1 && view.only_move) {
    const [{ pays }] = view.moves;
    const args = { move: say(view.only_move, names), coins: pays };
    const key = legal[0] === "pass" ? "forced-pass" : pays ? "forced-pays" : "forced";
    return { move: legal[0], says: words(key, args) };
  }
  if (!legal.includes("accept") || !view.offer) return null;
  const offered = { seat: view.seller, plant: view.offer.plant, coins: view.fee };
  // Between the NPC and its farmer, one person is on both sides of the offer.
  const decider = (/** @type {number | null} */ at) => (at === view.players ? view.farmer : at);
  if (decider(view.seller) === seat) return { move: "accept", says: words("forced-own-offer") };
  if (view.acting !== seat || !alwaysAccepts(table)) return null;
  return { move: "accept", says: words("forced-accept", offered, names) };
}
