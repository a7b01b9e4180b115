/** The links that leave this device: the table's, for friends, and a seat's private one. */
import { html, t, toast, useEffect, useRef } from "../../kit/index.js";
import { send, serverInfo } from "../api.js";
import { Button, Fold, Problem } from "../controls.js";
import { useLoaded } from "../hooks.js";

/** @import { Table } from "../server.js" */

const LOOPBACK = /^(.*\.)?localhost$|^127\.|^\[::1?\]$|^0\.0\.0\.0$/;

/** Where another device finds this server: null if none can. */
async function reach() {
  const { share, lan } = await serverInfo();
  // A page that came through a tunnel proves an address that the server does not know of.
  return { origin: share ?? (LOOPBACK.test(location.hostname) ? null : location.origin), lan };
}

/** @param {{link: string, label: string}} props */
function QrCode({ link, label }) {
  const { value: image } = useLoaded(async () => {
    const answer = await send("POST", "/qr", { body: { text: link } });
    return URL.createObjectURL(await answer.blob());
  }, [link]);
  useEffect(() => () => image && URL.revokeObjectURL(image), [image]);
  return html`<div class="qr">${image && html`<img src=${image} alt=${label} />`}</div>`;
}

/** @param {{link: string, label: string, shareable?: boolean}} props */
function LinkField({ link, label, shareable }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  async function copy() {
    field.current?.focus();
    field.current?.setSelectionRange(0, link.length);
    // Plain HTTP has no `navigator.clipboard`, but the old command still works there.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(link).then(
        () => true,
        () => false,
      ));
    toast(t(copied ? "web.copied" : "web.copy-by-hand"));
  }
  return html`<div class="link-field">
    <input
      ref=${field}
      type="text"
      readonly
      value=${link}
      aria-label=${label}
      onFocus=${() => field.current?.select()}
    />
    <${Button} icon="link" onClick=${copy}>${t("web.copy")}<//>
    ${
      shareable &&
      "share" in navigator &&
      html`<${Button} onClick=${() => navigator.share({ url: link }).catch(() => {})}
        >${t("web.share")}<//
      >`
    }
  </div>`;
}

const WifiChecks = () =>
  html`<${Fold} title=${t("web.invite.trouble")}>
    <ul class="bullets small">
      ${["network", "guest", "firewall", "remote"].map((check) => html`<li>${t(`web.invite.check.${check}`)}</li>`)}
    </ul>
  <//>`;

const LoopbackAdvice = () => html`
  <p>${t("web.invite.loopback")}</p>
  <p class="command"><code>bluffhouse serve --lan</code></p>
  <p class="small muted">${t("web.invite.loopback.script")} <code>./run serve --lan</code></p>
  <p class="small muted">${t("web.invite.loopback.more")}</p>
`;

/** @param {{table: Table}} props */
export function Invite({ table }) {
  const { value: server, error } = useLoaded(reach, []);
  if (!server) return html`<${Problem} error=${error} />`;
  if (!server.origin) return html`<div class="stack"><${LoopbackAdvice} /><${WifiChecks} /></div>`;
  const link = `${server.origin}/t/${table.id}`;
  return html`<div class="stack">
    <div class="invite">
      <${QrCode} link=${link} label=${t("web.invite.qr")} />
      <div>
        <p class="small muted">${t("web.invite.scan", { address: new URL(link).host })}</p>
        <p class="short-code" translate=${false}>${table.code}</p>
      </div>
    </div>
    <${LinkField} shareable link=${link} label=${t("web.invite.link")} />
    ${server.lan && html`<${WifiChecks} />`}
  </div>`;
}

/** @param {{table: Table, token: string}} props */
export function PrivateLink({ table, token }) {
  const { value: server, error } = useLoaded(reach, []);
  if (!server) return html`<${Problem} error=${error} />`;
  if (!server.origin) return html`<${LoopbackAdvice} />`;
  const link = `${server.origin}/t/${table.id}#token=${token}`;
  return html`
    <div class="invite">
      <${QrCode} link=${link} label=${t("web.private.qr")} />
      <p class="small">${t("web.private.warning")}</p>
    </div>
    <${LinkField} link=${link} label=${t("web.private.link")} />
  `;
}
