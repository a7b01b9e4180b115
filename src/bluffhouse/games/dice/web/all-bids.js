/** This round's bids: as a line on the table, and in full with every raise that is left. */
import { Avatar, Dialog, classes, html } from "../../../web/kit/index.js";
import { bidsOn, chanceOf, lastBid, sameBid, spell, words } from "./bids.js";
import { Claim } from "./pieces.js";
import { rove } from "./roving.js";

/** @import { Move } from "./move.js" */
/** @import { Bid, Bids, Props } from "./types.js" */

/** @param {{bids: Bids, names: string[], named?: boolean}} props */
export const BidList = ({ bids, names, named }) =>
  html`<ol class=${named ? "ld-history" : "ld-bids"} aria-label=${words("this-round")}>
    ${bids.map(
      ([seat, bid]) =>
        html`<li key=${spell(bid)}>
          <${Avatar} seat=${seat} name=${names[seat]} />
          <span class=${named ? "name" : "sr-only"}>${names[seat]}</span>
          <${Claim} bid=${bid} />
        </li>`,
    )}
  </ol>`;

/** @param {{props: Props, move: Move, onClose: () => void}} props */
export function AllBids({ props: { view, names, coach }, move, onClose }) {
  const standing = lastBid(view.bids);
  const track = view.track.flatMap(bidsOn);
  const ahead = track.slice(track.findIndex((bid) => sameBid(bid, standing)) + 1);

  /** @type {(bid: Bid, index: number) => unknown} */
  function button(bid, index) {
    const chance = chanceOf(coach, bid);
    return html`<button
      key=${spell(bid)}
      type="button"
      class=${classes("ld-raise", `face-${bid.face}`)}
      tabindex=${index ? -1 : 0}
      aria-pressed=${sameBid(bid, move.bid)}
      onClick=${() => {
        move.chooseBid(bid);
        if (move.allows(bid)) onClose();
      }}
    >
      <${Claim} bid=${bid} />${chance && html`<small>${chance}</small>`}
    </button>`;
  }

  return html`<${Dialog} title=${words("all-bids")} onClose=${onClose}>
    <div class="stack">
      <h3>${words("this-round")}</h3>
      ${
        view.bids.length
          ? html`<${BidList} named bids=${view.bids} names=${names} />`
          : html`<p class="muted">${words("no-bids")}</p>`
      }
      <h3>${words("ahead")}</h3>
      <p class="muted small">
        ${words(ahead.length ? "ahead.order" : "ahead.none")}
        ${chanceOf(coach, ahead[0]) && ` ${words("ahead.chances")}`}
      </p>
      <div class="ld-raises" role="toolbar" aria-label=${words("ahead")} onKeyDown=${rove}>
        ${ahead.map(button)}
      </div>
    </div>
  <//>`;
}
