import { Icon, html, t, useState } from "../kit/index.js";
import { settings } from "../kit/settings.js";
import { allGames, ask, complain } from "./api.js";
import { followCode } from "./code.js";
import { Button, Form, TextField } from "./controls.js";
import { coverOf, loadClient } from "./games.js";
import { useLoaded } from "./hooks.js";
import { Page, Waiting } from "./page.js";
import { navigate } from "./router.js";
import { held, keepToken } from "./tokens.js";

/** @import { GameInfo, Summary } from "./server.js" */

const MOST_SUMMARIES = 50;
/** How many open tables come before the games. */
const LATEST = 2;

/** @param {{info: GameInfo}} props */
function GameBox({ info: { game, players } }) {
  const [busy, setBusy] = useState(false);

  /** @param {"quick" | "guided"} kind */
  async function start(kind) {
    if (busy) return;
    setBusy(true);
    try {
      const name = settings.name.value || t("web.default-name");
      const size = (await loadClient(game))[kind];
      const body = { game, name, ...size, guided: kind === "guided", start: true };
      const { table, token } = await ask("POST", "/tables", { body });
      keepToken(table, token);
      navigate(`/t/${table}`);
    } catch (error) {
      complain(error);
      setBusy(false);
    }
  }

  return html`<section class="panel game-box" aria-labelledby="title-${game}" aria-busy=${busy}>
    <img src=${coverOf(game)} alt="" width="320" height="180" />
    <div class="game-box-title">
      <h2 id="title-${game}">${t(`${game}.title`)}</h2>
      <span class="tag">${t("web.player-range", { low: players[0], high: players.at(-1) })}</span>
    </div>
    <p class="muted">${t(`${game}.blurb`)}</p>
    <div class="game-box-actions">
      <${Button} look="primary large" icon="play" onClick=${() => start("quick")}
        >${t("web.home.play")}<//
      >
      <${Button} look="large" icon="people" href="/new?game=${game}">${t("web.home.friends")}<//>
      <${Button} look="quiet" icon="bulb" onClick=${() => start("guided")}
        >${t("web.home.learn")}<//
      >
      <${Button} look="quiet" icon="book" href="/rules/${game}">${t("web.rules")}<//>
    </div>
  </section>`;
}

function JoinByCode() {
  const [code, setCode] = useState("");
  return html`<${Form}
    class="code-form join-by-code"
    submit=${t("web.join")}
    look=""
    onSubmit=${() => followCode(code)}
  >
    <${TextField}
      label=${t("web.code.ask")}
      value=${code}
      onChange=${setCode}
      autocapitalize="characters"
    />
  <//>`;
}

/** @param {{summary: Summary}} props */
function TableLink({ summary: { table, game, status, names, winner, your_turn } }) {
  const state =
    status === "finished" && winner !== null
      ? t("web.won", { name: names[winner] })
      : t(your_turn ? "web.your-move" : `web.status.${status}`);
  return html`<li>
    <a class="table-link" href="/t/${table}">
      <img src=${coverOf(game)} alt="" />
      <span class="table-link-words">
        <strong class="name">${t(`${game}.title`)}</strong>
        <span class="name small muted"
          >${names.filter(Boolean).join(t("core.list-separator"))}</span
        >
      </span>
      <span class="tag name ${your_turn ? "bright" : ""}">${state}</span>
      <${Icon} name="next" />
    </a>
  </li>`;
}

/** @param {{title: string, tables: Summary[]}} props */
const TableList = ({ title, tables }) =>
  tables.length > 0 &&
  html`<section class="panel table-list">
    <h2>${title}</h2>
    <ul>
      ${tables.map((summary) => html`<${TableLink} key=${summary.table} summary=${summary} />`)}
    </ul>
  </section>`;

/** @returns {Promise<Summary[]>} */
async function myTables() {
  const latest = held.value.slice(-MOST_SUMMARIES).reverse();
  if (!latest.length) return [];
  const tables = latest.map(({ table, tokens }) => ({ table, token: tokens[0] }));
  return (await ask("POST", "/summaries", { body: { tables } })).tables;
}

export default function Home() {
  // Drawn together, so that a late list cannot move a button from under a finger.
  const { value, error } = useLoaded(
    () => Promise.all([allGames(), myTables().catch(() => [])]),
    [],
  );
  if (!value) return html`<${Waiting} error=${error} />`;
  const [games, tables] = value;
  const open = tables.filter(({ status }) => status !== "finished");
  return html`<${Page} look="home">
    <div class="welcome">
      <h1>${t("web.home.title")}</h1>
      <p class="muted">${t("web.home.lead")}</p>
    </div>
    <${JoinByCode} />
    <${TableList} title=${t("web.home.open")} tables=${open.slice(0, LATEST)} />
    ${games.map((info) => html`<${GameBox} key=${info.game} info=${info} />`)}
    <${TableList} title=${t("web.home.older")} tables=${open.slice(LATEST)} />
    <${TableList}
      title=${t("web.home.finished")}
      tables=${tables.filter(({ status }) => status === "finished")}
    />
    <div class="panel home-record">
      <p class="muted">${t("web.home.record")}</p>
      <${Button} icon="upload" href="/replay">${t("web.replay.open")}<//>
    </div>
  <//>`;
}
