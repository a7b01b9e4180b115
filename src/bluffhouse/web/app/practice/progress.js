/** What this browser's recent games of one kind add up to. */
import { classes, html, t } from "../../kit/index.js";
import { Button, Fold } from "../controls.js";
import { levelName } from "../levels.js";
import { replayAddress } from "./addresses.js";
import { MIXED } from "./history.js";
import { percent, shortDate } from "./words.js";

/** @import { Rate } from "../../game.js" */
/** @import { PlayedGame } from "./history.js" */

/** The chart's top is at least this, so that a small loss looks small. */
const LEAST_TOP = 0.2;

/** @type {(games: PlayedGame[], value: (played: PlayedGame) => number | undefined) => number} */
const total = (games, value) => games.reduce((sum, played) => sum + (value(played) ?? 0), 0);

/** @param {number} share */
const inPercent = (share) => Math.round(100 * share);

/** @param {string | null} level */
const rivalsName = (level) =>
  level === null ? t("practice.people") : level === MIXED ? t("practice.mixed") : levelName(level);

/** @param {{games: PlayedGame[], levels: string[]}} props `levels` are the game's, weakest first */
function Wins({ games, levels }) {
  const all = new Set([...levels, ...games.flatMap(({ level }) => level || []), MIXED, null]);
  /** @param {string | null} level */
  function row(level) {
    const played = games.filter((it) => it.level === level);
    const [count, won] = [played.length, played.filter(({ won }) => won).length];
    const even = total(played, ({ players }) => 1 / players) / count;
    return (
      count > 0 &&
      html`<li class="sound">
        <span>${rivalsName(level)}</span>
        <strong>${t("practice.won", { won, count })}</strong>
        <span class="meter" style=${{ "--share": won / count }}
          ><i style=${{ left: percent(even) }}></i
        ></span>
      </li>`
    );
  }
  return html`<section class="stack">
    <h3>${t("practice.wins")}</h3>
    <ul class="meters">
      ${[...all].map(row)}
    </ul>
    <p class="help">${t("practice.wins.help")}</p>
  </section>`;
}

/** @param {{reviewed: PlayedGame[], rates: Rate[]}} props */
function Rates({ reviewed, rates }) {
  /** @param {Rate} rate */
  function tile({ name, ...stats }) {
    const [part, whole] = [stats.part, stats.whole].map((stat) =>
      total(reviewed, ({ review }) => review?.stats[stat]),
    );
    return html`<li>
      <span>${t(name)}</span>
      <strong>${whole ? percent(part / whole) : "–"}</strong>
      <span class="help">${t(`${name}.count`, { part, whole })}</span>
    </li>`;
  }
  return html`<ul class="tiles">
    ${rates.map(tile)}
  </ul>`;
}

/** @param {{reviewed: PlayedGame[]}} props */
function Losses({ reviewed }) {
  const losses = reviewed.map(({ review }) => review?.lost ?? 0);
  const top = Math.max(LEAST_TOP, ...losses);
  const mean = inPercent(total(reviewed, ({ review }) => review?.lost) / reviewed.length);
  return html`<section class="stack">
    <h3>${t("practice.lost")}</h3>
    <p><strong>${t("practice.lost.mean", { percent: mean })}</strong></p>
    <ol class="losses" aria-label=${t("practice.lost")}>
      ${losses.map(
        (lost, place) =>
          html`<li
            class=${classes(reviewed[place].won && "won")}
            style=${{ "--share": lost / top }}
          >
            <span>${inPercent(lost)}</span>
          </li>`,
      )}
    </ol>
    <p class="help">${t("practice.lost.help")}</p>
  </section>`;
}

/** @param {{games: PlayedGame[]}} props */
function Replays({ games }) {
  const kept = games.filter(({ gone, review }) => review && !gone).reverse();
  return (
    kept.length > 0 &&
    html`<${Fold} title=${t("practice.replays")}>
      ${kept.map(
        ({ table, number, at, won, level }) =>
          html`<${Button} icon=${won ? "crown" : "chart"} href=${replayAddress({ table, number })}>
            ${t(won ? "practice.replay.won" : "practice.replay.lost", { date: shortDate(at), rivals: rivalsName(level) })}
          <//>`,
      )}
    <//>`
  );
}

/** @param {{games: PlayedGame[], levels: string[], rates: Rate[], children: import("preact").ComponentChildren}} props */
export function Progress({ games, levels, rates, children }) {
  const reviewed = games.filter(({ review }) => review);
  return html`
    <${Wins} games=${games} levels=${levels} />
    ${reviewed.length > 0 && rates.length > 0 && html`<${Rates} reviewed=${reviewed} rates=${rates} />`}
    ${reviewed.length > 0 && html`<${Losses} reviewed=${reviewed} />`} ${children}
    <${Replays} games=${games} />
  `;
}
