/** Saving the organiser's key, since a browser may clear what it has stored. */
import { html, t } from "../../kit/index.js";
import { Button } from "../controls.js";
import { PrivateLink } from "../table/invite.js";
import { keepMembership } from "./membership.js";

/** @param {{club: string, organiser: string, onSaved?: () => void}} props */
export function SaveKey({ club, organiser, onSaved }) {
  function saved() {
    keepMembership(club, { saved: true });
    onSaved?.();
  }
  return html`<p>${t("club.key.why")}</p>
    <${KeyLink} club=${club} organiser=${organiser} />
    <${Button} look="primary large" icon="check" onClick=${saved}>${t("club.key.saved")}<//>`;
}

/** @param {{club: string, organiser: string}} props */
export const KeyLink = ({ club, organiser }) =>
  html`<${PrivateLink}
    keepsake
    path="/c/${club}"
    token=${organiser}
    warning=${t("club.key.help")}
  />`;
