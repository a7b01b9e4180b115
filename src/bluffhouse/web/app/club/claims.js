/** Somebody asks for a name that is here. Its holder or the organiser answers, wherever they are. */
import { html, t, useState } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { ask, complain } from "../api.js";
import { Button } from "../controls.js";
import { Confirm } from "../table/confirm.js";
import { Strip } from "../table/strip.js";
import { memberships } from "./membership.js";

/** @import { ClubClaim } from "../server.js" */
/** @import { Club } from "./membership.js" */

/** @param {{club: Club, claim: ClubClaim}} props */
function Claim({ club, claim: { id, member } }) {
  const [stage, setStage] = useState(/** @type {"new" | "open" | "answered"} */ ("new"));
  const { key, token } = memberships.value[club.id] ?? {};
  const args = { name: club.names[member], number: id };
  const own = member === club.you;
  /** @param {string} method */
  function answer(method) {
    shieldTap();
    setStage("answered");
    const caller = { token: club.organising ? key : token };
    ask(method, `/clubs/${club.id}/claims/${id}`, caller).catch((error) => {
      complain(error);
      setStage("new");
    });
  }
  if (stage === "answered") return null;
  return [
    html`<${Strip} icon="people" look="tip" text=${t("club.claim", args)}>
      <${Button} look="primary" onClick=${() => setStage("open")}>${t("club.claim.answer")}<//>
    <//>`,
    stage === "open" &&
      html`<${Confirm}
        title=${t(own ? "club.claims.own" : "club.claims", args)}
        text=${t(own ? "club.claims.own.help" : "club.claims.help", args)}
        onClose=${() => setStage("new")}
      >
        <${Button} look="primary" onClick=${() => answer("POST")}>${t("club.claim.approve")}<//>
        <${Button} look="danger" onClick=${() => answer("DELETE")}>${t("club.claim.refuse")}<//>
      <//>`,
  ];
}

/** @param {{club: Club | null}} props */
export const Claims = ({ club }) =>
  club?.claims
    .filter(({ mine }) => !mine || club.organising)
    .map((claim) => html`<${Claim} key=${claim.id} club=${club} claim=${claim} />`);
