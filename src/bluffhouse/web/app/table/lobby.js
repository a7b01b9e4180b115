import { Dialog, html, t, useState } from "../../kit/index.js";
import { allGames } from "../api.js";
import { Button, Fold, Problem } from "../controls.js";
import { coverOf } from "../games.js";
import { useLoaded } from "../hooks.js";
import { OptionList, flagInWords } from "../option-list.js";
import { Page } from "../page.js";
import { RulesDialog } from "../rules.js";
import { clockInWords } from "./clock.js";
import { Invite } from "./invite.js";
import { AskForSeat, TakeSeat } from "./join.js";
import { Seats } from "./seats.js";
import { SeatStrips, Strip, isOnlooker } from "./strips.js";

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
function Door({ scene: { table } }) {
  const full = !table.seats.includes(null);
  return html`<section class="panel stack">
    <h2>${t(full ? "web.lobby.full" : "web.lobby.join")}</h2>
    ${
      full
        ? html`<${AskForSeat} table=${table} />`
        : html`<${TakeSeat} table=${table} />
            <${Fold} title=${t("web.lobby.lost")}><${AskForSeat} table=${table} /><//>`
    }
  </section>`;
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
          ? html`<${Door} ...${props} />`
          : html`<section class="panel stack">
              <h2>${t("web.invite")}</h2>
              <${Invite} key=${scene.live} table=${table} />
            </section>`
      }
      <section class="panel stack">
        <h2>${t("web.players")}</h2>
        <${Seats} ...${props} />
        ${
          scene.seated.length > 0 &&
          empty > 0 &&
          html`<${Button} icon="phone" onClick=${() => setOpen("guest")}>${t("web.guest")}<//>`
        }
      </section>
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
            : host && html`<p class="muted">${t("web.lobby.waiting", { name: host.name })}</p>`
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
