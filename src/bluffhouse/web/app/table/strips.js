/** The notices about seats, and about what holds a game up. */
import { Dialog, html, prose, t, useState } from "../../kit/index.js";
import { Button } from "../controls.js";
import { dropToken } from "../tokens.js";
import { AskForSeat, NewGame } from "./join.js";
import { Request } from "./request.js";
import { Strip } from "./strip.js";

/** @import { Sight } from "./connection.js" */
/** @import { TableProps } from "./session.js" */

/** How things stand with one token that is not simply playing. @param {TableProps & {sight: Sight}} props */
function OwnStrip({ session, scene: { table }, sight }) {
  const { you } = sight.table;
  if (!you) return null;
  const { name, seat, seen_by: other } = you;
  if (you.reclaim !== null) {
    const words = [t(seat === null ? "web.reclaim" : "server.notice.stand-in", { name })];
    if (other) words.push(t("web.reclaim.seen", { other }));
    return html`<${Strip} icon="people" text=${prose(words)}>
      <${Button} look="primary" onClick=${() => session.act("POST", "/reclaim", undefined, sight)}
        >${t("web.reclaim.do")}<//
      >
    <//>`;
  }
  if (seat !== null && table.seats[seat]?.next_round) {
    const out = sight.position.out.includes(seat);
    return html`<${Strip} icon="clock" text=${t(out ? "web.next-game" : "server.next-round")} />`;
  }
  if (!you.asking) return null;
  async function withdraw() {
    if (await session.act("DELETE", `/requests/${you?.id}`, undefined, sight))
      dropToken(table.id, sight.connection.token ?? "");
  }
  const attended = table.seats.some((player) => player?.person && player.online);
  return html`<${Strip} icon="clock" text=${t(attended ? "web.ask.waiting" : "web.ask.nobody")}>
    ${attended ? html`<${Button} onClick=${withdraw}>${t("web.cancel")}<//>` : html`<${NewGame} table=${table} />`}
  <//>`;
}

/** Who wants a seat, and who may have theirs back. @param {TableProps} props */
export function SeatStrips({ session, scene }) {
  // One at a time, so that a crowd cannot push the board off the screen. The menu lists them all.
  const request = scene.hosting && scene.table.requests.at(-1);
  return [
    scene.sights.map(
      (sight) =>
        html`<${OwnStrip}
          key=${sight.connection}
          session=${session}
          scene=${scene}
          sight=${sight}
        />`,
    ),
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
