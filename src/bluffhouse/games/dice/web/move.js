/** The move that the player is putting together, from among those that the engine offers. */
import { t, toast, useChoice, useEffect, useMemo } from "../../../web/kit/index.js";
import { bidOn, clamp, heldFor, lastBid, sameSuit, sum } from "./bids.js";

/** @import { Bid, Props, Suit, View } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {Bid | null} bid
 * @property {number} floor a count that the player chose, which a change of face keeps
 * @property {boolean | null} zhai where the player has set the switch, if they have
 * @property {number[]} picks places in the cup
 */

/** @type {Draft} */
const BLANK = { bid: null, floor: 0, zhai: null, picks: [] };

/** @type {(move: string, props: Props) => Draft} */
function hinted(move, { edition, view }) {
  /** @type {number[]} */
  const picks = [];
  for (const face of edition.readReveal(move)) {
    picks.push(view.cup.findIndex((die, index) => die === face && !picks.includes(index)));
  }
  const bid = edition.readBid(move);
  return { ...BLANK, bid, zhai: bid?.zhai ?? null, picks };
}

/**
 * One suit for each face, with the wild face last. Where a face has two, the switch chooses.
 * @type {(view: View, zhai: boolean) => Suit[]}
 */
const suitsFor = ({ suits, wild_face }, zhai) =>
  suits
    .filter((suit) => !suit.zhai)
    .sort((a, b) => Number(a.face === wild_face) - Number(b.face === wild_face) || a.face - b.face)
    .map((plain) => suits.find((suit) => sameSuit(suit, { face: plain.face, zhai })) ?? plain);

/**
 * @param {Props} props
 * @param {() => void} onHint called when a hint has set a move up
 */
export function useMove(props, onHint) {
  const { view, seat, legal, hint, pending, names, edition } = props;
  const allowed = useMemo(() => new Set(legal), [legal]);
  const [kept, keep] = useChoice(props.turn, BLANK);
  const draft = legal.length ? kept : BLANK;
  const { bid, floor, picks } = draft;
  const onTurn = !!props.everySeat || (seat !== null && view.to_move.includes(seat));
  const mayRaise = legal.some((move) => move.startsWith("bid"));
  const standing = lastBid(view.bids);
  const zhai = draft.zhai ?? (!!standing && !view.wild);
  const suits = suitsFor(view, zhai);

  /** @param {Partial<Draft>} changes */
  const choose = (changes) => keep({ ...BLANK, zhai: draft.zhai, ...changes });

  useEffect(() => {
    if (!hint?.move) return;
    keep(hinted(hint.move, props));
    onHint();
  }, [hint]);

  /** Play a move, or have the engine say why it is not allowed. @param {string} move */
  function send(move) {
    if (pending) return;
    // Under a shared screen's cover nothing is offered, yet the engine would accept the move.
    const asked = onTurn || (seat !== null && view.may_interrupt.includes(seat));
    if (asked && !legal.length) toast(edition.words("on-hold"));
    else props.play(move);
  }

  /** @param {Bid} wanted */
  const allows = (wanted) => allowed.has(edition.bidMove(wanted));

  /** Say why a bid that is not allowed is not. @param {Bid} wanted */
  function refuse(wanted) {
    if (onTurn) send(edition.bidMove(wanted));
    else toast(t("core.out-of-turn", { seats: view.to_move }, names));
  }

  /** @param {{face: number}} suit */
  const keepsCount = ({ face }) => !(edition.lowWildBids && face === view.wild);

  /** The raise that a face's button stands for. @param {Suit} suit */
  function offer(suit) {
    if (!mayRaise || suit.low === null || suit.high === null) return null;
    if (bid && sameSuit(bid, suit)) return bid;
    return bidOn(suit, clamp(suit.low, keepsCount(suit) ? floor : 0, suit.high));
  }

  /** @param {Bid} wanted */
  function chooseBid(wanted) {
    if (allows(wanted)) choose({ bid: wanted, floor: keepsCount(wanted) ? wanted.count : 0 });
    else refuse(wanted);
  }

  /** @param {number} face */
  function chooseFace(face) {
    const suit = suits.find((suit) => suit.face === face);
    const raise = suit && offer(suit);
    if (raise) choose({ bid: raise, floor });
    else refuse({ count: sum(view.sizes), face, zhai: suit?.zhai });
  }

  /** Keeps the chosen face if it may, and else takes the one best held. @param {Bid[]} bids */
  function chooseAmong(bids) {
    const open = bids.filter(allows);
    const [best] = [...open].sort((a, b) => heldFor(view, b) - heldFor(view, a));
    /** @param {Bid[]} among */
    const chosen = (among) => among.find(({ face }) => face === bid?.face);
    chooseBid(chosen(open) ?? best ?? chosen(bids) ?? bids[0]);
  }

  /** @param {number} by */
  function stepCount(by) {
    const next = bid && { ...bid, count: bid.count + by };
    if (next && allows(next)) chooseBid(next);
  }

  /** Changes between wild and pure bids, and keeps the chosen face. */
  function flipZhai() {
    const suit = suitsFor(view, !zhai).find(({ face }) => face === bid?.face);
    if (mayRaise) choose({ zhai: !zhai, bid: suit?.low ? bidOn(suit, suit.low) : null });
    else refuseAny();
  }

  const refuseAny = () => refuse(bidOn(suits[0], sum(view.sizes)));

  /** @param {number} index */
  function pick(index) {
    const others = picks.filter((picked) => picked !== index);
    choose({ picks: others.length < picks.length ? others : [...picks, index] });
  }

  function confirm() {
    if (picks.length) send(edition.revealMove(view.cup.filter((_, at) => picks.includes(at))));
    else if (bid) send(edition.bidMove(bid));
    else if (mayRaise) toast(edition.words("choose-first"));
    else refuseAny();
  }

  return {
    bid,
    picks,
    zhai,
    onTurn,
    suits,
    mayRaise,
    mayReveal: legal.some((move) => move.startsWith("reveal")),
    allows,
    offer,
    chooseBid,
    chooseFace,
    chooseAmong,
    stepCount,
    flipZhai,
    pick,
    confirm,
    send,
  };
}
