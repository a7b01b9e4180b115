/** Who this phone is: a name to tap or to add, and then whether they are playing. */
import { html, t, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { Button, Form, Switch, TextField } from "../controls.js";
import { keepMembership } from "./membership.js";
import { byName, nameOf } from "./people.js";

/** @import { ClubMember } from "../server.js" */
/** @import { ClubProps } from "./club.js" */

/** @param {ClubProps} props */
function WhoAreYou({ club, call, act }) {
  const [name, setName] = useState("");
  async function add() {
    await call("POST", "/members", { name });
    settings.name.set(name);
  }
  return html`<section class="panel stack">
    <h2>${t("club.who")}</h2>
    ${
      club.members.length > 0 &&
      html`<div class="club-names">
        ${byName(club.members).map(
          (member) =>
            html`<${Button}
              key=${member.id}
              onClick=${() => act("POST", `/members/${member.id}/claim`)}
              ><span class="name" translate=${false}>${member.name}</span><//
            >`,
        )}
      </div>`
    }
    <${Form} class="code-form" submit=${t("club.add")} onSubmit=${add}>
      <${TextField}
        label=${t(club.members.length ? "club.add.new" : "web.name")}
        value=${name}
        onChange=${setName}
        autocomplete="nickname"
      />
    <//>
  </section>`;
}

/** @param {ClubProps & {you?: ClubMember}} props */
export function You({ you, ...props }) {
  const { club, act } = props;
  const claim = club.claims.find(({ mine }) => mine);
  if (!you && !claim) return html`<${WhoAreYou} ...${props} />`;

  async function forget() {
    if (you && !you.table) await act("PATCH", `/members/${you.id}`, { here: false });
    keepMembership(club.id, { token: undefined });
  }
  const name = you?.name ?? nameOf(club, claim?.member);
  return html`<section class="panel stack">
    <div class="club-row">
      <h2 class="name">${t("club.you", { name })}</h2>
      ${!you?.table && html`<${Button} look="quiet" onClick=${forget}>${t("club.not-you")}<//>`}
    </div>
    ${claim && html`<p role="status">${t("club.claim.waiting", { name, number: claim.id })}</p>`}
    ${you?.table && html`<${Button} look="primary large" icon="play" href="/t/${you.table}">${t("club.to-table")}<//>`}
    ${
      you &&
      html`<${Switch}
        label=${t("club.here")}
        help=${t(you.here ? "club.here.on" : "club.here.off")}
        value=${you.here}
        onChange=${(here) => act("PATCH", `/members/${you.id}`, { here })}
      />`
    }
  </section>`;
}
