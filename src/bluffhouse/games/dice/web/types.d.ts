/** What `present` in games/liars_dice/game.py and the coach send to the page. */
import type { BoardProps } from "../../../web/game.js";

export interface Bid {
  count: number;
  /** 1 to 5, or 6 for stars. */
  face: number;
}

/** Each bid with its bidder's seat, oldest first. */
export type Bids = [number, Bid][];

export interface Showdown {
  round: number;
  caller: number;
  calza: boolean;
  bidder: number;
  bid: Bid;
  found: number;
  cups: number[][];
  shown: number[][];
  /** Dice gained or, if negative, lost. */
  changes: number[];
  bids: Bids;
}

export interface View {
  seat: number | null;
  round: number;
  scores: number[];
  cup: number[];
  /** Every cup, in a replay. */
  cups: number[][] | null;
  /** The dice that each seat has revealed. */
  shown: number[][];
  bids: Bids;
  must_raise: boolean;
  /** How the last round ended. */
  showdown: Showdown | null;
  to_move: number[];
  may_interrupt: number[];
  winner: number | null;
  /** The track's spaces in order, such as `3` and `2*`. */
  track: string[];
}

export interface Coach {
  /** The chance that each bid is true, by its spelling, such as `3x4`. */
  chances?: Record<string, number>;
}

export type Props = BoardProps<View, Coach>;

/** One seat as it is drawn: in this round, or with the cups lifted at the end of the last. */
export interface Place {
  seat: number;
  /** Dice held, before any penalty on show. */
  dice: number;
  /** The cup's dice, if they may be drawn. */
  cup: number[] | null;
  shown: number[];
  /** The latest bid of this seat, and whether it is the standing one. */
  bid: Bid | null;
  standing: boolean;
  call: "challenge" | "calza" | null;
  change: number;
  onTurn: boolean;
  won: boolean;
  /** The face being counted, while the cups are lifted. */
  counting: number | null;
  /** Changes whenever the cup is rolled. */
  roll: string;
}
