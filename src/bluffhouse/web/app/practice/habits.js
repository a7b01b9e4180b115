/** The kinds of decision in which this browser's player loses most. */
import { html, say, t } from "../../kit/index.js";
import { Button, Fold } from "../controls.js";
import { studyAddress } from "../study/line.js";
import { randomDrill, replayAddress } from "./addresses.js";
import { shortDate } from "./words.js";

/** @import { KeptMistake, PlayedGame } from "./history.js" */
/** @typedef {KeptMistake & {played: PlayedGame}} Example */

const EXAMPLES = 3;

/** @param {Example[]} mistakes */
const total = (mistakes) => mistakes.reduce((sum, { percent }) => sum + percent, 0);

/** The worst kind first, and in each the costliest. @param {PlayedGame[]} games */
function byKind(games) {
  /** @type {Map<string, Example[]>} */
  const kinds = new Map();
  const all = games.flatMap(
    (played) => played.review?.mistakes?.map((it) => ({ ...it, played })) ?? [],
  );
  for (const mistake of all.sort((a, b) => b.percent - a.percent)) {
    const kind = JSON.stringify(mistake.kind);
    kinds.set(kind, [...(kinds.get(kind) ?? []), mistake]);
  }
  return [...kinds.values()].sort((a, b) => total(b) - total(a));
}

/** @param {Example} example */
function link({ study, played, step, percent }) {
  const href = study ? studyAddress(study) : !played.gone && replayAddress(played, step);
  const date = shortDate(played.at);
  return (
    href &&
    html`<${Button} icon="eye" href=${href}>${t("study.habits.open", { date, percent })}<//>`
  );
}

/** @param {{games: PlayedGame[]}} props all of one game's that this browser keeps */
export function Habits({ games }) {
  const reviewed = games.filter(({ review }) => review?.mistakes);
  const kinds = byKind(reviewed);
  const theme = kinds.find(([{ theme }]) => theme)?.[0].theme;
  /** @param {Example[]} mistakes */
  function fold(mistakes) {
    const mean = total(mistakes) / reviewed.length;
    const points = mean.toFixed(mean < 1 ? 1 : 0);
    return html`<${Fold}
      title=${say(mistakes[0].kind)}
      aside=${t("study.habits.points", { points })}
    >
      <p class="help">${t("study.habits.count", { count: mistakes.length })}</p>
      ${mistakes.slice(0, EXAMPLES).map(link)}
    <//>`;
  }
  return (
    kinds.length > 0 &&
    html`<section class="stack habits">
      <h3>${t("study.habits")}</h3>
      <p class="help">${t("study.habits.help", { count: reviewed.length })}</p>
      <div>${kinds.map(fold)}</div>
      ${
        theme &&
        html`<${Button} look="primary" icon="bulb" href=${randomDrill(games[0].game, theme)}
          >${t("study.habits.drill", { theme: t(`practice.theme.${theme}`) })}<//
        >`
      }
    </section>`
  );
}
