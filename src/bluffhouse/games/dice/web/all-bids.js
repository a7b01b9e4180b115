/** This round's bids: as a line on the table, and in full with every raise that is left. */
import { Avatar, Dialog, html } from "../../../web/kit/index.js";
import { bidOn, range, sameBid, sum } from "./bids.js";
import { wildnessOf } from "./explain.js";
import { Claim } from "./pieces.js";
import { rove } from "./roving.js";

/** @import { Bid, Move, Props } from "./types.js" */

/** @param {{props: Props, named?: boolean}} props */
function BidList({ props: { view, names, edition }, named }) {
  if (!view.bids.length) return html`<p class="ld-no-bids">${edition.words("no-bids")}</p>`;
  return html`<ol
    class=${named ? "ld-history" : "ld-bids"}
    aria-label=${edition.words("this-round")}
  >
    ${view.bids.map(
      ([seat, bid]) =>
        html`<li key=${edition.spell(bid)}>
          <${Avatar} seat=${seat} name=${names[seat]} />
          <span class=${named ? "name" : "sr-only"}>${names[seat]}</span>
          <${Claim} edition=${edition} bid=${bid} />
        </li>`,
    )}
  </ol>`;
}

/** @param {{props: Props, onBack: () => void}} props */
const BackButton = ({ props: { view, edition }, onBack }) =>
  view.showdown &&
  html`<button type="button" class="button ld-back" onClick=${onBack}>
    ${edition.words("last-round")}
  </button>`;

/** @param {{props: Props, onBack: () => void}} props */
export const BidLine = ({ props, onBack }) =>
  html`<div class="ld-line">
    <${BidList} props=${props} /><${BackButton} props=${props} onBack=${onBack} />
  </div>`;

/** @param {{props: Props, move: Move, onBack: () => void, onClose: () => void}} props */
export function AllBids({ props, move, onBack, onClose }) {
  const { view, coach, edition } = props;
  const { words } = edition;
  const raises = range(1, sum(view.sizes)).flatMap((count) =>
    move.suits.flatMap((suit, column) =>
      suit.low && suit.high && suit.low <= count && count <= suit.high
        ? [{ bid: bidOn(suit, count), column }]
        : [],
    ),
  );

  /** @type {(raise: {bid: Bid, column: number}, index: number) => unknown} */
  function button({ bid, column }, index) {
    const chance = edition.chanceOf(coach, bid);
    return html`<button
      key=${edition.spell(bid)}
      type="button"
      class="ld-raise"
      style=${{ gridColumn: `${column + 1}`, gridRow: `${bid.count - raises[0].bid.count + 1}` }}
      tabindex=${index ? -1 : 0}
      aria-pressed=${sameBid(bid, move.bid)}
      onClick=${() => {
        move.chooseBid(bid);
        if (move.allows(bid)) onClose();
      }}
    >
      <${Claim} edition=${edition} bid=${bid} />${chance && html`<small>${chance}</small>`}
    </button>`;
  }

  return html`<${Dialog} title=${words("all-bids")} onClose=${onClose}>
    <div class="stack">
      <p>${words(`about.wild.${wildnessOf(view)}`)}</p>
      <h3>${words("this-round")}</h3>
      <${BidList} named props=${props} />
      <${BackButton}
        props=${props}
        onBack=${() => {
          onClose();
          onBack();
        }}
      />
      <h3>${words("ahead")}</h3>
      ${
        (!raises.length || coach?.chances) &&
        html`<p class="muted small">${words(raises.length ? "ahead.chances" : "ahead.none")}</p>`
      }
      <div class="ld-raises" role="toolbar" aria-label=${words("ahead")} onKeyDown=${rove}>
        ${raises.map(button)}
      </div>
    </div>
  <//>`;
}
