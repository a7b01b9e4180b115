/** Ways to get a seat. */
import { html, t, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { ask } from "../api.js";
import { Choices, Form, TextField } from "../controls.js";
import { keepToken } from "../tokens.js";

/** @import { Table } from "../server.js" */

/** @type {(table: Table, route: string, body: {name: string, seat?: number}) => Promise<void>} */
async function enter(table, route, body) {
  const { token } = await ask("POST", `/tables/${table.id}/${route}`, { body });
  keepToken(table.id, token);
}

/**
 * Take an empty seat. With `guest`, it is one more on this device, for somebody else.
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
    <${TextField}
      label=${t(guest ? "web.guest.name" : "web.name")}
      value=${name}
      onChange=${setName}
      autocomplete=${guest ? "off" : "nickname"}
    />
  <//>`;
}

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
  return html`<${Form} submit=${t("web.ask.send")} onSubmit=${request}>
    <${Choices}
      label=${t("web.ask.who")}
      help=${t("web.ask.help")}
      value=${seat}
      onChange=${setSeat}
      choices=${[[null, t("web.ask.new")], ...people]}
    />
    ${seat === null && html`<${TextField} label=${t("web.name")} value=${name} onChange=${setName} autocomplete="nickname" />`}
  <//>`;
}
