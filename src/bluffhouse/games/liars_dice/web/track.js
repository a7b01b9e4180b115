/** The board in the middle of the table: the spaces, and the red die that travels along them. */
import {
  animate,
  classes,
  html,
  useLayoutEffect,
  useRef,
  useState,
} from "../../../web/kit/index.js";
import { AllBids } from "../../dice/web/all-bids.js";
import { bidsOn, chanceOf, lastBid, spaceOf, sum, words } from "../../dice/web/bids.js";
import { loop, straight } from "./track-layout.js";
import { explainSpace } from "../../dice/web/explain.js";
import { Claim, Die, SpaceFace } from "../../dice/web/pieces.js";
import { rove } from "../../dice/web/roving.js";

/** @import { Course } from "./track-layout.js" */
/** @import { Move } from "../../dice/web/move.js" */
/** @import { Props } from "../../dice/web/types.js" */

/** @param {{index: number, face: number, moved: boolean, spot: Course["spot"]}} props */
function Marker({ index, face, moved, spot }) {
  const marker = useRef(/** @type {HTMLElement | null} */ (null));
  const last = useRef(-1);
  useLayoutEffect(() => {
    const from = last.current;
    last.current = index;
    if (!moved || index < 0) return;
    const walks = from >= 0 && from < index;
    const path = walks
      ? Array.from({ length: index - from + 1 }, (_, i) => from + i)
      : [from, index];
    animate(marker.current, path.map(spot), Math.min(240 + 60 * path.length, 600));
    const hop = { rotate: ["-180deg", "0deg"], scale: [1, 1.35, 1] };
    animate(marker.current?.firstElementChild, hop, 420);
  }, [index, face]);
  return (
    index >= 0 &&
    html`<span class="ld-marker" ref=${marker} style=${spot(index)}>
      <${Die} face=${face} look="red" />
    </span>`
  );
}

/** @param {{props: Props, onOpen: () => void}} props */
function Standing({ props: { view, names, coach }, onOpen }) {
  const [seat, bid] = view.bids.at(-1) ?? [view.to_move[0], null];
  const chance = chanceOf(coach, bid);
  return html`<button type="button" class="ld-standing" aria-haspopup="dialog" onClick=${onOpen}>
    <span class="ld-who">
      <span class="name">${names[seat]}</span><span>${words(bid ? "bids" : "opens")}</span>
    </span>
    <span class="ld-big">
      ${
        bid
          ? html`<${Claim} bid=${bid} look="red" />`
          : html`<${Die} face=${1} look="red" /><b>${words("round", view)}</b>`
      }
      ${chance && html`<span class="ld-chance">${words("true", { chance })}</span>`}
    </span>
    <span class="ld-foot">
      <span>${words("in-play", { dice: sum(view.scores) })}</span><u>${words("all-bids")}</u>
    </span>
  </button>`;
}

/** @param {{props: Props, move: Move, short: boolean}} props */
export function Track({ props, move, short }) {
  const { view } = props;
  const [allOpen, setAllOpen] = useState(false);
  const standing = lastBid(view.bids);
  const marker = standing ? view.track.indexOf(spaceOf(standing)) : -1;
  const chosen = move.bid ? view.track.indexOf(spaceOf(move.bid)) : -1;
  const { indices, spot } = (short ? straight : loop)(marker, view.track.length);

  /** @param {number} index */
  function space(index) {
    const name = view.track[index];
    if (!name) return html`<span key=${index} class="ld-cell unused" style=${spot(index)}></span>`;
    const stars = name.endsWith("*");
    const open = bidsOn(name).some(move.allows);
    const tries = open || (move.raises.length > 0 && index !== marker);
    const bidders = view.bids.filter(([, bid]) => spaceOf(bid) === name && bid !== standing);
    return html`<button
      key=${index}
      type="button"
      class=${classes("ld-cell", index < marker && "passed", index === marker && "marked")}
      style=${spot(index)}
      tabindex=${index === Math.max(marker, 0) ? 0 : -1}
      aria-current=${index === marker ? "step" : null}
      aria-pressed=${open ? index === chosen : null}
      onClick=${() => (tries ? move.chooseSpace(name) : explainSpace(name, props))}
    >
      <span class="sr-only">
        ${words(stars ? "space.stars" : "space.number", { count: parseInt(name) })}
      </span>
      <span class=${classes("ld-space", stars && "stars")}>
        <${SpaceFace} space=${name} />
        <span class="ld-steps">${bidders.map(([seat]) => html`<i class="seat-${seat}"></i>`)}</span>
        ${index === chosen && move.bid && html`<${Die} face=${move.bid.face} look="ghost" />`}
      </span>
    </button>`;
  }

  return html`<div class="ld-board">
    <div class="ld-loop">
      <${Standing} props=${props} onOpen=${() => setAllOpen(true)} />
      <div role="toolbar" aria-label=${words("track")} onKeyDown=${rove}>${indices.map(space)}</div>
      <${Marker}
        index=${marker}
        face=${standing?.face ?? 0}
        moved=${props.fresh.length > 0}
        spot=${spot}
      />
    </div>
    ${allOpen && html`<${AllBids} props=${props} move=${move} onClose=${() => setAllOpen(false)} />`}
  </div>`;
}
