import { html, t, useState } from "../../kit/index.js";
import { Button } from "../controls.js";
import { Confirm } from "../table/confirm.js";

/** @import { ClubProps } from "./club.js" */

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
