/** Table talk: a row of faces to tap, and the bubbles that they raise. */
import {
  announce,
  html,
  t,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../kit/index.js";

const DOTS = "M11 13v1M21 13v1";
/** Each face's features, on a 32 × 32 counter. */
/** @type {Record<string, string>} */
const FACES = {
  nice: "M11 12v2M19 13h4M10 19q6 7 12 0",
  laugh: "M8 13q3-4 6 0M18 13q3-4 6 0M9 18h14q-1 7-7 7t-7-7z",
  wow: `${DOTS}M8 9l4-2M24 9l-4-2M16 18a3 3.5 0 1 0 .01 0z`,
  think: "M13 12v1M23 12v1M18 8q3-2 6 0M11 22l8-2",
  doubt: "M8 14h6v1.5M18 14h6v1.5M8 10h5M18 9l6-2M12 22h9",
  oops: "M9 11l4 2.5L9 16M23 11l-4 2.5 4 2.5M10 23q2-3 4-1t4 0 4 1",
  hurry: "M16 8v8l5 3M16 26v.01M6 16h.01M26 16h.01",
};
const BUBBLE_TIME = 3500;

/** @param {{reaction: string}} props */
const Face = ({ reaction }) =>
  html`<svg class="face" viewBox="0 0 32 32" aria-hidden="true">
    <circle cx="16" cy="16" r="14.5" />
    <path d=${FACES[reaction]} />
  </svg>`;

/** @param {{onReact: (reaction: string) => void}} props */
export const ReactionButtons = ({ onReact }) =>
  html`<div class="reactions" role="group" aria-label=${t("web.reactions")}>
    ${Object.keys(FACES).map(
      (reaction) =>
        html`<button type="button" onClick=${() => onReact(reaction)}>
          <${Face} reaction=${reaction} />${t(`web.reaction.${reaction}`)}
        </button>`,
    )}
  </div>`;

/** @param {{seat: number, name: string, reaction: string, onDone: () => void}} props */
function Bubble({ seat, name, reaction, onDone }) {
  const bubble = useRef(/** @type {HTMLElement | null} */ (null));
  const words = t(`web.reaction.${reaction}`);
  useLayoutEffect(() => {
    if (!bubble.current) return;
    const { offsetWidth, offsetHeight, style } = bubble.current;
    const at = document.querySelector(`.board [data-seat="${seat}"]`)?.getBoundingClientRect();
    const left = (at ? at.left + at.width / 2 : innerWidth / 2) - offsetWidth / 2;
    style.left = `${Math.max(4, Math.min(left, innerWidth - offsetWidth - 4))}px`;
    style.top = `${Math.max(52, (at?.top ?? 0) - offsetHeight / 2)}px`;
    announce(t("web.reaction.said", { name, words }));
    const timer = setTimeout(onDone, BUBBLE_TIME);
    return () => clearTimeout(timer);
  }, []);
  return html`<div ref=${bubble} class="bubble seat-${seat}" aria-hidden="true">
    <${Face} reaction=${reaction} />
    <span><small class="name">${name}</small>${words}</span>
  </div>`;
}

/** Each seat's latest reaction. @param {{session: import("./session.js").Session, names: string[]}} props */
export function Bubbles({ session, names }) {
  const [shown, setShown] = useState(/** @type {{seat: number, reaction: string}[]} */ ([]));
  useEffect(
    () =>
      session.reaction.watch((said) => {
        if (said) setShown((shown) => [...shown.filter(({ seat }) => seat !== said.seat), said]);
      }),
    [],
  );
  return shown.map(
    (said) =>
      html`<${Bubble}
        key=${said}
        ...${said}
        name=${names[said.seat]}
        onDone=${() => setShown((shown) => shown.filter((other) => other !== said))}
      />`,
  );
}
