/** The organiser's answers to claims on seated names, and the start of a season. */
import { html, t, useState } from "../../kit/index.js";
import { Button } from "../controls.js";
import { Confirm } from "../table/confirm.js";
import { nameOf } from "./people.js";

/** @import { ClubProps } from "./club.js" */

/** @param {ClubProps} props */
export const Claims = ({ club, act }) =>
  club.claims.length > 0 &&
  html`<section class="panel stack club-claims">
    <h2>${t("club.claims")}</h2>
    <p class="small">${t("club.claims.help")}</p>
    ${club.claims.map(
      ({ id, member }) =>
        html`<div key=${id} class="club-row">
          <strong>${t("club.claim", { name: nameOf(club, member), number: id })}</strong>
          <${Button} onClick=${() => act("DELETE", `/claims/${id}`)}>${t("club.claim.refuse")}<//>
          <${Button} look="primary" onClick=${() => act("POST", `/claims/${id}`)}
            >${t("club.claim.approve")}<//
          >
        </div>`,
    )}
  </section>`;

/** @param {ClubProps} props */
export function NewSeason({ act }) {
  const [asking, setAsking] = useState(false);
  async function begin() {
    await act("POST", "/seasons");
    setAsking(false);
  }
  return html`
    <${Button} icon="again" onClick=${() => setAsking(true)}>${t("club.season.new")}<//>
    ${
      asking &&
      html`<${Confirm}
        title=${t("club.season.new")}
        text=${t("club.season.help")}
        onClose=${() => setAsking(false)}
      >
        <${Button} look="primary" onClick=${begin}>${t("club.season.confirm")}<//>
      <//>`
    }
  `;
}
