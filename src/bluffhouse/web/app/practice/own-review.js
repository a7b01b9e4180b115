/** The coach's review of this device's seats, on the result screen. */
import { html, say, sayAll, t } from "../../kit/index.js";
import { gameInfo } from "../api.js";
import { Button, Fold, Problem } from "../controls.js";
import { useLoaded } from "../hooks.js";
import { outcomeOf } from "../table/session.js";
import { turningPointAddress } from "./addresses.js";
import { fetchReview, keepGame } from "./history.js";

/** @import { PlayerReview, Review } from "../server.js" */
/** @import { Scene } from "../table/session.js" */
/** @typedef {{value?: {review: Review, puzzles: boolean} | null, error?: unknown}} OwnReview */

/** The seats that people here played: none until a game is over, nor after one that was ended early. @param {Scene} scene */
function reviewedSeats({ table, sights }) {
  const outcome = outcomeOf(table);
  const people = sights.map((sight) => sight.table.you?.id);
  const players = outcome?.counted ? outcome.players : [];
  return players.flatMap((player, seat) => (player && people.includes(player) ? seat : []));
}

/**
 * Keeps the game and asks for its review as soon as it is over, while the board shows the end.
 * @param {Scene} scene
 * @returns {OwnReview}
 */
export function useOwnReview(scene) {
  const { table } = scene;
  const seats = reviewedSeats(scene);
  return useLoaded(async () => {
    if (!seats.length) return null;
    if (!scene.shared) keepGame(table, seats[0]);
    const [review, { puzzles }] = await Promise.all([
      fetchReview({ table: table.id, number: table.number }),
      gameInfo(table.game),
    ]);
    return { review, puzzles };
  }, [seats.length > 0]);
}

/** @param {{scene: Scene, names: string[], loaded: OwnReview}} props */
export function OwnReviews({ scene, names, loaded: { value, error } }) {
  const id = { table: scene.table.id, number: scene.table.number };
  const seats = reviewedSeats(scene);

  /** @param {PlayerReview} player */
  const details = ({ summary, turning_points: points }) => html`
    ${summary.length > 0 && html`<p>${sayAll(summary, names)}</p>`}
    ${!points.length && html`<p class="muted">${t("web.review.none")}</p>`}
    ${points.map(
      ({ played, cost, knew, advice, verdict }) =>
        html`<${Fold}
          title=${say(played, names)}
          aside=${t("practice.cost", { points: Math.max(1, Math.round(100 * cost)) })}
        >
          <p class="muted">${sayAll(knew, names)}</p>
          <p>${sayAll([advice, verdict], names)}</p>
        <//>`,
    )}
    ${
      points.length > 0 &&
      value?.puzzles &&
      html`<${Button} icon="bulb" href=${turningPointAddress(id, points[0].step)}
        >${t("practice.retry", { count: points.length })}<//
      >`
    }
  `;

  return seats.map(
    (seat) =>
      html`<section class="stack small own-review">
        <h3>
          ${seats.length > 1 ? t("practice.review.of", { name: names[seat] }) : t("practice.review")}
        </h3>
        <${Problem} error=${error} />
        ${value ? details(value.review.players[seat]) : !error && html`<p class="muted">${t("web.review.working")}</p>`}
      </section>`,
  );
}
