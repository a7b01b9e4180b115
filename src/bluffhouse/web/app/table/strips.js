/** The slim notices above a board or a lobby, each with the button that deals with it. */
import {
  Dialog,
  Icon,
  announce,
  classes,
  html,
  prose,
  t,
  useEffect,
  useState,
} from "../../kit/index.js";
import { Button, IconButton } from "../controls.js";
import { dropToken } from "../tokens.js";
import { AskForSeat } from "./join.js";

/** @import { SeatRequest } from "../server.js" */
/** @import { TableProps } from "./session.js" */

/**
 * @param {{icon: import("../controls.js").IconName, text: string, look?: string,
 *   children?: import("preact").ComponentChildren}} props
 */
export function Strip({ icon, text, look, children }) {
  useEffect(() => announce(text), [text]);
  return html`<div class=${classes("strip", look)}>
    <${Icon} name=${icon} />
    <p>${text}</p>
    ${children}
  </div>`;
}

/** @param {TableProps & {request: SeatRequest}} props */
function Request({ session, scene: { table }, request: { id, name, seat } }) {
  const [choosing, setChoosing] = useState(false);
  const free = [...table.seats.keys()].filter(
    (place) => (table.seats[place]?.takeable ?? true) && (seat === null || seat === place),
  );
  /** @param {number} seat */
  const give = (seat) => session.act("POST", `/requests/${id}`, { seat });
  /** @param {number} seat */
  const label = (seat) =>
    table.seats[seat] ? t("web.seat.of", { name: table.seats[seat].name }) : t("web.seat.empty");
  const asks = t(seat === null ? "web.request.any" : "web.request.own", { name });

  return html`<${Strip}
    icon="people"
    text=${free.length ? asks : prose([asks, t("web.request.wait")])}
  >
    ${
      free.length > 0 &&
      html`<${Button}
        look="primary"
        onClick=${() => (seat === null ? setChoosing(true) : give(seat))}
        >${t("web.request.give")}<//
      >`
    }
    <${IconButton}
      icon="close"
      label=${t("web.request.decline", { name })}
      onClick=${() => session.act("DELETE", `/requests/${id}`)}
    />
    ${
      choosing &&
      html`<${Dialog} title=${t("web.request.which", { name })} onClose=${() => setChoosing(false)}>
        <div class="stack">
          ${free.map((seat) => html`<${Button} onClick=${() => give(seat)}>${label(seat)}<//>`)}
        </div>
      <//>`
    }
  <//>`;
}

/** Who wants a seat, and who may have theirs back. @param {TableProps} props */
export function SeatStrips({ session, scene }) {
  const { table } = scene;
  const own = scene.sights.map((sight) => {
    const { you } = sight.table;
    const key = sight.connection.token ?? "";
    if (you && you.reclaim !== null) {
      return html`<${Strip} key=${key} icon="people" text=${t("web.reclaim", { name: you.name })}>
        <${Button} look="primary" onClick=${() => session.act("POST", "/reclaim", undefined, sight)}
          >${t("web.reclaim.do")}<//
        >
      <//>`;
    }
    if (!you?.asking) return null;
    async function withdraw() {
      if (await session.act("DELETE", `/requests/${you?.id}`, undefined, sight))
        dropToken(table.id, key);
    }
    return html`<${Strip} key=${key} icon="clock" text=${t("web.ask.waiting")}>
      <${Button} onClick=${withdraw}>${t("web.cancel")}<//>
    <//>`;
  });
  // One at a time, so that a crowd of askers cannot push the board off the screen.
  const request = scene.hosting && table.requests.at(-1);
  return [
    own,
    request &&
      html`<${Request} key=${request.id} session=${session} scene=${scene} request=${request} />`,
  ];
}

/** @param {TableProps["scene"]} scene */
export const isOnlooker = ({ sights }) =>
  sights.every(
    ({ table: { you } }) => !you || (you.seat === null && !you.asking && you.reclaim === null),
  );

/** What holds a game up, and the way on. @param {TableProps} props */
export function PlayStrips({ session, scene }) {
  const { table, hosting, seated } = scene;
  const { waiting, skippable } = scene.sights[0].position;
  const [asking, setAsking] = useState(false);
  const absent = waiting.find((seat) => table.seats[seat]?.takeable && !table.seats[seat].bot);
  return html`
    ${
      table.paused &&
      hosting &&
      html`<${Strip} icon="pause" text=${t("web.paused.help")}>
        <${Button} look="primary" onClick=${() => session.act("POST", "/resume")}
          >${t("web.resume")}<//
        >
      <//>`
    }
    ${
      hosting &&
      absent !== undefined &&
      html`<${Strip} icon="away" text=${t("web.absent", { name: table.seats[absent]?.name })}>
        <${Button} onClick=${() => session.act("PUT", `/seats/${absent}/bot`, {})}
          >${t("web.seat.to-bot")}<//
        >
      <//>`
    }
    ${
      skippable &&
      seated.length > 0 &&
      html`<${Strip} icon="bot" text=${t("web.skip.help")}>
        <${Button}
          look="primary"
          onClick=${() => session.act("POST", "/skip", undefined, seated[0])}
          >${t("web.skip")}<//
        >
      <//>`
    }
    ${
      isOnlooker(scene) &&
      html`<${Strip} icon="eye" text=${t("web.watching")}>
        <${Button} onClick=${() => setAsking(true)}>${t("web.ask")}<//>
      <//>`
    }
    ${
      asking &&
      html`<${Dialog} title=${t("web.ask")} onClose=${() => setAsking(false)}>
        <${AskForSeat} table=${table} onDone=${() => setAsking(false)} />
      <//>`
    }
  `;
}
