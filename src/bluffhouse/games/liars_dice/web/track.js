/** The board in the middle of the table: the spaces, and the red die that travels along them. */
import { animate, classes, html, useLayoutEffect, useRef } from "../../../web/kit/index.js";
import { lastBid } from "../../dice/web/bids.js";
import { explainPieces } from "../../dice/web/explain.js";
import { Die } from "../../dice/web/pieces.js";
import { rove } from "../../dice/web/roving.js";
import { Standing } from "../../dice/web/standing.js";
import { Space, bidsOn, isStars, spaceOf } from "./spaces.js";
import { loop, straight } from "./track-layout.js";

/** @import { MiddleProps, Props } from "../../dice/web/types.js" */
/** @import { TrackLayout } from "./track-layout.js" */

/** @param {{index: number, face: number, moved: boolean, spot: TrackLayout["spot"]}} props */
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
      <${Die} face=${face} look="marker" />
    </span>`
  );
}

/** @type {(space: string, props: Props) => string} */
const nameOf = (space, { edition }) =>
  edition.words(isStars(space) ? "space.stars" : "count", { count: parseInt(space) });

/** @type {(space: string, props: Props) => void} */
function explainSpace(space, props) {
  const { view, names, edition } = props;
  const [seat, bid] = view.bids.at(-1) ?? [];
  const marked = bid && spaceOf(bid) === space;
  explainPieces(
    edition,
    nameOf(space, props),
    [
      marked && edition.words("about.marker", { seat, bid: edition.bidWords(bid) }, names),
      edition.words(isStars(space) ? "about.star-space" : "about.space", {
        count: parseInt(space),
      }),
      edition.words("about.track"),
    ],
    html`<${Space} space=${space} />${marked && html`<${Die} face=${bid.face} look="marker" />`}`,
  );
}

/** @param {MiddleProps} props */
export function Track({ props, move, short, onOpen }) {
  const { view } = props;
  const standing = lastBid(view.bids);
  const marker = standing ? view.track.indexOf(spaceOf(standing)) : -1;
  const chosen = move.bid ? view.track.indexOf(spaceOf(move.bid)) : -1;
  const { indices, spot } = (short ? straight : loop)(marker, view.track.length);

  /** @param {number} index */
  function cell(index) {
    const space = view.track[index];
    if (!space) return html`<span key=${index} class="ld-cell unused" style=${spot(index)}></span>`;
    const open = bidsOn(space).some(move.allows);
    const tries = open || (move.mayRaise && index !== marker);
    const bidders = view.bids.filter(([, bid]) => spaceOf(bid) === space && bid !== standing);
    return html`<button
      key=${index}
      type="button"
      class=${classes("ld-cell", index < marker && "passed", index === marker && "marked")}
      style=${spot(index)}
      tabindex=${index === Math.max(marker, 0) ? 0 : -1}
      aria-current=${index === marker ? "step" : null}
      aria-pressed=${open ? index === chosen : null}
      onClick=${() => (tries ? move.chooseAmong(bidsOn(space)) : explainSpace(space, props))}
    >
      <span class="sr-only">${nameOf(space, props)}</span>
      <${Space} space=${space}>
        <span class="ld-steps">${bidders.map(([seat]) => html`<i class="seat-${seat}"></i>`)}</span>
        ${move.bid && index === chosen && html`<${Die} face=${move.bid.face} look="ghost" />`}
      <//>
    </button>`;
  }

  return html`<div class="ld-track">
    <div class="ld-loop">
      <${Standing} props=${props} onOpen=${onOpen} />
      <div role="toolbar" aria-label=${props.edition.words("track")} onKeyDown=${rove}>
        ${indices.map(cell)}
      </div>
      <${Marker}
        index=${marker}
        face=${standing?.face ?? 0}
        moved=${props.fresh.length > 0}
        spot=${spot}
      />
    </div>
  </div>`;
}
