/** A replay arrives as the changes from each view to the next. This rebuilds the views. */

/** @import { SentFrame, SentReplay } from "../server.js" */

/** @typedef {SentFrame["changes"][number]} Change */
/** @typedef {Omit<SentReplay, "frames"> & {frames: (Omit<SentFrame, "changes"> & {view: any})[]}} Replay */

/**
 * A copy with one place set, which shares all its other parts with the original.
 * @type {(whole: any, change: Change) => any}
 */
function changed(whole, [path, value]) {
  if (!path.length) return value;
  const [place, ...rest] = path;
  const part = changed(whole[place], [rest, value]);
  return Array.isArray(whole)
    ? Object.assign([...whole], { [place]: part })
    : { ...whole, [place]: part };
}

/** @type {(sent: SentReplay) => Replay} */
export function withViews(sent) {
  /** @type {unknown} */
  let view = null;
  const frames = sent.frames.map(({ changes, ...frame }) => {
    view = changes.reduce(changed, view);
    return { ...frame, view };
  });
  return { ...sent, frames };
}
