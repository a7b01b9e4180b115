import { Icon, html, listOf, t, useState, useStore } from "../kit/index.js";
import { DeviceLink } from "../local/device-link.js";
import { allGames, ask } from "./api.js";
import { memberships } from "./club/membership.js";
import { followCode } from "./code.js";
import { Form, TextField } from "./controls.js";
import { familiesOf } from "./editions.js";
import { GameBox } from "./game-box.js";
import { coverOf } from "./games.js";
import { HomeLink } from "./home-link.js";
import { useLoaded } from "./hooks.js";
import { Page, Waiting } from "./page.js";
import { DailyLink, StudyLink } from "./practice/links.js";
import { QuitButton } from "./sharing/quit.js";
import { sharing } from "./sharing/state.js";
import { WaysIn } from "./sharing/ways-in.js";
import { held } from "./tokens.js";
import { hasServer } from "./transport.js";

/** @import { Summary } from "./server.js" */

const MOST_SUMMARIES = 50;
const MOST_TOKENS = 20;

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
    winner !== null
      ? t("web.won", { name: winner })
      : t(your_turn ? "web.your-move" : `web.status.${status}`);
  return html`<a class="table-link" href="/t/${table}">
    <img src=${coverOf(game)} alt="" />
    <span class="table-link-words">
      <strong class="name">${t(`${game}.title`)}</strong>
      <span class="name small muted">${listOf(names.flatMap((name) => name ?? []))}</span>
    </span>
    <span class="tag name ${your_turn ? "bright" : ""}">${state}</span>
    <${Icon} name="next" />
  </a>`;
}

/** @param {{title: string, tables: Summary[]}} props */
const TableList = ({ title, tables }) =>
  tables.length > 0 &&
  html`<section class="panel table-list">
    <h2>${title}</h2>
    <ul>
      ${tables.map((summary) => html`<li key=${summary.table}><${TableLink} summary=${summary} /></li>`)}
    </ul>
  </section>`;

const ThisComputer = () =>
  useStore(sharing) &&
  html`<section class="panel stack this-computer">
    <h2>${t("web.sharing")}</h2>
    <${WaysIn} />
    <${QuitButton} />
  </section>`;

/** @returns {Promise<Summary[]>} */
async function myTables() {
  const latest = held.value.slice(-MOST_SUMMARIES).reverse();
  if (!latest.length) return [];
  const tables = latest.map(({ table, tokens }) => ({ table, tokens: tokens.slice(-MOST_TOKENS) }));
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
  const [lastTable, ...open] = tables.filter(({ status }) => status !== "finished");
  const clubs = Object.entries(memberships.value).filter(
    ([, { key, token }]) => hasServer && (key ?? token),
  );
  const clubLinks = clubs.map(
    ([id, { name = "" }]) =>
      html`<${HomeLink} href="/c/${id}" icon="people" name=${name} line=${t("club.yours")} />`,
  );
  // One way back takes the greeting's place. More would push the games off the first screen.
  const latest = lastTable ? html`<${TableLink} summary=${lastTable} />` : clubLinks.pop();
  return html`<${Page} look="home">
    <div class="home-head">
      <div class=${latest ? "sr-only" : "welcome"}>
        <h1>${t("web.home.title")}</h1>
        <p class="muted">${t("web.home.lead")}</p>
      </div>
      ${latest && html`<nav class="home-links" aria-label=${t("web.home.latest")}>${latest}</nav>`}
      ${hasServer && html`<${JoinByCode} />`}
    </div>
    ${familiesOf(games).map((editions) => html`<${GameBox} editions=${editions} />`)}
    ${clubLinks.length > 0 && html`<nav class="home-links" aria-label=${t("club.yours")}>${clubLinks}</nav>`}
    <${TableList} title=${t("web.home.open")} tables=${open} />
    <div class="home-links">
      <${DailyLink} games=${games} />
      <${HomeLink}
        href="/practice"
        icon="chart"
        name=${t("practice.title")}
        line=${t("practice.home")}
      />
      <${StudyLink} />
    </div>
    <${TableList}
      title=${t("web.home.finished")}
      tables=${tables.filter(({ status }) => status === "finished")}
    />
    <nav class="home-links">
      ${hasServer ? html`<${HomeLink} href="/club" icon="people" name=${t("club.new")} line=${t("club.new.line")} />` : html`<${DeviceLink} />`}
      <${HomeLink}
        href="/replay"
        icon="upload"
        name=${t("web.replay.open")}
        line=${t("web.home.record")}
      />
    </nav>
    <${ThisComputer} />
  <//>`;
}
