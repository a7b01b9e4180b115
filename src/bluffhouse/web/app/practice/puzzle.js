/** One position on its game's own board: the player makes a move, and sees what each was worth. */
import { SeatNames } from "../../kit/avatar.js";
import { Icon, classes, html, sound, t, toast, useMemo, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { Refusal, allGames, ask } from "../api.js";
import { BoardArea, stillBoard } from "../board-area.js";
import { Button, IconButton } from "../controls.js";
import { loadClient } from "../games.js";
import { useLoaded, useTitle } from "../hooks.js";
import { Waiting, useArrival } from "../page.js";
import { RulesDialog } from "../rules.js";
import { allNames } from "../table/session.js";
import {
  ENDGAME,
  dailyPuzzle,
  drillAddress,
  ownPuzzles,
  randomDrill,
  turningPointAddress,
} from "./addresses.js";
import { Answer } from "./answer.js";
import { fetchTurningPoint, keepAnswer } from "./history.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { GameInfo, Puzzle, PuzzleMove } from "../server.js" */
/** @typedef {{puzzle: Puzzle, address: string, title: string, theme?: string}} Found `title` is a key */

/** @type {(query: URLSearchParams, name: string) => number} */
function numberIn(query, name) {
  // Chat apps add punctuation to the end of a link.
  const [digits] = /^\d{1,9}(?!\d)/.exec(query.get(name) ?? "") ?? [];
  if (!digits) throw new Refusal({ key: "practice.bad-link" });
  return Number(digits);
}

/** @type {(query: URLSearchParams) => Promise<Found>} */
async function findPuzzle(query) {
  const table = query.get("table");
  if (table) {
    const [id, step] = [{ table, number: numberIn(query, "game") }, numberIn(query, "step")];
    const puzzle = await fetchTurningPoint(id, step);
    return { puzzle, address: turningPointAddress(id, step), title: "practice.own" };
  }
  const [number, game] = [numberIn(query, "number"), query.get("game")];
  if (!game) throw new Refusal({ key: "practice.bad-link" });
  const theme = query.get("theme") ?? ENDGAME;
  const path = `/games/${encodeURIComponent(game)}/puzzles/${number}`;
  /** @type {Puzzle} */
  const puzzle = await ask("GET", `${path}?${new URLSearchParams({ theme })}`);
  const own = settings.name.value || t("web.default-name");
  /** @param {number} seat */
  const rival = (seat) =>
    puzzle.names.length > 2 ? t("study.player", { number: seat + 1 }) : t("practice.rival");
  const names = puzzle.names.map((_, seat) => (seat === puzzle.seat ? own : rival(seat)));
  const address = drillAddress(game, theme, number);
  const title = address === dailyPuzzle(game) ? "practice.daily" : `practice.theme.${theme}`;
  return { puzzle: { ...puzzle, names }, address, title, theme };
}

/** @param {Found & {client: GameClient, games: GameInfo[]}} props */
function PuzzleTable({ puzzle, address, title: key, theme, client, games }) {
  const { game, view, options, seat, moves } = puzzle;
  const names = allNames(puzzle.names, view);
  const [chosen, setChosen] = useState(/** @type {PuzzleMove | null} */ (null));
  const [open, setOpen] = useState(/** @type {"answer" | "rules" | null} */ (null));
  const [stage, setStage] = useState(/** @type {string | null} */ (null));
  const close = () => setOpen(null);
  const title = t(key);
  useTitle(title);
  const next = useMemo(
    () => (theme ? randomDrill(game, theme) : (ownPuzzles(games)[0] ?? null)),
    [chosen],
  );

  /** @param {string | null} move */
  async function choose(move) {
    const found = moves.find((it) => it.move === move);
    if (!found) {
      toast(t("practice.not-allowed"));
      return false;
    }
    keepAnswer(address, found.sound);
    sound(found.sound ? "win" : "lose");
    setChosen(found);
    setOpen("answer");
    return true;
  }

  /** @type {BoardProps} */
  const board = {
    ...stillBoard(view, puzzle.names),
    options,
    seat,
    names,
    waiting: puzzle.waiting,
    legal: puzzle.legal,
    turn: address,
    events: puzzle.events,
    coach: puzzle.coach,
    puzzle: true,
    play: choose,
    stage,
    setStage,
  };
  const mayWait = moves.some(({ move }) => move === null);

  return html`<${SeatNames} names=${names}>
    <div class="table-page puzzle">
      <header class=${classes("bar", !chosen && "mine")}>
        <a class="icon-button" href="/practice" aria-label=${t("practice.title")}
          ><${Icon} name="back"
        /></a>
        <div class="status">
          <h1>${title}</h1>
          <small>${t("practice.ask")}</small>
        </div>
        ${
          chosen
            ? html`<${Button} look="primary" onClick=${() => setOpen("answer")}
                >${t("practice.answer")}<//
              >`
            : mayWait && html`<${Button} onClick=${() => choose(null)}>${t("practice.wait")}<//>`
        }
        <${IconButton} icon="book" label=${t("web.rules")} onClick=${() => setOpen("rules")} />
      </header>
      <main ref=${useArrival()} class="stage" tabindex="-1">
        <${BoardArea}><${client.Board} ...${board} /><//>
      </main>
      ${
        open === "answer" &&
        chosen &&
        html`<${Answer}
          puzzle=${puzzle}
          names=${names}
          chosen=${chosen}
          next=${next}
          onClose=${close}
        />`
      }
      ${
        open === "rules" &&
        html`<${RulesDialog}
          game=${game}
          players=${puzzle.names.length}
          options=${options}
          onClose=${close}
        />`
      }
    </div>
  <//>`;
}

/** @param {{url: URL}} props */
export default function PuzzlePage({ url }) {
  const { value, error } = useLoaded(async () => {
    const games = await allGames();
    const found = await findPuzzle(url.searchParams);
    return { ...found, games, client: await loadClient(found.puzzle.game) };
  }, []);
  return value ? html`<${PuzzleTable} ...${value} />` : html`<${Waiting} error=${error} />`;
}
