/** The study page: a form that sets a position up, and then the position on its game's board. */
import { html, useState } from "../../kit/index.js";
import { allGames, gameInfo } from "../api.js";
import { chosenEdition } from "../editions.js";
import { loadClient } from "../games.js";
import { useLoaded } from "../hooks.js";
import { Waiting } from "../page.js";
import { address, showAddress } from "../router.js";
import { StudyTable } from "./board.js";
import { addressOf, lineAt, positionOf } from "./line.js";
import { lookUp } from "./look-up.js";
import { Setup } from "./setup.js";

/** @import { GameClient } from "../../game.js" */
/** @import { GameInfo, Studied } from "../server.js" */
/** @import { Line } from "./line.js" */
/** @typedef {{line: Line, studied: Studied, client: GameClient}} Shown */

/** @type {(line: Line) => Promise<Shown>} */
async function load(line) {
  const [studied, client] = await Promise.all([lookUp(positionOf(line)), loadClient(line.game)]);
  return { line, studied, client };
}

/** @type {(info: GameInfo) => Line} */
const blank = ({ game }) => ({
  game,
  options: {},
  scores: [],
  palifico: false,
  seat: 0,
  cups: [],
  moves: [],
  at: 0,
});

/** @param {{editions: GameInfo[], line: Line, first?: Shown, refusal?: unknown}} props */
function Study({ editions, line, first, refusal }) {
  const [shown, setShown] = useState(first);
  const [editing, setEditing] = useState(!first);

  /** @param {Line} line */
  async function show(line) {
    const page = address.value;
    const loaded = await load(line);
    if (address.value !== page) return;
    setShown(loaded);
    setEditing(false);
    showAddress(addressOf(line));
  }

  return shown && !editing
    ? html`<${StudyTable} ...${shown} show=${show} onEdit=${() => setEditing(true)} />`
    : html`<${Setup}
        editions=${editions}
        first=${shown?.line ?? line}
        refusal=${shown ? null : refusal}
        onDone=${show}
      />`;
}

/** @param {{url: URL}} props */
export default function StudyPage({ url }) {
  const { value, error } = useLoaded(async () => {
    const [games] = await Promise.all([allGames(), bluffhouse.loadSheet("web/css/study.css")]);
    const editions = games.filter(({ study }) => study);
    const line = lineAt(url.searchParams);
    const named = editions.find(({ game }) => game === url.searchParams.get("game"));
    if (!line) return { editions, line: blank(named ?? chosenEdition(editions)) };
    const { players, study } = await gameInfo(line.game);
    // The form can mend a position that is impossible, if it can draw it.
    const mendable = study && players.includes(line.scores.length);
    return load(line).then(
      (first) => ({ editions, line, first }),
      (refusal) => (mendable ? { editions, line, refusal } : Promise.reject(refusal)),
    );
  }, []);
  return value ? html`<${Study} ...${value} />` : html`<${Waiting} error=${error} />`;
}
