/** The standings of an evening or a season, and the games behind them. */
import { classes, html, t, useEffect, useState } from "../../kit/index.js";
import { catalogue } from "../../kit/words.js";
import { ask } from "../api.js";
import { Button, Choices, Fold, Select } from "../controls.js";

/** @import { ClubView, PlayedGame, SeasonView, Standing } from "../server.js" */
/** @import { ClubProps } from "./club.js" */

const RETRY_MS = 5000;

/** A season's standings, fetched again whenever they change. @type {(club: ClubView, season: number) => SeasonView | null} */
export function useSeason(club, season) {
  const [view, setView] = useState(/** @type {SeasonView | null} */ (null));
  useEffect(() => {
    let wanted = true;
    const load = () =>
      ask("GET", `/clubs/${club.id}/standings?season=${season}`).then(
        (view) => wanted && setView(view),
        () => setTimeout(() => wanted && load(), RETRY_MS),
      );
    load();
    return () => void (wanted = false);
  }, [club.edition, season]);
  return view;
}

/** @param {{rows: Standing[], you?: number | null}} props */
export const StandingsTable = ({ rows, you }) =>
  html`<table class="standings">
    <thead>
      <tr>
        ${["rank", "name", "games", "wins", "score"].map((it) => html`<th scope="col">${t(`club.column.${it}`)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr key=${row.member} class=${classes(row.member === you && "you")}>
            <td><span class=${classes("rank", `rank-${row.rank}`)}>${row.rank}</span></td>
            <th scope="row" translate=${false}><span class="name">${row.name}</span></th>
            <td>${row.games}</td>
            <td>${row.wins}</td>
            <td><strong>${row.score.toFixed(1)}</strong></td>
          </tr>`,
      )}
    </tbody>
  </table>`;

/** @param {ClubProps & {played: PlayedGame}} props */
function GameRow({ played: { table, game, at, struck, finishers }, organising, act }) {
  const when = new Date(at * 1000).toLocaleString(catalogue.value.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const places = finishers.map(
    ([place, name]) => `${place}.\u00a0${name ?? t("club.other-player")}`,
  );
  return html`<li class=${classes("club-row", struck && "struck")}>
    <a href="/t/${table}/replay?game=1">
      <span><strong>${t(`${game}.title`)}</strong> <span class="small muted">${when}</span></span>
      <span class="small" translate=${false}>${places.join("\u2002")}</span>
      ${struck && html`<span class="sr-only">${t("club.struck")}</span>`}
    </a>
    ${
      organising &&
      html`<${Button} onClick=${() => act("PATCH", `/games/${table}`, { struck: !struck })}
        >${t(struck ? "club.restore" : "club.strike")}<//
      >`
    }
  </li>`;
}

/** @param {ClubProps} props */
export function Standings(props) {
  const { club } = props;
  const [of, setOf] = useState("evening");
  const [earlier, setEarlier] = useState(/** @type {number | null} */ (null));
  const season = earlier ?? club.season;
  const view = useSeason(club, season);
  if (!view) return null;
  const rows = of === "evening" ? view.evening_standings : view.season_standings;
  const games = view.games.filter(({ evening }) => of === "season" || evening === view.evening);
  const query = new URLSearchParams({ season: `${season}`, of, lang: catalogue.value.language });
  /** @type {[number, string][]} */
  const seasons = Array.from({ length: club.season }, (_, n) => [n + 1, `${n + 1}`]);

  return html`<section class="panel stack club-standings">
    <h2>${t("club.standings")}</h2>
    <${Choices}
      label=${t("club.standings.of")}
      look="even"
      value=${of}
      choices=${[
        ["evening", t(view.tonight ? "club.tonight" : "club.last-evening")],
        ["season", t("club.season", { season })],
      ]}
      onChange=${setOf}
    />
    ${
      club.season > 1 &&
      html`<${Select}
        label=${t("club.season.which")}
        value=${season}
        choices=${seasons}
        onChange=${(season) => setEarlier(season === club.season ? null : season)}
      />`
    }
    ${
      rows.length
        ? html`<${StandingsTable} rows=${rows} you=${club.you} />`
        : html`<p class="muted">${t("club.standings.empty")}</p>`
    }
    <${Fold} title=${t("club.method")}><p>${t("club.method.help")}</p><//>
    ${
      games.length > 0 &&
      html`<${Fold} title=${t("club.games", { count: games.length })}>
          <ul class="club-list">
            ${games.map((played) => html`<${GameRow} key=${played.table} ...${props} played=${played} />`)}
          </ul>
        <//>
        <${Button} icon="download" href="/api/clubs/${club.id}/standings.csv?${query}" download=""
          >${t("club.export")}<//
        >`
    }
  </section>`;
}
