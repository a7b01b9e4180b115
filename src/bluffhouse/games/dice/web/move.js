/** The move that the player is putting together, from among those that the engine offers. */
import { t, toast, useChoice, useEffect, useMemo } from "../../../web/kit/index.js";
import {
  STAR,
  bidMove,
  bidsOn,
  counts,
  readBid,
  readReveal,
  revealMove,
  sameBid,
  spaceOf,
  sum,
  words,
} from "./bids.js";

/** @import { Bid, Props } from "./types.js" */
/** @typedef {ReturnType<typeof useMove>} Move */

/**
 * `floor` is a count that the player chose on the track, which a change of face keeps.
 * `picks` are places in the cup.
 * @typedef {{bid: Bid | null, floor: number, picks: number[]}} Draft
 */

/** @type {Draft} */
const BLANK = { bid: null, floor: 0, picks: [] };

/** @type {(move: string, cup: number[]) => Draft} */
function hinted(move, cup) {
  /** @type {number[]} */
  const picks = [];
  for (const face of readReveal(move)) {
    picks.push(cup.findIndex((die, index) => die === face && !picks.includes(index)));
  }
  return { ...BLANK, bid: readBid(move), picks };
}

/**
 * @param {Props} props
 * @param {() => void} onChoose called whenever the player sets about a move
 */
export function useMove(props, onChoose) {
  const { view, seat, legal, hint, pending, names } = props;
  const cup = props.concealed ? [] : view.cup;
  const raises = useMemo(() => legal.flatMap((move) => readBid(move) ?? []), [legal]);
  const [kept, keep] = useChoice(props.turn, BLANK);
  const { bid, floor, picks } = legal.length ? kept : BLANK;
  const onTurn = seat !== null && view.to_move.includes(seat);

  /** @param {Partial<Draft>} draft */
  function choose(draft) {
    keep({ ...BLANK, ...draft });
    onChoose();
  }

  useEffect(() => {
    if (hint?.move) choose(hinted(hint.move, cup));
  }, [hint]);

  /** Play a move, or have the engine say why it is not allowed. @param {string} move */
  function send(move) {
    if (pending) return;
    // Under a shared screen's cover nothing is offered, yet the engine would accept the move.
    const asked = onTurn || (seat !== null && view.may_interrupt.includes(seat));
    if (asked && !legal.length) toast(words("on-hold"));
    else props.play(move);
  }

  /** @param {Bid} wanted */
  function refuse(wanted) {
    if (onTurn) send(bidMove(wanted));
    else toast(t("core.out-of-turn", { seats: view.to_move }, names));
  }

  /** @param {Bid} wanted */
  const allows = (wanted) => raises.some((raise) => sameBid(raise, wanted));

  /** The raise that a face's button stands for. @param {number} face */
  function offer(face) {
    const lowest = face === STAR ? 0 : floor;
    if (bid?.face === face) return bid;
    return raises.find((raise) => raise.face === face && raise.count >= lowest) ?? null;
  }

  /** @param {Bid} wanted */
  function chooseBid(wanted) {
    if (allows(wanted)) choose({ bid: wanted, floor: wanted.face === STAR ? 0 : wanted.count });
    else refuse(wanted);
  }

  /** @param {number} face */
  function chooseFace(face) {
    const raise = offer(face);
    if (raise) choose({ bid: raise, floor });
    else refuse({ count: sum(view.scores), face });
  }

  /** Keeps the chosen face if it may, and else takes the one best held. @param {string} space */
  function chooseSpace(space) {
    const open = raises.filter((raise) => spaceOf(raise) === space);
    /** @param {Bid} raise */
    const held = (raise) => cup.filter((die) => counts(die, raise.face)).length;
    const best = [...open].sort((a, b) => held(b) - held(a))[0];
    const all = bidsOn(space);
    chooseBid(open.find((raise) => raise.face === bid?.face) ?? best ?? all[all.length - 1]);
  }

  /** @param {number} by */
  function stepCount(by) {
    const next = bid && { ...bid, count: bid.count + by };
    if (next && allows(next)) chooseBid(next);
  }

  /** @param {number} index */
  function pick(index) {
    const others = picks.filter((picked) => picked !== index);
    choose({ picks: others.length < picks.length ? others : [...picks, index] });
  }

  function confirm() {
    if (picks.length) send(revealMove(cup.filter((_, index) => picks.includes(index))));
    else if (bid) send(bidMove(bid));
    else if (raises.length) toast(words("choose-first"));
    else refuse({ count: sum(view.scores), face: STAR });
  }

  const mayReveal = legal.some((move) => move.startsWith("reveal"));
  return {
    bid,
    picks,
    raises,
    mayReveal,
    allows,
    offer,
    chooseBid,
    chooseFace,
    chooseSpace,
    stepCount,
    pick,
    confirm,
    send,
  };
}
