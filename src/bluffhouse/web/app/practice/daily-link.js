import { html, t, useStore } from "../../kit/index.js";
import { HomeLink } from "../home-link.js";
import { dailyPuzzle } from "./addresses.js";
import { answers } from "./history.js";

/** @param {{games: import("../server.js").GameInfo[]}} props */
export function DailyLink({ games }) {
  const address = dailyPuzzle(games);
  const right = useStore(answers)[address ?? ""];
  const state = right === undefined ? "help" : right ? "right" : "wrong";
  return (
    address &&
    html`<${HomeLink}
      href=${address}
      icon=${right ? "check" : "bulb"}
      name=${t("practice.daily")}
      line=${t(`practice.daily.${state}`)}
    />`
  );
}
