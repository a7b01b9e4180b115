/** Table talk: the log, the quick phrases and a line of chat. */
import { html, remembered, t, useMemo, useState, useStore } from "../../kit/index.js";
import { Fold, Form, Switch, TextField } from "../controls.js";
import { isTalk } from "./events.js";
import { Log } from "./log.js";
import { PHRASES, PhraseButtons } from "./phrases.js";
import { namesIn, seatOf } from "./session.js";

/** @import { GameEvent } from "../../game.js" */
/** @import { Sight } from "./connection.js" */
/** @import { Scene, TableProps } from "./session.js" */

const MUTES_KEPT = 100;
/** The people whom this browser has muted, each as `table:person`. */
const muted = remembered("muted", /** @type {string[]} */ ([]));

/**
 * These events without what muted people said.
 * @param {string} table
 * @param {GameEvent[]} events
 */
export function useUnmuted(table, events) {
  const people = useStore(muted);
  return useMemo(
    () => events.filter((one) => !isTalk(one) || !people.includes(`${table}:${one.args.person}`)),
    [events, people],
  );
}

/** The people who sit at other devices. @param {Scene} scene */
export const othersAt = ({ table, seated }) =>
  table.seats.flatMap((player, seat) =>
    player?.person && !seated.some((sight) => seatOf(sight) === seat) ? [player] : [],
  );

/** @param {TableProps} props */
function Quiet({ session, scene }) {
  const { table, hosting } = scene;
  const people = useStore(muted);
  /** @type {(key: string, on: boolean) => void} */
  const mute = (key, on) =>
    muted.set(on ? [...people, key].slice(-MUTES_KEPT) : people.filter((other) => other !== key));
  return html`<${Fold} title=${t(hosting ? "web.talk.quiet.host" : "web.talk.quiet")}>
    ${othersAt(scene).map(
      ({ id, name }) =>
        html`<${Switch}
          key=${id}
          label=${t("web.talk.mute", { name })}
          value=${people.includes(`${table.id}:${id}`)}
          onChange=${(/** @type {boolean} */ on) => mute(`${table.id}:${id}`, on)}
        />`,
    )}
    ${
      hosting &&
      html`<${Switch}
        label=${t("web.talk.allow")}
        value=${table.chat}
        onChange=${(/** @type {boolean} */ chat) => session.act("PATCH", "", { chat })}
      />`
    }
  <//>`;
}

/** @param {{session: TableProps["session"], sight: Sight}} props */
function ChatLine({ session, sight }) {
  const [text, setText] = useState("");
  async function send() {
    if (!text.trim()) return;
    await session.ask("POST", "/say", { text }, sight);
    // On a slow link they may already have begun their next line.
    setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
  }
  return html`<${Form} class="code-form bare" look="" submit=${t("web.talk.send")} onSubmit=${send}>
    <${TextField}
      label=${t("web.talk.line")}
      placeholder=${t("web.talk.line")}
      enterkeyhint="send"
      value=${text}
      onChange=${setText}
    />
  <//>`;
}

/**
 * @param {TableProps & {sight: Sight, events: GameEvent[], brief?: boolean,
 *   onPhrase?: () => void}} props `sight` is who speaks; `brief` keeps the log to a few lines
 */
export function Talk({ session, scene, sight, events, brief, onPhrase }) {
  const { table } = scene;
  const heard = useUnmuted(table.id, events);
  /** @param {string} phrase */
  function say(phrase) {
    session.act("POST", "/say", { phrase }, sight);
    onPhrase?.();
  }
  return html`<div class=${brief ? "talk brief" : "talk"}>
    ${
      (!brief || heard.length > 0) &&
      html`<${Log}
        label=${t(brief ? "web.talk.title" : "web.log")}
        events=${heard}
        names=${namesIn(sight)}
      />`
    }
    ${
      !table.chat
        ? html`<p class="help">${t("server.chat-off")}</p>`
        : seatOf(sight) !== null &&
          html`<${PhraseButtons} look="grid" phrases=${PHRASES[table.status]} onSay=${say} />
            <${ChatLine} session=${session} sight=${sight} />`
    }
    ${(othersAt(scene).length > 0 || !table.chat) && html`<${Quiet} session=${session} scene=${scene} />`}
  </div>`;
}
