/** A game's illustrated rules, as they are at one table. */
import { html, say, t } from "../../kit/index.js";
import { ask } from "../api.js";
import { loadFigures } from "../games.js";

/** @import { Figures, Options } from "../../game.js" */
/** @import { Rulebook } from "../server.js" */
/** @typedef {Rulebook & {players: number, figures: Figures}} Rules */

/** @param {string} game */
export const rulesTitle = (game) => t("web.rules.of", { game: t(`${game}.title`) });

/** @type {(game: string, players: number, options: Options) => Promise<Rules>} */
export async function loadRules(game, players, options) {
  const [rulebook, figures] = await Promise.all([
    ask("POST", `/games/${game}/rules/text?players=${players}`, { body: { options } }),
    loadFigures(game),
  ]);
  return { ...rulebook, players, figures };
}

/** @param {{rules: Rules, heading: "h2" | "h3"}} props */
export function RulesText({ rules: { sections, figures, options, players, facts }, heading }) {
  /** @param {string} path */
  const figure = (path) =>
    figures[path] &&
    html`<div class="rules-figure">
      <${figures[path]} options=${options} players=${players} facts=${facts} />
    </div>`;

  /** @param {Rulebook["sections"][number]["paragraphs"][number]} paragraph */
  const words = ({ text, decided }) =>
    decided
      ? html`<p class="decided"><strong>${t("web.rules.decided")}</strong>${say(text)}</p>`
      : html`<p>${say(text)}</p>`;

  return sections.map(
    ({ name, title, paragraphs }) =>
      html`<section key=${name} class="rules-section stack">
        <${heading}>${say(title)}<//>
        ${figure(name)} ${paragraphs.map((it) => [words(it), figure(`${name}.${it.name}`)])}
      </section>`,
  );
}
