import { ask } from "../api.js";

/** @import { Studied, StudyPosition } from "../server.js" */

const KEPT = 200;

/** So that stepping back and forward needs no network. @type {Map<string, Studied>} */
const known = new Map();

/** @type {(position: StudyPosition) => Promise<Studied>} */
export async function lookUp(position) {
  const key = JSON.stringify(
    position,
    [...Object.keys({ ...position, ...position.options })].sort(),
  );
  const studied = known.get(key) ?? (await ask("POST", "/study", { body: position }));
  if (known.size >= KEPT) known.clear();
  known.set(key, studied);
  return studied;
}
