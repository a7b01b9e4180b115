import { html, t, useStore } from "../../kit/index.js";
import { editionName, useEdition } from "../editions.js";
import { HomeLink } from "../home-link.js";
import { dailyPuzzle } from "./addresses.js";
import { answers } from "./history.js";

/** That of the edition last chosen. @param {{games: import("../server.js").GameInfo[]}} props */
export function DailyLink({ games }) {
  const { game } = useEdition(games.filter(({ themes }) => themes.length));
  const address = dailyPuzzle(game);
  const right = useStore(answers)[address];
  const state = right === undefined ? "help" : right ? "right" : "wrong";
  return html`<${HomeLink}
    href=${address}
    icon=${right ? "check" : "bulb"}
    name=${t("practice.daily")}
    line=${t(`practice.daily.${state}`, { edition: editionName(game) })}
  />`;
}

export const StudyLink = () =>
  html`<${HomeLink}
    href="/study"
    icon="search"
    name=${t("study.title")}
    line=${t("study.home")}
  />`;
