import { Dialog, html, t, useState } from "../../kit/index.js";
import { Button, Fold, Form, Select, Switch, TextField } from "../controls.js";
import { PrivateLink, useReach } from "../table/invite.js";

/** @import { ClubMember } from "./membership.js" */
/** @import { ClubProps } from "./club.js" */

/**
 * What the organiser can do about one person.
 * @param {ClubProps & {member: ClubMember, onClose: () => void}} props
 */
export function MemberDialog({ club, call, act, member, onClose }) {
  const others = club.members.filter(({ id }) => id !== member.id);
  const [name, setName] = useState(member.name);
  const [into, setInto] = useState(/** @type {number | null} */ (null));
  const [token, setToken] = useState("");
  const { server } = useReach();
  const path = `/members/${member.id}`;
  /** @type {[number | null, string][]} */
  const choices = others.map(({ id, name }) => [id, name]);

  return html`<${Dialog} title=${member.name} onClose=${onClose}>
    <div class="stack">
      <${Switch}
        label=${t("club.here")}
        value=${member.here}
        onChange=${(here) => act("PATCH", path, { here })}
      />
      <${Form}
        class="code-form"
        submit=${t("club.rename")}
        look=""
        onSubmit=${() => call("PATCH", path, { name }).then(onClose)}
      >
        <${TextField} label=${t("club.column.name")} value=${name} onChange=${setName} />
      <//>
      <${Fold} title=${t("club.move")}>
        ${
          token
            ? html`<${PrivateLink}
                path="/c/${club.id}"
                token=${token}
                warning=${t("club.move.scan", { name: member.name })}
              />`
            : !server?.origin
              ? html`<p>${t("club.move.unreachable")}</p>`
              : html`<p>${t("club.move.help", { name: member.name })}</p>
                  <${Button}
                    look="danger"
                    onClick=${() => act("POST", `${path}/token`).then((it) => setToken(it?.token))}
                    >${t("club.move.confirm")}<//
                  >`
        }
      <//>
      <${Fold} title=${t("club.merge")}>
        <${Select}
          label=${t("club.merge.into")}
          help=${t("club.merge.help", { name: member.name })}
          value=${into}
          choices=${[/** @type {[null, string]} */ ([null, "…"]), ...choices]}
          onChange=${setInto}
        />
        <${Button}
          look="danger"
          disabled=${into === null}
          onClick=${() => act("PATCH", path, { merge_into: into })}
          >${t("club.merge.confirm")}<//
        >
      <//>
      <${Fold} title=${t("club.remove")}>
        <p>${t("club.remove.help", { name: member.name })}</p>
        <${Button} look="danger" onClick=${() => act("DELETE", path)}
          >${t("club.remove.confirm")}<//
        >
      <//>
    </div>
  <//>`;
}
