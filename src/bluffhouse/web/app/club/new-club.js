import { html, t, useState } from "../../kit/index.js";
import { Form, TextField } from "../controls.js";
import { Page } from "../page.js";
import { askToCreate } from "../passphrase.js";
import { navigate } from "../router.js";
import { SaveKey } from "./key.js";
import { keepMembership } from "./membership.js";

export default function NewClub() {
  const [name, setName] = useState("");
  const [made, setMade] = useState(/** @type {{club: string, key: string} | null} */ (null));
  async function create() {
    const { club, key } = await askToCreate("/clubs", { name });
    keepMembership(club, { key, name });
    setMade({ club, key });
  }
  return html`<${Page} title=${t("club.new")} look="narrow">
    <section class="panel stack">
      ${
        made
          ? html`<h1>${t("club.key.save")}</h1>
              <${SaveKey}
                club=${made.club}
                organiser=${made.key}
                onSaved=${() => navigate(`/c/${made.club}`, { replace: true })}
              />`
          : html`<h1>${t("club.new")}</h1>
              <p>${t("club.new.help")}</p>
              <${Form} submit=${t("club.new.create")} look="primary large" onSubmit=${create}>
                <${TextField} label=${t("club.new.name")} value=${name} onChange=${setName} />
              <//>`
      }
    </section>
  <//>`;
}
