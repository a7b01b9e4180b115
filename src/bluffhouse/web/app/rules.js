/** A game's illustrated rules: a page of their own, or a dialog at the table. */
import { Dialog, has, html, t } from "../kit/index.js";
import { catalogue } from "../kit/words.js";
import { Refusal, allGames } from "./api.js";
import { Button, Fold, Problem } from "./controls.js";
import { coverOf, loadFigures } from "./games.js";
import { useLoaded } from "./hooks.js";
import { OptionList } from "./option-list.js";
import { Page, Waiting } from "./page.js";

/** @import { Options } from "../game.js" */

/**
 * The keys of each section's paragraphs, without the game's prefix, in the catalogue's order.
 * @param {string} prefix
 */
function sectionsOf(prefix) {
  /** @type {Map<string, string[]>} */
  const sections = new Map();
  for (const key of catalogue.value.messages.keys()) {
    if (!key.startsWith(prefix)) continue;
    const path = key.slice(prefix.length);
    const [section, name] = path.split(".");
    if (!sections.has(section)) sections.set(section, []);
    if (name !== "title") sections.get(section)?.push(path);
  }
  return sections;
}

/** @param {{game: string, options: Options, heading: "h2" | "h3"}} props */
function RulesText({ game, options, heading }) {
  const { value: figures, error } = useLoaded(() => loadFigures(game), [game]);
  if (!figures) return html`<${Problem} error=${error} />`;
  const prefix = `${game}.rules.`;

  /** @param {string} path */
  const figure = (path) =>
    figures[path] && html`<div class="rules-figure"><${figures[path]} options=${options} /></div>`;

  /** @param {string} path */
  const paragraph = (path) =>
    path.endsWith(".decided")
      ? html`<p class="decided"><strong>${t("web.rules.decided")}</strong>${t(prefix + path)}</p>`
      : html`<p>${t(prefix + path)}</p>`;

  return [...sectionsOf(prefix)].map(
    ([section, paths]) =>
      html`<section key=${section} class="rules-section stack">
        ${has(`${prefix}${section}.title`) && html`<${heading}>${t(`${prefix}${section}.title`)}<//>`}
        ${figure(section)} ${paths.map((path) => [paragraph(path), figure(path)])}
      </section>`,
  );
}

/** @param {{game: string, players: number, options: Options, onClose: () => void}} props */
export const RulesDialog = ({ game, players, options, onClose }) =>
  html`<${Dialog} wide title=${t("web.rules.of", { game: t(`${game}.title`) })} onClose=${onClose}>
    <${Fold} title=${t("web.rules.options")}>
      <${OptionList} game=${game} players=${players} options=${options} />
    <//>
    <${RulesText} game=${game} options=${options} heading="h3" />
  <//>`;

/** @param {{id: string}} props */
export default function RulesPage({ id: game }) {
  const { value: options, error } = useLoaded(async () => {
    const games = await allGames();
    const info = games.find((info) => info.game === game);
    if (!info) {
      throw new Refusal({
        key: "core.unknown-game",
        args: { game, games: games.map((info) => info.game) },
      });
    }
    const schema = info.schemas[info.default_players];
    return Object.fromEntries(schema.map((option) => [option.name, option.default]));
  }, []);
  if (!options) return html`<${Waiting} error=${error} />`;
  const title = t("web.rules.of", { game: t(`${game}.title`) });
  return html`<${Page} title=${title} look="narrow">
    <article class="panel rules-page">
      <img class="banner" src=${coverOf(game)} alt="" width="320" height="180" />
      <h1>${title}</h1>
      <${RulesText} game=${game} options=${options} heading="h2" />
    </article>
    <${Button} look="primary large" href="/new?game=${game}">${t("web.new")}<//>
  <//>`;
}
