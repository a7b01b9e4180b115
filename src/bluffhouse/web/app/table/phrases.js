/** Quick phrases, which each reader sees in their own language. */
import { html, t } from "../../kit/index.js";

/** @import { Phrase } from "../server.js" */

const DOTS = "M11 13v1M21 13v1";
/** Each phrase's face, on a 32 × 32 counter. @type {Record<Phrase, string>} */
const FACES = {
  bluff: "M8 10l6 3M24 10l-6 3M11 15v1M21 15v1M12 23q4-5 8 0z",
  dare: "M8 11l6 2M18 10q3-3 6-1M11 15v1M21 14v1M11 22q7 2 11-3",
  nice: "M11 12v2M19 13h4M10 19q6 7 12 0",
  doubt: "M8 14h6v1.5M18 14h6v1.5M8 10h5M18 9l6-2M12 22h9",
  laugh: "M8 13q3-4 6 0M18 13q3-4 6 0M9 18h14q-1 7-7 7t-7-7z",
  wow: `${DOTS}M8 9l4-2M24 9l-4-2M16 18a3 3.5 0 1 0 .01 0z`,
  think: "M13 12v1M23 12v1M18 8q3-2 6 0M11 22l8-2",
  oops: "M9 11l4 2.5L9 16M23 11l-4 2.5 4 2.5M10 23q2-3 4-1t4 0 4 1",
  hurry: "M16 8v8l5 3M16 26v.01M6 16h.01M26 16h.01",
  again: "M9 9v5h5M9.5 14a7 7 0 1 1 0 4.5",
  "good-game": "M8 14q3-4 6 0M18 14q3-4 6 0M10 19q6 7 12 0",
  ready: "M9 17l5 5 9-11",
};

/** What suits each stage of a table, the most useful first. @type {Record<string, Phrase[]>} */
export const PHRASES = {
  lobby: ["ready", "hurry", "laugh"],
  playing: ["bluff", "dare", "nice", "doubt", "laugh", "wow", "think", "oops", "hurry"],
  finished: ["again", "good-game", "laugh"],
};

/** @param {{phrase: Phrase}} props */
export const Face = ({ phrase }) =>
  html`<svg class="face" viewBox="0 0 32 32" aria-hidden="true">
    <circle cx="16" cy="16" r="14.5" />
    <path d=${FACES[phrase]} />
  </svg>`;

/** @param {{phrases: Phrase[], look: "row" | "grid", onSay: (phrase: Phrase) => void}} props */
export const PhraseButtons = ({ phrases, look, onSay }) =>
  html`<div class="phrases ${look}" role="group" aria-label=${t("web.talk.phrases")}>
    ${phrases.map(
      (phrase) =>
        html`<button key=${phrase} type="button" onClick=${() => onSay(phrase)}>
          <${Face} phrase=${phrase} /><span>${t(`server.phrase.${phrase}`)}</span>
        </button>`,
    )}
  </div>`;
