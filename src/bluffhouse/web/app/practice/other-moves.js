import { html, t } from "../../kit/index.js";
import { Fold } from "../controls.js";

/** The rest of a list of moves, folded away. @param {{rows: import("preact").ComponentChildren[]}} props */
export const OtherMoves = ({ rows }) =>
  rows.length > 0 &&
  html`<${Fold} title=${t("practice.other-moves", { count: rows.length })}>
    <ol class="meters">
      ${rows}
    </ol>
  <//>`;
