/** A club's page: who is here, the tables, the standings, and the organiser's tools. */
import { html, t, useEffect, useLayoutEffect, useRef } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { ask, complain } from "../api.js";
import { Button, Fold, Problem } from "../controls.js";
import { useLoaded } from "../hooks.js";
import { Page, Waiting } from "../page.js";
import { navigate } from "../router.js";
import { Invite, PrivateLink } from "../table/invite.js";
import { useWakeLock } from "../table/signals.js";
import { DealForm } from "./deal.js";
import { keepMembership, useOwnClub } from "./membership.js";
import { Claims, NewSeason } from "./organiser.js";
import { People, Tables } from "./people.js";
import { Standings } from "./standings.js";
import { You } from "./you.js";

/** @import { ClubView } from "../server.js" */

/**
 * @typedef {object} ClubProps
 * @property {ClubView} club
 * @property {boolean} organising
 * @property {(method: string, path: string, body?: object) => Promise<any>} call throws a refusal
 * @property {(method: string, path: string, body?: object) => Promise<any>} act shows a refusal,
 *   and does nothing while another is under way
 */

/** Take the organiser's key from their private link, and out of the address bar. @type {(id: string, url: URL) => void} */
function takeKey(id, url) {
  const key = new URLSearchParams(url.hash.slice(1)).get("token");
  if (!key) return;
  navigate(url.pathname, { replace: true });
  ask("GET", `/clubs/${id}/organiser`, { token: key }).then(
    () => keepMembership(id, { key }),
    complain,
  );
}

/** @param {{id: string, url: URL}} props */
export default function ClubPage({ id, url }) {
  const { club, error, you, membership, refresh } = useOwnClub(id);
  const { value: styled } = useLoaded(() => bluffhouse.loadSheet("web/css/club.css"), []);
  const busy = useRef(false);
  useLayoutEffect(() => takeKey(id, url), [url]);
  useEffect(() => club && keepMembership(id, { name: club.name }), [club?.name]);
  useWakeLock(Boolean(you?.here));
  if (!club || !styled) return html`<${Waiting} error=${error} />`;

  const { key, token } = membership;
  /** @type {ClubProps["call"]} */
  async function call(method, path, body) {
    const answer = await ask(method, `/clubs/${id}${path}`, { token: key ?? token, body });
    if (answer.token) keepMembership(id, { token: answer.token, sentTo: undefined });
    else await refresh();
    return answer;
  }
  /** @type {ClubProps["act"]} */
  async function act(method, path, body) {
    shieldTap();
    if (busy.current) return;
    busy.current = true;
    return call(method, path, body)
      .catch(complain)
      .finally(() => (busy.current = false));
  }
  /** @type {ClubProps} */
  const props = { club, organising: Boolean(key), call, act };

  return html`<${Page} title=${club.name} look="club">
    <div class="lobby-head">
      <h1 class="name" translate=${false}>${club.name}</h1>
      <span class="tag" translate=${false}>${club.code}</span>
    </div>
    <${Problem} error=${error} />
    <div class="columns">
      <div class="stack">
        ${key && html`<${Claims} ...${props} />`}
        <${You} ...${props} you=${you} />
        ${key && html`<${DealForm} ...${props} />`}
        <${Tables} ...${props} />
        <${People} ...${props} />
      </div>
      <div class="stack">
        <${Standings} ...${props} />
        <section class="panel stack">
          <h2>${t("club.invite")}</h2>
          <${Invite} path="/c/${id}" code=${club.code} />
          <p class="small muted">${t("club.invite.help")}</p>
          <${Button} icon="screen" href="/c/${id}/screen">${t("screen.open")}<//>
          ${
            key &&
            html`<${Fold} title=${t("club.key")}>
                <${PrivateLink} path="/c/${id}" token=${key} warning=${t("club.key.help")} />
              <//>
              <${NewSeason} ...${props} />`
          }
        </section>
      </div>
    </div>
  <//>`;
}
