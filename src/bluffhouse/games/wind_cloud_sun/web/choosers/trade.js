/** Selling at home and away, answering an offer, and keeping a plant. */
import { Icon, html, t } from "../../../../web/kit/index.js";
import { AlwaysAccept } from "../forced.js";
import { Gain, Piece, Who } from "../pieces.js";
import { isForNpc } from "../seating.js";
import { GAME, titleOf, words } from "../words.js";
import { Commit, Question, SaleTile, bestOf, hinted, movesOf, usePick } from "./controls.js";
import { useLot } from "./lots.js";

/** @import { Move, Props } from "../view.js" */

/** @param {Props} table */
const actor = ({ view }) => view.seats[view.acting ?? 0];

/** @param {{table: Props}} props */
export function Sell({ table }) {
  const { plants, triangles, xs, market } = actor(table);
  const tokens = [...Array(triangles).fill("triangle"), ...Array(xs).fill("x")];
  const items = [...plants, ...tokens.filter(() => market?.bazaar)];
  const sales = movesOf(table, "sell");
  const hint = hinted(table);
  const first = hint?.kind === "sell" ? hint : bestOf(sales);
  const [sale, tiles] = useLot(table, items, [...sales, ...table.view.barred], first);

  return html`<${Question} title=${words("ask.sell")}
      >${words(market?.bazaar ? "note.bazaar" : "note.sell")}<//
    >
    ${tiles}
    <div class="wcs-actions">
      <${Commit} table=${table} move=${movesOf(table, "pass")[0]} look="button"
        >${words("no-sale")}<//
      >
      <${Commit} table=${table} move=${sale} missing=${words("missing.goods")}>
        ${words("sell")}${sale && html`<${Gain} count=${sale.pays} />`}
      <//>
    </div>`;
}

/** @param {{table: Props}} props */
export function Offer({ table }) {
  const { view } = table;
  const offers = movesOf(table, "offer");
  const paying = offers.filter(({ pays }) => pays > 0).sort((a, b) => b.pays - a.pays);
  const tucked = [...offers.filter(({ pays }) => pays <= 0), ...view.barred];
  const hint = hinted(table);
  const first = /** @type {Move | undefined} */ (hint?.kind === "offer" ? hint : paying[0]);
  const [picked, setPicked] = usePick(table, first?.move);
  const [open, setOpen] = usePick(table, first?.pays === 0);
  const shown = open ? [...paying, ...tucked] : paying;
  const offer = shown.find(({ move }) => move === picked);
  const toFarmer = isForNpc(table) && offers.some(({ host }) => host === table.seat);
  const note = toFarmer ? "note.npc-offer" : paying.length ? "note.offer" : "note.no-offer";

  return html`<${Question} title=${words("ask.offer")}>${words(note, { fee: view.fee })}<//>
    <div class="wcs-options">
      ${shown.map(
        (move) =>
          html`<${SaleTile}
            key=${move.move}
            table=${table}
            good=${move.plant}
            host=${move.host}
            sale=${move}
            on=${move === offer}
            onPick=${() => setPicked(move.move)}
          />`,
      )}
      ${
        tucked.length > 0 &&
        html`<button
          key="more"
          type="button"
          class="wcs-more"
          aria-expanded=${open}
          onClick=${() => setOpen(!open)}
        >
          ${words(open ? "fewer" : "more", { count: tucked.length })}
        </button>`
      }
    </div>
    <div class="wcs-actions">
      <${Commit}
        key="pass"
        table=${table}
        move=${movesOf(table, "pass")[0]}
        look=${offer ? "button" : undefined}
        >${words("no-offer")}<//
      >
      ${offer && html`<${Commit} key="offer" table=${table} move=${offer}>${words("offer")}<${Gain} count=${offer.pays} /><//>`}
    </div>`;
}

/** @param {{table: Props}} props */
export function Answer({ table }) {
  const { offer, offer_pays: sellerGets, seller, acting } = table.view;
  const [accept] = movesOf(table, "accept");
  if (!offer || sellerGets === null || seller === null || acting === null) return null;
  return html`<${Question}
      title=${words("ask.answer", { seat: seller, plant: offer.plant }, table.names)}
    />
    <div class="wcs-deal">
      <p><${Who} table=${table} seat=${seller} /><${Gain} count=${sellerGets} /></p>
      <span class="wcs-deal-good"><${Piece} name=${offer.plant} /><${Icon} name="next" /></span>
      <p><${Who} table=${table} seat=${acting} /><${Gain} count=${accept.pays} /></p>
    </div>
    ${acting === table.seat && html`<${AlwaysAccept} table=${table} onAccept=${() => table.pending ?? table.play(accept.move)} />`}
    <div class="wcs-actions">
      <${Commit} table=${table} move=${movesOf(table, "refuse")[0]} look="button"
        >${t(`${GAME}.move.refuse`)}<//
      >
      <${Commit} table=${table} move=${accept}
        >${t(`${GAME}.move.accept`)}<${Gain} count=${accept.pays}
      /><//>
    </div>`;
}

/** @param {{table: Props}} props */
export const Keep = ({ table }) =>
  html`<${Question} title=${words("ask.keep")}>${words("note.keep")}<//>
    <div class="wcs-options wcs-thirds">
      ${table.view.moves.map(
        (move) =>
          html`<${Commit} table=${table} move=${move} look="wcs-tile wcs-keep">
            <${Piece} name=${move.plant} /><span class="sr-only">${words("keep")} </span
            >${titleOf(move.plant)}
          <//>`,
      )}
    </div>`;
