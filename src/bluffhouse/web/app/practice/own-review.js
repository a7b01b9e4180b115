/** The coach's review of this device's seats, on the result screen. */
import { html, sayAll, t, useEffect } from "../../kit/index.js";
import { gameInfo } from "../api.js";
import { Button, Fold, Problem } from "../controls.js";
import { useLoaded } from "../hooks.js";
import { TurningPointCard } from "../replay/turning-point.js";
import { outcomeOf, seatOf } from "../table/session.js";
import { replayAddress, turningPointAddress } from "./addresses.js";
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

/** The seat at which this device's one player has played and been knocked out. @param {Scene} scene */
function knockedOutSeat({ sights: [sight], shared }) {
  const seat = seatOf(sight);
  if (seat === null || shared || !sight.position.out.includes(seat)) return null;
  // Somebody who took the seat when it was already out was never dealt its secrets.
  return sight.events.some(({ only }) => only === seat) ? seat : null;
}

/**
 * Keeps the game as soon as this device's player has won or lost it, since they may then leave.
 * Asks for its review as soon as it is over, while the board shows the end.
 * @param {Scene} scene
 * @returns {OwnReview}
 */
export function useOwnReview(scene) {
  const { table } = scene;
  const seats = reviewedSeats(scene);
  const out = table.status === "playing" ? knockedOutSeat(scene) : null;
  // A game that began from a chosen position says nothing of how its player is getting on.
  const counts = () => !scene.sights[0].events.some(({ key }) => key.endsWith(".event.set-up"));
  useEffect(() => {
    if (out !== null && counts()) keepGame(table, out);
  }, [out]);
  return useLoaded(async () => {
    if (!seats.length) return null;
    if (!scene.shared && counts()) keepGame(table, seats[0]);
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

  /** The advice is folded, since it answers the puzzles. @param {PlayerReview} player */
  const turningPoints = ({ turning_points: points, total }) => html`
    ${
      value?.puzzles &&
      html`<${Button} icon="bulb" href=${turningPointAddress(id, points[0].step)}
        >${t("practice.retry", { count: points.length })}<//
      >`
    }
    <${Fold} title=${t("practice.advice", { count: points.length })}>
      ${points.map(
        (point) =>
          html`<${TurningPointCard}
            point=${point}
            names=${names}
            href=${replayAddress(id, point.step)}
          />`,
      )}
      ${total.length > 0 && html`<p class="muted">${sayAll(total)}</p>`}
    <//>
  `;

  /** @param {PlayerReview} player */
  const details = (player) => html`
    ${player.summary.length > 0 && html`<p>${sayAll(player.summary, names)}</p>`}
    ${player.turning_points.length ? turningPoints(player) : html`<p class="muted">${t("web.review.none")}</p>`}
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
