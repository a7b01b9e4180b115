/** A club on a TV: its tables in turn, the standings, and the way in. */
import { html, t, useEffect, useRef, useState } from "../../kit/index.js";
import { useClub } from "../club/membership.js";
import { byName, waitingIn } from "../club/people.js";
import { StandingsTable, useSeason } from "../club/standings.js";
import { Waiting } from "../page.js";
import { JoinCard, LiveBoard, Screen, useWatchedTable } from "./parts.js";

/** @import { ClubView } from "../server.js" */

const TURN_MS = 20_000;
const MOST_ROWS = 8;

/** @param {{id: string, onSuspense: (on: boolean) => void}} props */
function OneTable({ id, onSuspense }) {
  const { session, scene } = useWatchedTable(id);
  return scene && html`<${LiveBoard} session=${session} scene=${scene} onSuspense=${onSuspense} />`;
}

/**
 * The table on show. It keeps the screen for its turn, even if its game ends, and through a count.
 * @param {ClubView} club
 */
function useFeatured(club) {
  const [featured, setFeatured] = useState(/** @type {string | null} */ (null));
  const [counting, setCounting] = useState(false);
  const ids = useRef(/** @type {string[]} */ ([]));
  ids.current = club.tables.map(({ id }) => id);
  const next = () =>
    setFeatured((id) => ids.current[ids.current.indexOf(id ?? "") + 1] ?? ids.current[0] ?? null);
  useEffect(() => {
    if (counting) return;
    const timer = setInterval(next, TURN_MS);
    return () => clearInterval(timer);
  }, [counting, featured]);
  useEffect(() => void (featured || next()), [ids.current.length]);
  return { featured, setCounting };
}

/** @param {{club: ClubView}} props */
function ClubOnScreen({ club }) {
  const season = useSeason(club, club.season);
  const { featured, setCounting } = useFeatured(club);
  const tonight = season?.tonight && season.evening_standings.length > 0;
  const rows = (tonight ? season.evening_standings : season?.season_standings) ?? [];
  const join = html`<${JoinCard} path="/c/${club.id}" code=${club.code} />`;
  const waiting = html`<ul class="screen-waiting" translate=${false}>
    ${byName(waitingIn(club)).map(({ id, name }) => html`<li key=${id} class="name">${name}</li>`)}
  </ul>`;

  return html`<${Screen}
    title=${club.name}
    stage=${featured ? html`<${OneTable} key=${featured} id=${featured} onSuspense=${setCounting} />` : [join, waiting]}
  >
    <section>
      <h2>${t(tonight ? "club.tonight" : "club.season", { season: club.season })}</h2>
      ${
        rows.length
          ? html`<${StandingsTable} rows=${rows.slice(0, featured ? MOST_ROWS : 2 * MOST_ROWS)} />`
          : html`<p>${t("club.standings.empty")}</p>`
      }
    </section>
    ${featured && join}
  <//>`;
}

/** @param {{id: string}} props */
export default function ClubScreen({ id }) {
  const { club, error } = useClub(id);
  return club ? html`<${ClubOnScreen} club=${club} />` : html`<${Waiting} error=${error} />`;
}
