import { html, t, useMemo } from "../../kit/index.js";

/** @import { Replay } from "./frames.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 150, 26, 8, 10, 12];
/** Each seat has its own dashes as well as its own colour. */
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 5", "13 4", "1 5", "7 2 1 2 1 2"];

/** Up to five round values from 0 to at least `most`. @param {number} most */
function ticksTo(most) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => most <= 5 * step) ?? 500;
  return Array.from(
    { length: Math.max(1, Math.ceil(most / step)) + 1 },
    (_, count) => count * step,
  );
}

/**
 * Each player's score over the game, with a line at the frame on show.
 * @param {{replay: Replay, at: number, onSeek: (at: number) => void}} props
 */
export function Chart({ replay: { game, names, frames }, at, onSeek }) {
  const last = Math.max(1, frames.length - 1);
  /** @param {number} frame */
  const x = (frame) => LEFT + (frame / last) * (WIDTH - LEFT - RIGHT);

  const plot = useMemo(() => {
    const ticks = ticksTo(frames.reduce((most, { scores }) => Math.max(most, ...scores), 0));
    /** @param {number} score */
    const y = (score) =>
      HEIGHT - BOTTOM - (score / ticks[ticks.length - 1]) * (HEIGHT - TOP - BOTTOM);
    const grid = ticks.map(
      (tick) =>
        html`<path class="chart-grid" d="M${LEFT} ${y(tick)}H${WIDTH - RIGHT}" />
          <text x=${LEFT - 6} y=${y(tick) + 4}>${tick}</text>`,
    );
    const lines = names.map((_, seat) => {
      // Side by side, so that equal scores do not hide each other.
      const shift = 2 * seat - (names.length - 1);
      const steps = frames.map(
        ({ scores }, frame) => `H${x(frame).toFixed(1)}V${(y(scores[seat]) + shift).toFixed(1)}`,
      );
      return html`<path
        class="chart-line seat-${seat}"
        stroke-dasharray=${DASHES[seat]}
        d="M${LEFT} ${y(frames[0].scores[seat]) + shift}${steps.join("")}"
      />`;
    });
    return [grid, lines];
  }, [frames]);

  /** @param {MouseEvent & {currentTarget: SVGElement}} event */
  function seek({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(
      Math.round(((((clientX - left) / width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT)) * last),
    );
  }

  const title = t("web.chart", { unit: t(`${game}.score-unit`) });
  return html`<section class="stack chart">
    <h3>${title}</h3>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${title} onClick=${seek}>
      ${plot}
      <path class="chart-now" d="M${x(at)} 2V${HEIGHT - 2}" />
    </svg>
    <ul class="legend">
      ${names.map(
        (name, seat) =>
          html`<li>
            <svg viewBox="0 0 28 8" aria-hidden="true">
              <path class="chart-line seat-${seat}" stroke-dasharray=${DASHES[seat]} d="M0 4h28" />
            </svg>
            <span class="name">${name}</span><strong>${frames[at].scores[seat]}</strong>
          </li>`,
      )}
    </ul>
  </section>`;
}
