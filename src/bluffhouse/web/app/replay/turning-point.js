/** A turning point in words, with the advice first. */
import { html, say, sayAll, t } from "../../kit/index.js";
import { Button } from "../controls.js";
import { StudyButton } from "../study/button.js";

/** @import { TurningPoint } from "../server.js" */

/**
 * The better move, when it was due, and what missing it cost. With `seat`, it also says whose it was.
 * @param {{point: TurningPoint, names: string[], seat?: number}} props
 */
export const Advice = ({ point: { when, percent, advice }, names, seat }) =>
  html`<span class="advice">
    <strong>${say(advice, names)}</strong>${" "}
    <small>${seat === undefined ? say(when) : t("web.review.when", { seat, when }, names)}</small>
    ${" "}<span class="tag">${t("practice.cost", { percent })}</span>
  </span>`;

/** The move that was made, and what the player knew. @param {{point: TurningPoint, names: string[]}} props */
export const Reasons = ({ point: { played, verdict, knew, study }, names }) => html`
  <p>${sayAll([played, verdict], names)}</p>
  <p class="muted">${sayAll(knew, names)}</p>
  <${StudyButton} position=${study} />
`;

/**
 * All of it, with a link or a button that shows it on the board.
 * @param {{point: TurningPoint, names: string[], href?: string, onClick?: () => void}} props
 */
export const TurningPointCard = ({ point, names, ...show }) =>
  html`<div class="turning-point">
    <${Advice} point=${point} names=${names} />
    <${Reasons} point=${point} names=${names} />
    <${Button} icon="eye" ...${show}>${t("web.review.show")}<//>
  </div>`;
