/**
 * The guided game. Whoever never dismisses a tip sees only the first of each list, so that one
 * holds what the next step needs: what a bid claims before the first move, and who loses a
 * challenge before the first cup is lifted.
 */
import { heldFor, sum } from "./bids.js";

/** @import { Tip } from "../../../web/game.js" */
/** @import { ClientSpec, MakeTip, Props } from "./types.js" */

/** The tips on the standing bid: what it claims, and whether to believe it. @type {(props: Props, tip: MakeTip) => (Tip | false)[]} */
function onStandingBid({ view, coach, edition }, tip) {
  const [seat, bid] = view.bids.at(-1) ?? [];
  if (!bid) return [false, false];
  const expected = coach?.expected;
  const held = heldFor(view, bid);
  const args = { seat, held, bid: edition.bidWords(bid), dice: sum(view.sizes) };
  const kind = view.counts.length > 1 ? "claim" : "claim.plain";
  return [
    { ...tip(kind, ".ld-standing", args), id: "claim" },
    typeof expected === "number" &&
      tip("reckon", ".ld-hand", { ...args, total: Math.round(expected) }),
  ];
}

/** @type {(props: Props, lessons: ClientSpec["lessons"]) => Tip[]} */
export function tips(props, lessons) {
  const { view, seat, names, coach, stage, edition } = props;
  if (seat === null || props.finished || props.concealed) return [];

  /** @type {MakeTip} */
  const tip = (id, target, args) => ({ id, target, text: edition.words(`tip.${id}`, args, names) });
  /** @param {(Tip | false)[]} due */
  const only = (due) => due.filter((each) => each !== false);

  const { urgent = [], later = [], lifted = [] } = lessons(props, tip);
  const first = view.round === 1;
  const dice = sum(view.sizes);
  if (stage === "counting") return only([view.showdown?.round === 1 && tip("stakes")]);
  if (stage === "lifted") return only([...lifted, tip("showdown", ".ld-count")]);
  if (!view.scores[seat]) return [tip("out")];
  if (!view.to_move.includes(seat)) {
    const basics = view.bids.length ? tip("stakes") : tip("dice", ".ld-hand", { dice });
    return only(first ? [basics] : urgent);
  }

  const [claim, reckon] = onStandingBid(props, tip);
  const opening = first && !claim;
  return only([
    // The next player may challenge the opening bid at once.
    opening && stage === "chosen" && tip("stakes"),
    opening && tip("open", ".ld-faces", { dice }),
    view.mode === "ordinary" && claim,
    ...urgent,
    tip("raise", ".ld-faces"),
    reckon,
    // Whoever dismisses every tip should not get them all at once.
    ...(view.round > 1 ? [...later, !!coach && tip("coach", ".ld-faces")] : []),
    ...(view.round > 2 ? [tip("bluff"), tip("ready")] : []),
  ]);
}
