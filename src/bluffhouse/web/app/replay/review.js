/** The coach's review: each player's turning points. */
import { Avatar, html, say, sayAll, t } from "../../kit/index.js";
import { Button, Fold, Problem } from "../controls.js";

/** @import { Review, TurningPoint } from "../server.js" */
/** @import { Replay } from "./frames.js" */
/** @typedef {TurningPoint & {seat: number, frame: number}} PlacedPoint `frame` is what the player faced */

/** @type {(replay: Replay, review?: Review) => PlacedPoint[]} */
export const turningPointsOf = ({ frames }, review) =>
  (review?.players ?? []).flatMap(({ seat, turning_points }) =>
    turning_points.map((point) => ({
      ...point,
      seat,
      frame: Math.max(0, frames.findIndex(({ step }) => step >= point.step) - 1),
    })),
  );

/** @param {{point: PlacedPoint, names: string[]}} props */
export const TurningPointWords = ({
  point: { seat, played, knew, advice, verdict },
  names,
}) => html`
  <p><strong>${t("web.review.played", { seat, played }, names)}</strong></p>
  <p class="muted">${sayAll(knew, names)}</p>
  <p>${sayAll([advice, verdict], names)}</p>
`;

/**
 * @param {{review?: Review, error?: unknown, points: PlacedPoint[], names: string[],
 *   onShow: (point: PlacedPoint) => void}} props
 */
export function ReviewPanel({ review, error, points, names, onShow }) {
  /** @param {Review["players"][number]} player */
  function playerReview({ seat, summary }) {
    const own = points.filter((point) => point.seat === seat);
    return html`<div class="stack small">
      <h4 class="reviewed">
        <${Avatar} seat=${seat} name=${names[seat]} /><span class="name">${names[seat]}</span>
      </h4>
      ${summary.length > 0 && html`<p>${sayAll(summary, names)}</p>`}
      ${own.map(
        (point) =>
          html`<div class="turning-point">
            <${TurningPointWords} point=${point} names=${names} />
            <${Button} icon="eye" onClick=${() => onShow(point)}>${t("web.review.show")}<//>
          </div>`,
      )}
      ${!own.length && html`<p class="muted">${t("web.review.none")}</p>`}
    </div>`;
  }

  return html`<section class="stack">
    <h3>${t("web.review")}</h3>
    <${Problem} error=${error} />
    ${!review && !error && html`<p class="muted">${t("web.review.working")}</p>`}
    ${review?.players.map(playerReview)}
    ${
      review &&
      html`<${Fold} title=${t("web.review.method")}>
        ${review.notes.map((note) => html`<p class="small">${say(note, names)}</p>`)}
      <//>`
    }
  </section>`;
}
