/** The page of puzzles, and of this browser's progress. */
import { html, t, useState, useStore } from "../../kit/index.js";
import { Refusal, allGames } from "../api.js";
import { Button, Choices, Problem } from "../controls.js";
import { EditionTabs, useEdition } from "../editions.js";
import { loadClient } from "../games.js";
import { HomeLink } from "../home-link.js";
import { useLoaded } from "../hooks.js";
import { Page, Waiting } from "../page.js";
import { ownPuzzles, randomDrill } from "./addresses.js";
import { Habits } from "./habits.js";
import { answers, fetchReview, playedGames } from "./history.js";
import { DailyLink, StudyLink } from "./links.js";
import { Progress } from "./progress.js";

/** @import { GameInfo } from "../server.js" */

/** How many of a game's latest the figures cover. */
const RECENT = 12;

/** @param {string} game */
const recentGames = (game) => playedGames.value.filter((it) => it.game === game).slice(-RECENT);

/**
 * Fetch the reviews that never came, as when a tab was closed before the last move, and those
 * that lack their mistakes.
 * @param {string} game
 * @returns {Promise<number>} how many of the games are still going on
 */
async function catchUp(game) {
  let unfinished = 0;
  for (const played of recentGames(game).filter(({ review, gone }) => !review?.mistakes && !gone)) {
    await fetchReview(played).catch((error) => {
      if (error instanceof Refusal && error.reason.key === "server.not-over") unfinished += 1;
      else if (!recentGames(game).some((it) => it.table === played.table && it.gone)) throw error;
    });
  }
  return unfinished;
}

/** @param {{games: GameInfo[]}} props */
function Puzzles({ games }) {
  const results = Object.values(useStore(answers));
  const own = ownPuzzles(games);
  const editions = games.filter(({ themes }) => themes.length);
  const { game, themes } = useEdition(editions);
  const right = results.filter(Boolean).length;
  return html`<section class="stack">
    <h2>${t("practice.puzzles")}</h2>
    <p class="muted">
      ${results.length ? t("practice.puzzles.score", { right, count: results.length }) : t("practice.puzzles.help")}
    </p>
    <div class="bare"><${EditionTabs} editions=${editions} game=${game} /></div>
    <div class="drills" role="group" aria-label=${t("practice.drills")}>
      ${themes.map((theme) => html`<${Button} href=${randomDrill(game, theme)}>${t(`practice.theme.${theme}`)}<//>`)}
    </div>
    <div class="home-links">
      <${DailyLink} games=${games} />
      ${
        own.length > 0 &&
        html`<${HomeLink}
          href=${own[0]}
          icon="eye"
          name=${t("practice.own.all")}
          line=${t("practice.own.help", { count: own.length })}
        />`
      }
      <${StudyLink} />
    </div>
  </section>`;
}

/** @param {{played: GameInfo[]}} props those that this browser has played, the latest first */
function OwnProgress({ played }) {
  const [{ game, bots }, setInfo] = useState(played[0]);
  const { value: client } = useLoaded(() => loadClient(game), [game]);
  const { value: unfinished = 0, error } = useLoaded(() => catchUp(game), [game]);
  const games = recentGames(game);
  return html`
    ${
      played.length > 1 &&
      html`<div class="bare">
        <${Choices}
          label=${t("practice.game")}
          value=${game}
          choices=${played.map(({ game }) => [game, t(`${game}.title`)])}
          onChange=${(game) => setInfo(played.find((info) => info.game === game) ?? played[0])}
        />
      </div>`
    }
    <p class="muted">${t("practice.recent", { count: games.length, game: t(`${game}.title`) })}</p>
    ${unfinished > 0 && html`<p class="help">${t("practice.unfinished", { count: unfinished })}</p>`}
    <${Problem} error=${error} />
    ${client && html`<${Progress} games=${games} levels=${bots} rates=${client.rates ?? []}><${Habits} games=${playedGames.value.filter((it) => it.game === game)} /><//>`}
  `;
}

export default function PracticePage() {
  const { value: games, error } = useLoaded(allGames, []);
  const latestFirst = useStore(playedGames)
    .map(({ game }) => game)
    .reverse();
  if (!games) return html`<${Waiting} error=${error} />`;
  const played = [...new Set(latestFirst)].flatMap((game) =>
    games.filter((info) => info.game === game),
  );
  return html`<${Page} title=${t("practice.title")} look="practice">
    <h1>${t("practice.title")}</h1>
    <${Puzzles} games=${games} />
    <section class="panel stack progress">
      <h2>${t("practice.progress")}</h2>
      ${
        played.length
          ? html`<${OwnProgress} played=${played} />`
          : html`<p class="muted">${t("practice.progress.none")}</p>
              <${Button} look="primary" icon="play" href="/">${t("practice.progress.play")}<//>`
      }
    </section>
  <//>`;
}
