import { Dialog, html, t, useState } from "../../kit/index.js";
import { allGames } from "../api.js";
import { Button, Problem } from "../controls.js";
import { coverOf } from "../games.js";
import { useLoaded } from "../hooks.js";
import { OptionList, flagInWords } from "../option-list.js";
import { Page } from "../page.js";
import { RulesDialog } from "../rules.js";
import { clockInWords } from "./clock.js";
import { isTalk } from "./events.js";
import { TableInvite } from "./invite.js";
import { Door, TakeSeat } from "./join.js";
import { LockSwitch } from "./menu.js";
import { Requests } from "./request.js";
import { Seats } from "./seats.js";
import { Strip } from "./strip.js";
import { SeatStrips, isOnlooker } from "./strips.js";
import { Talk, othersAt } from "./talk.js";

/** @import { TableProps } from "./session.js" */

/** The form is fetched only if the host wants it. @param {TableProps & {onClose: () => void}} props */
function Change({ session, scene, onClose }) {
  const { value, error } = useLoaded(
    () => Promise.all([import("../setup/change-table.js"), allGames()]),
    [],
  );
  if (!value) return html`<${Problem} error=${error} />`;
  const [form, games] = value;
  /** @param {object} body */
  const save = (body) => session.ask("PATCH", "", body);
  return html`<${form.default}
    games=${games}
    table=${scene.table}
    save=${save}
    onClose=${onClose}
  />`;
}

/** @param {TableProps} props */
export function Lobby(props) {
  const { session, scene } = props;
  const { table, hosting } = scene;
  const { game, players, options } = table;
  const [open, setOpen] = useState(/** @type {"rules" | "change" | "guest" | null} */ (null));
  const close = () => setOpen(null);
  const empty = table.seats.filter((seat) => !seat).length;
  const host = table.host === null ? null : table.seats[table.host];
  const talk = scene.sights[0].events.filter(isTalk);
  /** @type {[string, string][]} */
  const extras = [
    [t("web.clock"), clockInWords(table.clock)],
    [t("web.coach"), flagInWords(table.coach)],
  ];

  return html`<${Page} title=${t(`${game}.title`)}>
    <div class="lobby-head">
      <img src=${coverOf(game)} alt="" />
      <h1>${t(`${game}.title`)}</h1>
      <${Button} icon="book" onClick=${() => setOpen("rules")}>${t("web.rules")}<//>
    </div>
    ${!scene.live && html`<${Strip} icon="away" look="alarm" text=${t("web.reconnecting")} />`}
    <${SeatStrips} ...${props} />
    <div class="columns lobby sticky-foot">
      ${
        isOnlooker(scene)
          ? html`<${Door} table=${table} />`
          : html`<section class="panel stack">
              <h2>${t("web.invite")}</h2>
              <${TableInvite} table=${table} />
            </section>`
      }
      <div class="stack">
        <section class="panel stack">
          <h2>${t("web.players")}</h2>
          <${Seats} ...${props} />
          ${
            scene.seated.length > 0 &&
            !table.locked &&
            table.seats.some((seat) => !seat?.person) &&
            html`<${Button} icon="phone" onClick=${() => setOpen("guest")}>${t("web.guest")}<//>`
          }
          ${hosting && html`<${Requests} ...${props} /><${LockSwitch} ...${props} />`}
        </section>
        ${
          scene.seated.length > 0 &&
          (othersAt(scene).length > 0 || talk.length > 0) &&
          html`<section class="panel stack">
            <h2>${t("web.talk.title")}</h2>
            <${Talk} ...${props} brief sight=${scene.sights[0]} events=${talk} />
          </section>`
        }
      </div>
      <section class="panel stack">
        <h2>${t("web.rules.options")}</h2>
        <${OptionList} game=${game} players=${players} options=${options} extras=${extras} />
        ${hosting && html`<${Button} icon="sliders" onClick=${() => setOpen("change")}>${t("web.change")}<//>`}
      </section>
      <div class="form-foot">
        ${
          hosting
            ? html`<${Button}
                look="primary large"
                icon="play"
                onClick=${() => session.act("POST", "/start")}
              >
                ${empty ? t("web.start.with-bots", { count: empty }) : t("web.start")}
              <//>`
            : host &&
              html`<p class="muted">
                ${t(host.online ? "web.lobby.waiting" : "web.host.away", { name: host.name })}
              </p>`
        }
      </div>
    </div>
    ${open === "rules" && html`<${RulesDialog} game=${game} players=${players} options=${options} onClose=${close} />`}
    ${open === "change" && html`<${Change} ...${props} onClose=${close} />`}
    ${
      open === "guest" &&
      html`<${Dialog} title=${t("web.guest")} onClose=${close}
        ><${TakeSeat} guest table=${table} onDone=${close}
      /><//>`
    }
  <//>`;
}
