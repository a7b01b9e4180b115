/** A club on a TV: its tables in turn, the standings, who is waiting, and the way in. */
import { html, t, useEffect, useLayoutEffect, useRef, useSize, useState } from "../../kit/index.js";
import { useClub } from "../club/membership.js";
import { byName, waitingIn } from "../club/people.js";
import { StandingsTable, useStandings } from "../club/standings.js";
import { Waiting } from "../page.js";
import { COUNT_MS, JoinCard, LiveBoard, Screen, useDelayed, useWatchedTable } from "./parts.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Club } from "../club/membership.js" */

const TURN_MS = 20_000;
/** How long a verdict stays, when a table's turn ran out during the count. */
const VERDICT_MS = 3000;
const PAGE_MS = 7000;

/** @param {{id: string, onSuspense: (on: boolean) => void}} props */
function OneTable({ id, onSuspense }) {
  const { session, scene } = useWatchedTable(id);
  return scene && html`<${LiveBoard} session=${session} scene=${scene} onSuspense=${onSuspense} />`;
}

/**
 * The table on show. It keeps the screen for its turn, even if its game ends, and through a count.
 * @param {Club} club
 */
function useFeatured(club) {
  const [turn, setTurn] = useState({ table: /** @type {string | null} */ (null), until: 0 });
  const [counting, setCounting] = useState(false);
  const counted = useRef(0);
  const ids = useRef(/** @type {string[]} */ ([]));
  ids.current = club.tables.map(({ id }) => id);
  function next() {
    const table = ids.current[ids.current.indexOf(turn.table ?? "") + 1] ?? ids.current[0] ?? null;
    setTurn({ table, until: Date.now() + TURN_MS });
  }
  useEffect(() => {
    if (counting) return () => void (counted.current = Date.now());
    const due = Math.max(turn.until, Math.min(counted.current, turn.until + COUNT_MS) + VERDICT_MS);
    const timer = setTimeout(next, due - Date.now());
    return () => clearTimeout(timer);
  }, [counting, turn]);
  useEffect(() => void (turn.table || next()), [ids.current.length]);
  return { featured: turn.table, setCounting };
}

/**
 * Shows its rows a boxful at a time, so that everybody sees their name.
 * @param {{rows: string, children: ComponentChildren}} props `rows` selects them
 */
function Paged({ rows, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const { height } = useSize(box);
  /** A row that does not fit whole is hidden, and begins the next page. */
  function firstBelow() {
    const bottom = (box.current?.getBoundingClientRect().bottom ?? 0) + 1;
    const all = [...(box.current?.querySelectorAll(rows) ?? [])];
    return all.filter((row) =>
      row.toggleAttribute("data-below", row.getBoundingClientRect().bottom > bottom),
    )[0];
  }
  useLayoutEffect(() => void firstBelow());
  useEffect(() => {
    const timer = setInterval(() => {
      if (!box.current) return;
      const heading = box.current.querySelector("thead")?.offsetHeight ?? 0;
      const top = box.current.getBoundingClientRect().top + heading;
      const below = firstBelow()?.getBoundingClientRect();
      box.current.scrollTop = below ? box.current.scrollTop + below.top - top : 0;
      firstBelow();
    }, PAGE_MS);
    return () => clearInterval(timer);
  }, [height]);
  return html`<div ref=${box} class="screen-paged">${children}</div>`;
}

/** @param {{club: Club, error: unknown}} props */
function ClubOnScreen({ club: latest, error }) {
  // A game's result waits until its table has counted the last cups.
  const club = useDelayed(latest, (old) =>
    old.tables.some(({ id }) => !latest.tables.some((table) => table.id === id)),
  );
  const evening = useStandings(club, club.season, "evening");
  const tonight = evening?.tonight && evening.rows.length > 0;
  const season = useStandings(club, club.season, tonight ? null : "season");
  const { featured, setCounting } = useFeatured(latest);
  const rows = (tonight ? evening : season)?.rows ?? [];
  const join = html`<${JoinCard} path="/c/${club.id}" code=${club.code} />`;
  const people = byName(waitingIn(club));
  const waiting =
    people.length > 0 &&
    html`<div key="waiting" class="screen-waiting">
      <strong>${t("screen.waiting", { count: people.length })}</strong>
      <${Paged} rows="li"
        ><ul>
          ${people.map(({ id, name }) => html`<li key=${id} class="name" translate=${false}>${name}</li>`)}
        </ul>
      <//>
    </div>`;

  return html`<${Screen}
    title=${club.name}
    stale=${Boolean(error)}
    stage=${[featured ? html`<${OneTable} key=${featured} id=${featured} onSuspense=${setCounting} />` : join, waiting]}
  >
    <section>
      <h2>${t(tonight ? "club.tonight" : "club.season", { season: club.season })}</h2>
      ${
        rows.length
          ? html`<${Paged} rows="tbody tr">
              <${StandingsTable} club=${club} rows=${rows} />
            <//>`
          : html`<p>${t("club.standings.empty")}</p>`
      }
    </section>
    ${featured && join}
  <//>`;
}

/** @param {{id: string}} props */
export default function ClubScreen({ id }) {
  const { club, error } = useClub(id);
  return club
    ? html`<${ClubOnScreen} club=${club} error=${error} />`
    : html`<${Waiting} error=${error} />`;
}
