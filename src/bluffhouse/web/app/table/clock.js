import { Icon, classes, html, t, useEffect, useState } from "../../kit/index.js";

const USUAL_CLOCKS = [15, 30, 60, 120, 300];
const HURRY = 10;

/** @param {number | null} seconds */
export const clockInWords = (seconds) =>
  seconds === null
    ? t("web.off")
    : seconds % 60
      ? t("web.seconds", { count: seconds })
      : t("web.minutes", { count: seconds / 60 });

/**
 * @param {number | null} current which a program may have set to any number
 * @returns {[number | null, string][]}
 */
export const clockChoices = (current) =>
  [...new Set([null, ...USUAL_CLOCKS, current])].map((seconds) => [seconds, clockInWords(seconds)]);

/** @param {{deadline: number}} props */
export function Countdown({ deadline }) {
  const [, setTick] = useState(0);
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return html`<span
    class=${classes("countdown", left <= HURRY && "hurry")}
    role="timer"
    aria-label=${t("web.clock")}
  >
    <${Icon}
      name="clock"
    />${left < 60 ? left : `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`}
  </span>`;
}
