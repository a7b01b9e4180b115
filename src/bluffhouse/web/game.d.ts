/**
 * What the shell and a game's folder, `games/<game>/web/`, ask of each other. The folder holds:
 *
 * - `index.js`, whose default export is a `GameClient`;
 * - `board.css`, which the shell loads before it draws anything of the game;
 * - `figures.js`, whose default export is the `Figures` for the rules;
 * - `cover.svg`, 320 × 180, for the home page;
 * - if it can be printed, `print.js`, whose default export is a `Printable`, and `print.css`.
 *
 * A game imports from `kit/index.js` and from nothing else of the shell.
 */
import type { ComponentChildren, FunctionComponent } from "preact";
import type { Answer, StudyPosition } from "./app/server.js";

/** A key of the catalogue with its arguments. */
export interface Message {
  key: string;
  args?: Record<string, any>;
}

export interface GameEvent extends Message {
  args: Record<string, any>;
  /** The one seat that may know of it, if it is private. */
  only: number | null;
}

export type Options = Record<string, any>;

export interface Player {
  name: string;
  /** The level of the bot that plays this seat, if one does. */
  bot: string | null;
  /** Whether the seat is a person's. With `bot`, a bot stands in for them. */
  person: boolean;
  online: boolean;
}

export interface Hint {
  /** Null if the advice is not to interrupt. */
  move: string | null;
  why: Message;
  /** For the shell, in a game that has a study board. */
  answer?: Answer | null;
  study?: StudyPosition | null;
}

/** How a game spells, names and draws its dice. Faces count from 1, and 0 is a hidden die. */
export interface DiceSet {
  signs: string;
  nameOf(face: number): string;
  /** Sized by `--die`. */
  Die: FunctionComponent<{ face: number }>;
}

export interface BoardProps<View = any, Coach = any> {
  /** The engine's `present(view)`. In a replay every secret is open, but at a turning point. */
  view: View;
  options: Options;
  /** Whose view it is; null for a spectator, and for a replay's open views. */
  seat: number | null;
  /** In a replay, the seat to draw nearest. */
  near?: number;
  /** The players, by seat. */
  players: Player[];
  /** Their names, followed by those of seats that are not players. Pass it to `t` and `say`. */
  names: string[];
  /** The seats that play is waiting for. */
  waiting: number[];
  /** What `seat` may play now. Empty while the table is paused or the cover is up. */
  legal: string[];
  /** Changes when this seat's question does. Key a half-made choice on it: see `useChoice`. */
  turn: string;
  finished: boolean;
  /** Nothing can be played, so the board leaves out its controls, even for a `seat`. */
  replay: boolean;
  /** The game's events that this seat has seen, oldest first. */
  events: GameEvent[];
  /**
   * The events to animate: those of the latest update, or none after a load or a jump. It is the
   * same array until the next update, so `useEffect(…, [fresh])` runs once for each.
   */
  fresh: GameEvent[];
  /**
   * Several people share this screen, so `view` is what `conceal` leaves. When the cover comes
   * down, the board is drawn anew, and whatever it gave to `toast`, `announce` and `explain` goes.
   */
  concealed: boolean;
  /** The coach's facts about this view; null if the coach is off, and while concealed. */
  coach: Coach | null;
  /** The hint asked for on this turn. The shell says why; the board may preselect the move. */
  hint: Hint | null;
  /** The board opens at the decision, with no move picked and no button favoured. */
  puzzle?: boolean;
  /** On the study board the player makes every seat's moves, so `legal` has those of the seat on turn. */
  everySeat?: boolean;
  /** A move that is sent and not yet stored. Show it as on its way, never as made. */
  pending: string | null;
  /**
   * Send a move, again and again if the connection drops. Resolves to whether it was accepted.
   * The shell shows a refusal, so to say why a move is not allowed, play it. It ignores the second
   * tap of a double tap.
   */
  play(move: string): Promise<boolean>;
  /**
   * Say that the player has seen what the last move showed, as by tapping "Next round". Bots wait
   * for the engine's `pause` at the players' speed (`readingTime`), or until all have said this.
   */
  ready(): void;
  /**
   * A word for what is on screen, which the board sets so that `tips`, `prompt` and `forced` know
   * it. Null at first, and in a replay.
   */
  stage: string | null;
  setStage(stage: string | null): void;
}

/** A step of the guided game. */
export interface Tip {
  /** A tip is read once it is dismissed, or the player plays on under it. It never returns. */
  id: string;
  /** At most about 150 letters. */
  text: string;
  /** A CSS selector of what to point at on the board. */
  target?: string;
}

/** One of a review's `stats` as a share of another. */
export interface Rate {
  /** A message's key. `<name>.count` spells out `{part}` and `{whole}`. */
  name: string;
  part: string;
  whole: string;
}

export interface GameClient<View = any, Coach = any> {
  /**
   * Fills a flex column, whose size `useBoardSize`, `--bw` and `--bh` give: 960 × 752 on a laptop.
   * On the smallest phone it is 320 × 520, or down to 320 × 440 under a tip or a hint (390 if the
   * phone is shared); held sideways, 568 × 272, or down to 568 × 250. It scrolls if the board is
   * taller. Keep the controls at the bottom, so that they stay put.
   * Table talk appears beside the element that has `data-seat="N"`. The shell announces events to
   * screen readers, shows whose move it is, and owns `h1`.
   */
  Board: FunctionComponent<BoardProps<View, Coach>>;
  /** For a TV, if `Board` is drawn too much from one seat's side. Nothing on it is tapped. */
  Screen?: FunctionComponent<BoardProps<View, Coach>>;
  /** The detail under the winner's name when the game is over, such as itemised scores. */
  Result?: FunctionComponent<BoardProps<View, Coach>>;
  /**
   * For a game of dice: each player's rolls against expectation, from all the events of a finished
   * game. With it, the table offers the note "Are the dice fair?".
   */
  Rolls?: FunctionComponent<{ events: GameEvent[]; names: string[] }>;
  /** For the study board. */
  dice?: DiceSet;
  /** What the page of a player's progress shows of their habits. */
  rates?: Rate[];
  /** The seat that lost, in a game that ends with one loser. The result then names it first. */
  loser?(view: View): number | null;
  /**
   * Asked once for each update. For `ms`, or until `ready`, only the first `told` events of `fresh`
   * reach the log and the screen reader, and nothing round the board shows the outcome.
   */
  suspense?(props: BoardProps<View, Coach>): { told: number; ms: number } | null;
  /** Milliseconds that the board needs to show the last move before the result opens. */
  finale: number;
  /** The table of the guided game. */
  guided: { players: number; options?: Options };
  /** Every tip that is true now, the most urgent first. The shell shows the first unread one. */
  tips(props: BoardProps<View, Coach>): Tip[];
  /** What the top bar says on this seat's move, in at most 40 letters. Default: "Your move". */
  prompt?(props: BoardProps<View, Coach>): string | null;
  /** A move that needs no thought. The shell says `says` and plays it after a short pause. */
  forced?(props: BoardProps<View, Coach>): { move: string; says: string } | null;
  /** Whether this decision needs `seat`'s secrets, so that a shared screen is covered first. */
  secret(view: View): boolean;
  /** A seat's view with no more secrets than a spectator's, but with its public decisions. */
  conceal(view: View, options: Options): View;
}

/** The table that some rules are for. */
export interface RulesProps {
  options: Options;
  players: number;
  /** What the game's `rule_facts` says of that table. */
  facts: Record<string, any>;
}

/**
 * The shell prints the rules as `core/rulebook.py` gives them, and puts a figure under the title of
 * `"<section>"` or under the paragraph `"<section>.<name>"`.
 */
export type Figures = Record<string, (props: RulesProps) => ComponentChildren>;

/** What to call a card of a `cards` option. `figures.js` may export one, as `cardTitle`. */
export type CardTitle = (name: string, card: Record<string, any>) => string;

/**
 * One side of paper, drawn in a white box of 190 × 259 mm in the middle of an A4 or Letter page.
 * A back that mirrors its front from left to right lines up when printed on both sides.
 */
export interface Sheet {
  /** Its caption on the screen; not printed. */
  title: string;
  body: ComponentChildren;
}

/**
 * The pieces of the game, to print and cut out. The shell adds the rules, and shows the message
 * `<game>.print.note`: how to print the sheets, and what else the players need.
 */
export type Printable = (table: RulesProps) => Sheet[];
