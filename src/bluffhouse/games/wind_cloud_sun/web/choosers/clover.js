/** Using a clover: which one, which of its two powers, and on what. */
import { Icon, html } from "../../../../web/kit/index.js";
import { Gain, Piece, Special } from "../pieces.js";
import { rivalsOf } from "../seating.js";
import { titleOf, words } from "../words.js";
import { Commit, Question, Tile, bestOf, hinted, movesOf, usePick } from "./controls.js";
import { lotOf, useLot } from "./lots.js";

/** @import { Move, Props } from "../view.js" */

/** @param {{move: Move}} props */
const Pays = ({ move }) =>
  move.why ? html`<${Icon} name="close" />` : html`<${Gain} count=${move.pays} />`;

/** @type {(table: Props, uses: Move[]) => string[]} what these uses of one power can sell */
function itemsFor({ view }, uses) {
  const seat = view.acting ?? 0;
  const { plants } = view.seats[seat];
  const abroad = [...new Set(plants)].flatMap((plant) =>
    rivalsOf(seat).map((host) => `${plant}@${host}`),
  );
  const sold = uses.flatMap(lotOf);
  return [...plants, ...abroad].filter((item) => sold.includes(item));
}

/** @param {{table: Props}} props */
export function UseClover({ table }) {
  const { view, names } = table;
  const legal = movesOf(table, "use");
  const uses = [...legal, ...view.barred];
  const specials = [...new Set(uses.map(({ special }) => special))];

  /** @type {(special: string, basic?: boolean) => Move[]} */
  const usesOf = (special, basic) =>
    uses.filter((use) => use.special === special && use.basic === (basic ?? use.basic));
  /** @param {Move[]} moves the best of them, or if none is allowed one that says why */
  const lead = (moves) => bestOf(moves.filter(({ why }) => !why)) ?? moves[0];

  const suggested = hinted(table) ?? bestOf(legal);
  const [picked, setPicked] = usePick(table, suggested?.move);
  const power = legal.find(({ move }) => move === picked);
  const family = power ? usesOf(power.special, power.basic) : [];
  const [use, tiles] = useLot(table, itemsFor(table, family), family, power);

  if (!power) {
    return html`<${Question} title=${words("ask.no-clover")}>${words("note.no-clover")}<//>
      <div class="wcs-actions">
        <${Commit} table=${table} move=${view.moves[0]}>${words("show-clovers")}<//>
      </div>`;
  }

  /** @type {(move: Move, on: boolean, look: string, ...face: unknown[]) => unknown} */
  const tile = (move, on, look, ...face) =>
    html`<${Tile}
      table=${table}
      look=${look}
      on=${on}
      barred=${move.why && move}
      onPick=${() => setPicked(move.move)}
    >
      ${face}<${Pays} move=${move} />
    <//>`;

  const clovers = specials.map((name) =>
    tile(
      lead(usesOf(name)),
      name === power.special,
      "wcs-clover-pick",
      html`<${Special} name=${name} />`,
      html`<span class="sr-only">${titleOf(name)}</span>`,
    ),
  );
  const powers = [false, true].map((basic) => {
    const move = lead(usesOf(power.special, basic));
    const name = html`<b>${basic ? words("basic") : titleOf(power.special)}</b>`;
    return (
      move &&
      tile(
        move,
        basic === power.basic,
        "wcs-power",
        html`<${Piece} name=${basic ? "clover" : power.special} />`,
        name,
      )
    );
  });

  return html`<${Question} title=${words("ask.clover")} />
    ${specials.length > 1 && html`<div class="wcs-options" role="group" aria-label=${words("which-clover")}>${clovers}</div>`}
    <div class="wcs-options wcs-thirds" role="group" aria-label=${words("which-power")}>
      ${powers}
    </div>
    <p class="wcs-note" aria-live="polite">
      ${power.payers.length ? words("taxes", { payers: power.payers }, names) : words(`power.${power.basic ? "basic" : power.special}`)}
    </p>
    ${tiles}
    <div class="wcs-actions">
      <${Commit} table=${table} move=${use} missing=${words("missing.goods")}>
        ${words("use")}${use && html`<${Gain} count=${use.pays} />`}
      <//>
    </div>`;
}
