/** Who this phone is: a name to tap or to add, and then whether they are playing. */
import { html, t, useLayoutEffect, useRef, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { shieldTap } from "../../kit/taps.js";
import { ask, complain } from "../api.js";
import { Button, Form, Switch, TextField } from "../controls.js";
import { Confirm } from "../table/confirm.js";
import { newToken } from "../tokens.js";
import { keepMembership, memberships, startAfresh } from "./membership.js";
import { byName } from "./people.js";

/** @import { ClubProps } from "./club.js" */
/** @import { ClubMember, Membership } from "./membership.js" */
/** @typedef {ClubProps & {you?: ClubMember, membership: Membership}} YouProps */

/** @param {YouProps} props */
function WhoAreYou({ club, call, membership: { member, claimed } }) {
  const [name, setName] = useState("");
  const busy = useRef(false);
  /**
   * The token is kept before it is sent, so that a lost answer loses no name.
   * @type {(path: string, body?: object) => Promise<unknown>}
   */
  function enter(path, body) {
    const kept = memberships.value[club.id] ?? {};
    const token = (!kept.member && kept.token) || newToken();
    startAfresh(club.id, token);
    return call("POST", path, { ...body, token });
  }
  async function add() {
    await enter("/members", { name });
    settings.name.set(name);
  }
  /** @param {number} id */
  async function claim(id) {
    shieldTap();
    if (busy.current) return;
    busy.current = true;
    const asked = await enter(`/members/${id}/claim`).catch(complain);
    if (asked && !memberships.value[club.id].member) keepMembership(club.id, { claimed: id });
    busy.current = false;
  }
  const typed = name.trim().toLowerCase();
  const matches = club.members.filter((it) => it.name.toLowerCase().includes(typed));
  const lost = club.names[member ?? claimed ?? -1];
  return html`<section class="panel stack">
    <h2>${t("club.who")}</h2>
    ${lost && html`<p class="problem" role="status">${t(member ? "club.name-moved" : "club.claim.refused", { name: lost })}</p>`}
    <${Form} class="code-form" submit=${t("club.add")} onSubmit=${add}>
      <${TextField}
        label=${t(club.members.length ? "club.add.new" : "web.name")}
        value=${name}
        onChange=${setName}
        autocomplete="nickname"
      />
    <//>
    <div class="club-names">
      ${byName(matches).map(
        ({ id, name }) =>
          html`<${Button} key=${id} onClick=${() => claim(id)}
            ><span class="name" translate=${false}>${name}</span><//
          >`,
      )}
    </div>
  </section>`;
}

/** @param {YouProps} props */
export function You(props) {
  const { club, act, you, membership } = props;
  const claim = membership.token && club.claims.find(({ mine }) => mine);
  const [asking, setAsking] = useState(false);
  // A name may be tapped far down a long list, and this panel then becomes short.
  useLayoutEffect(() => scrollTo(0, 0), [you?.id, Boolean(claim)]);
  if (!you && !claim) return html`<${WhoAreYou} ...${props} />`;

  function release() {
    shieldTap();
    setAsking(false);
    const { token } = membership;
    ask("DELETE", `/clubs/${club.id}/you`, { token }).then(() => startAfresh(club.id), complain);
  }
  const name = you?.name ?? club.names[claim ? claim.member : -1];
  return html`<section class="panel stack">
    <div class="club-row">
      <h2 class="name">${you ? t("club.you", { name }) : name}</h2>
      <${Button} look="quiet" onClick=${you?.table ? () => setAsking(true) : release}
        >${t("club.not-you")}<//
      >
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
    ${
      asking &&
      html`<${Confirm}
        title=${t("club.not-you")}
        text=${t("club.not-you.help", { name })}
        onClose=${() => setAsking(false)}
      >
        <${Button} look="danger" onClick=${release}>${t("club.not-you.confirm", { name })}<//>
      <//>`
    }
  </section>`;
}
