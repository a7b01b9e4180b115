import { html, t } from "../../kit/index.js";
import { Button } from "../controls.js";
import { studyAddress } from "./line.js";

/** Opens a position on the study board, if its game has one. @param {{position?: import("../server.js").StudyPosition | null}} props */
export const StudyButton = ({ position }) =>
  position && html`<${Button} icon="search" href=${studyAddress(position)}>${t("study.open")}<//>`;
