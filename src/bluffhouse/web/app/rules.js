/** A game's illustrated rules: a page of their own, or a dialog at the table. */
import { Dialog, html, say, t } from "../kit/index.js";
import { Refusal, allGames, ask } from "./api.js";
import { Button, Fold, Problem } from "./controls.js";
import { coverOf, loadFigures } from "./games.js";
import { useLoaded } from "./hooks.js";
import { OptionList } from "./option-list.js";
import { Page, Waiting } from "./page.js";

/** @import { Message, Options } from "../game.js" */

/**
 * @typedef {{name: string, text: Message, decided: boolean}} Paragraph
 * @typedef {{name: string, title: Message, paragraphs: Paragraph[]}} Section
 */

/** @type {(game: string, players: number, options: Options) => Promise<Section[]>} */
const loadSections = async (game, players, options) =>
  (await ask("POST", `/games/${game}/rules/text?players=${players}`, { body: { options } }))
    .sections;

/** @param {{game: string, players: number, options: Options, heading: "h2" | "h3"}} props */
function RulesText({ game, players, options, heading }) {
  const { value, error } = useLoaded(
    () => Promise.all([loadFigures(game), loadSections(game, players, options)]),
    [game, players, JSON.stringify(options)],
  );
  if (!value) return html`<${Problem} error=${error} />`;
  const [figures, sections] = value;

  /** @param {string} path */
  const figure = (path) =>
    figures[path] && html`<div class="rules-figure"><${figures[path]} options=${options} /></div>`;

  /** @param {Paragraph} paragraph */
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

/** @param {{game: string, players: number, options: Options, onClose: () => void}} props */
export const RulesDialog = ({ game, players, options, onClose }) =>
  html`<${Dialog} wide title=${t("web.rules.of", { game: t(`${game}.title`) })} onClose=${onClose}>
    <${Fold} title=${t("web.rules.options")}>
      <${OptionList} game=${game} players=${players} options=${options} />
    <//>
    <${RulesText} game=${game} players=${players} options=${options} heading="h3" />
  <//>`;

/** @param {{id: string}} props */
export default function RulesPage({ id: game }) {
  const { value: table, error } = useLoaded(async () => {
    const games = await allGames();
    const info = games.find((info) => info.game === game);
    if (!info) {
      throw new Refusal({
        key: "core.unknown-game",
        args: { game, games: games.map((info) => info.game) },
      });
    }
    const schema = info.schemas[info.default_players];
    const options = Object.fromEntries(schema.map((option) => [option.name, option.default]));
    return { players: info.default_players, options };
  }, []);
  if (!table) return html`<${Waiting} error=${error} />`;
  const title = t("web.rules.of", { game: t(`${game}.title`) });
  return html`<${Page} title=${title} look="narrow">
    <article class="panel rules-page">
      <img class="banner" src=${coverOf(game)} alt="" width="320" height="180" />
      <h1>${title}</h1>
      <${RulesText} game=${game} ...${table} heading="h2" />
    </article>
    <${Button} look="primary large" href="/new?game=${game}">${t("web.new")}<//>
  <//>`;
}
