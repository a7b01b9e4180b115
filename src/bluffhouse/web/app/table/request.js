/** The host's answer to somebody who asks for a seat. */
import { Dialog, html, prose, t, useState } from "../../kit/index.js";
import { Button, Fold, IconButton } from "../controls.js";
import { Strip } from "./strip.js";

/** @import { SeatRequest, Table } from "../server.js" */
/** @import { TableProps } from "./session.js" */

/** The seats that could be given in answer. @type {(table: Table, request: SeatRequest) => number[]} */
export const freeSeats = ({ seats }, { seat }) =>
  [...seats.keys()].filter(
    (place) => (seats[place]?.takeable ?? true) && place === (seat ?? place),
  );

/** @param {TableProps & {request: SeatRequest}} props */
export function Request({ session, scene, request: { id, name, seat } }) {
  const { table } = scene;
  const out = scene.sights[0].position.out;
  const [choosing, setChoosing] = useState(false);
  const free = freeSeats(table, { id, name, seat }).sort(
    (a, b) => Number(out.includes(a)) - Number(out.includes(b)),
  );
  /** @param {number} place */
  const give = (place) => session.act("POST", `/requests/${id}`, { seat: place });
  function answer() {
    if (seat !== null) give(seat);
    else setChoosing(true);
  }
  /** @param {number} place */
  function label(place) {
    const key = out.includes(place) ? "web.seat.out" : "web.seat.of";
    return table.seats[place] ? t(key, { name: table.seats[place].name }) : t("web.seat.empty");
  }
  const asks = t(seat === null ? "web.request.any" : "web.request.own", { name });

  return html`<${Strip}
    icon="people"
    text=${free.length ? asks : prose([asks, t("web.request.wait")])}
  >
    ${free.length > 0 && html`<${Button} look="primary" onClick=${answer}>${t("web.request.give")}<//>`}
    <${IconButton}
      icon="close"
      label=${t("web.request.decline", { name })}
      onClick=${() => session.act("DELETE", `/requests/${id}`)}
    />
    ${
      choosing &&
      html`<${Dialog} title=${t("web.request.which", { name })} onClose=${() => setChoosing(false)}>
        <div class="stack">
          ${table.status === "playing" && html`<p class="help">${t("web.request.when", { name })}</p>`}
          ${free.map((place) => html`<${Button} onClick=${() => give(place)}>${label(place)}<//>`)}
        </div>
      <//>`
    }
  <//>`;
}

/** Every request, since a short screen may show none. @param {TableProps} props */
export function Requests(props) {
  const { requests } = props.scene.table;
  return (
    props.scene.may("give_seat") &&
    requests.length > Number(props.scene.table.status === "lobby") &&
    html`<${Fold} title=${t("web.request.all", { count: requests.length })}>
      ${requests.map((request) => html`<${Request} key=${request.id} ...${props} request=${request} />`)}
    <//>`
  );
}
