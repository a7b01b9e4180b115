/** Ways to get a seat. */
import { html, t, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { ask } from "../api.js";
import { Button, Choices, Fold, Form, TextField } from "../controls.js";
import { FieldProblem } from "../faults.js";
import { useLoaded } from "../hooks.js";
import { Page, Waiting } from "../page.js";
import { keepToken } from "../tokens.js";

/** @import { Table } from "../server.js" */

/** @type {(table: Table, route: string, body: {name: string, seat?: number}) => Promise<void>} */
async function enter(table, route, body) {
  const { token } = await ask("POST", `/tables/${table.id}/${route}`, { body });
  keepToken(table.id, token);
}

/** @param {{guest?: boolean, value: string, onChange: (name: string) => void}} props */
export const NameField = ({ guest, value, onChange }) =>
  html`<${TextField}
      label=${t(guest ? "web.guest.name" : "web.name")}
      place="name"
      value=${value}
      onChange=${onChange}
      autocomplete=${guest ? "off" : "nickname"}
    />
    <${FieldProblem} places=${["name"]} />`;

/**
 * Take an empty seat, or a bot's. With `guest`, it is one more on this device, for somebody else.
 * @param {{table: Table, guest?: boolean, onDone?: () => void}} props
 */
export function TakeSeat({ table, guest, onDone }) {
  const [name, setName] = useState(guest ? "" : settings.name.value);
  async function join() {
    await enter(table, "seats", { name });
    if (!guest) settings.name.set(name);
    onDone?.();
  }
  return html`<${Form} submit=${t(guest ? "web.add" : "web.join")} onSubmit=${join}>
    ${guest && html`<p class="help">${t("web.guest.help")}</p>`}
    <${NameField} guest=${guest} value=${name} onChange=${setName} />
  <//>`;
}

/** @param {{table: Table}} props */
export const NewGame = ({ table }) =>
  html`<${Button} look="primary" href="/new?game=${table.game}">${t("web.new")}<//>`;

/**
 * Ask the host for a seat: any, as a latecomer, or one's own, having lost its token.
 * @param {{table: Table, onDone?: () => void}} props
 */
export function AskForSeat({ table, onDone }) {
  const [name, setName] = useState(settings.name.value);
  const [seat, setSeat] = useState(/** @type {number | null} */ (null));
  /** @type {[number | null, string][]} */
  const people = table.seats.flatMap((player, seat) =>
    player?.person ? [[seat, t("web.ask.i-am", { name: player.name })]] : [],
  );
  async function request() {
    const own = seat !== null && table.seats[seat];
    await enter(table, "requests", own ? { name: own.name, seat } : { name });
    onDone?.();
  }
  if (table.locked) return html`<p>${t("server.locked")}</p>`;
  // Only another player can vouch for somebody, since anybody could claim to be the host.
  const vouchable = people.some(([other]) => other !== seat);
  return html`<div class="stack">
    ${
      people.length > 0 &&
      html`<${Choices}
        label=${t("web.ask.who")}
        help=${t("web.ask.help")}
        value=${seat}
        onChange=${setSeat}
        choices=${[[null, t("web.ask.new")], ...people]}
      />`
    }
    ${
      vouchable
        ? html`<${Form} submit=${t("web.ask.send")} onSubmit=${request}>
            ${seat === null && html`<${NameField} value=${name} onChange=${setName} />`}
          <//>`
        : html`<p role="status">${t(people.length ? "web.ask.alone" : "web.ask.deserted")}</p>
            <${NewGame} table=${table} />`
    }
  </div>`;
}

/** The way in for somebody who has no seat. A bot makes room for them. @param {{table: Table}} props */
export function Door({ table }) {
  const open = !table.locked && table.status === "lobby" && table.seats.some((one) => !one?.person);
  const closed = table.locked
    ? "web.lobby.locked"
    : table.status === "lobby"
      ? "web.lobby.full"
      : "web.ask";
  return html`<section class="panel stack">
    <h2>${t(open ? "web.lobby.join" : closed)}</h2>
    ${
      open
        ? html`<${TakeSeat} table=${table} />
            <${Fold} title=${t("web.lobby.lost")}><${AskForSeat} table=${table} /><//>`
        : html`<${AskForSeat} table=${table} />`
    }
  </section>`;
}

/** When spectators hold every socket, a friend can still get a seat. @param {{id: string}} props */
export function CrowdedTable({ id }) {
  const { value, error } = useLoaded(() => ask("GET", `/tables/${id}`), []);
  if (!value) return html`<${Waiting} error=${error} />`;
  const title = t(`${value.table.game}.title`);
  return html`<${Page} title=${title} look="narrow">
    <h1>${title}</h1>
    <p>${t("web.crowded")}</p>
    <${Door} table=${value.table} />
  <//>`;
}
