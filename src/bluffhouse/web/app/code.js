import { html } from "../kit/index.js";
import { Refusal, ask } from "./api.js";
import { useLoaded } from "./hooks.js";
import { pathIn } from "./links.js";
import { Waiting } from "./page.js";
import { navigate } from "./router.js";

/**
 * Go to the table or club that has this short code, or this link. An input method may have typed it
 * full-width.
 * @param {string} code
 * @param {{replace?: boolean}} [how]
 */
export async function followCode(code, how) {
  const path = pathIn(code.normalize("NFKC"));
  if (path) return navigate(path, how);
  const letters = code.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  if (!letters) throw new Refusal({ key: "web.code.empty" });
  const { table, club } = await ask("GET", `/codes/${encodeURIComponent(letters)}`);
  navigate(club ? `/c/${club}` : `/t/${table}`, how);
}

/** @param {{id: string}} props */
export default function CodePage({ id }) {
  const { error } = useLoaded(async () => followCode(decodeURI(id), { replace: true }), []);
  return html`<${Waiting} error=${error} />`;
}
