/** What the server sends. Written by `scripts/client_types.py`: do not edit. */
import type { GameEvent, Message } from "../game.js";

export interface ServerInfo {
  share: string | null;
  lan: boolean;
  languages: string[];
  pace: number;
  release: string;
}

export interface WifiStatus {
  link: string | null;
  fixed: boolean;
}

export interface TunnelStatus {
  state: "failing" | "lost" | "missing" | "open" | "starting";
  link: string | null;
  cause: string | null;
  install: string | null;
}

export interface SharingStatus {
  wifi: WifiStatus | null;
  tunnel: TunnelStatus | null;
}

export interface FlagOption {
  kind: "flag";
  name: string;
  default: any;
  forced: boolean;
}

export interface ChoiceOption {
  kind: "choice";
  name: string;
  default: any;
  values: string[];
}

export interface NumberOption {
  kind: "number";
  name: string;
  default: any;
  low: number;
  high: number;
}

export interface NumbersOption {
  kind: "numbers";
  name: string;
  default: any;
  low: number;
  high: number;
  fewest: number;
  most: number;
}

export interface CountsOption {
  kind: "counts";
  name: string;
  default: any;
  low: number;
  high: number;
}

export interface CardsOption {
  kind: "cards";
  name: string;
  default: any;
  fewest: number;
  most: number;
  numbers: string[];
  low: number;
  high: number;
  choices: Record<string, string[]>;
}

export type Option = FlagOption | ChoiceOption | NumberOption | NumbersOption | CountsOption | CardsOption;

export interface Preset {
  id: string;
  options: Record<string, any>;
  players: number | null;
}

export interface GameInfo {
  game: string;
  players: number[];
  default_players: number;
  options: Option[];
  schemas: Record<number, Option[]>;
  presets: Preset[];
  family: string | null;
  printable: boolean;
  puzzles: boolean;
  themes: string[];
  study: boolean;
  bots: string[];
}

export interface Paragraph {
  name: string;
  text: Message;
  decided: boolean;
}

export interface Section {
  name: string;
  title: Message;
  paragraphs: Paragraph[];
}

export interface Rulebook {
  options: Record<string, any>;
  facts: Record<string, any>;
  sections: Section[];
  without_effect: Record<string, Message>;
}

export interface Summary {
  table: string;
  code: string;
  game: string;
  status: "finished" | "lobby" | "playing";
  number: number;
  names: (string | null)[];
  winner: string | null;
  your_turn: boolean;
  updated: number;
}

export interface Position {
  version: number;
  finished: boolean;
  view: any;
  legal: string[];
  turn: number;
  waiting: number[];
  clock: number | null;
  skippable: boolean;
  out: number[];
  coach: Record<string, any> | null;
}

export interface Seat {
  id: number | null;
  follows: number | null;
  name: string;
  bot: string | null;
  person: boolean;
  online: boolean;
  takeable: boolean;
  wins: number;
  next_round: boolean;
}

export interface SeatRequest {
  id: number;
  name: string;
  seat: number | null;
}

export interface Result {
  number: number;
  game: string;
  names: string[];
  winner: number | null;
  scores: number[];
  counted: boolean;
  players: (number | null)[];
}

export interface You {
  id: number;
  name: string;
  seat: number | null;
  host: boolean;
  asking: boolean;
  parting: Message | null;
}

export interface Table {
  id: string;
  code: string;
  status: "finished" | "lobby" | "playing";
  number: number;
  game: string;
  players: number;
  options: Record<string, any>;
  clock: number | null;
  coach: boolean;
  guided: boolean;
  level: string;
  paused: boolean;
  locked: boolean;
  chat: boolean;
  club: string | null;
  host: number | null;
  host_name: string | null;
  seats: (Seat | null)[];
  requests: SeatRequest[];
  games: Result[];
  you: You | null;
  may: ("adjust" | "ask" | "decline" | "end" | "give_seat" | "hand_over" | "hint" | "join" | "leave" | "move" | "next_game" | "pause" | "reassign" | "remove" | "rename" | "rest" | "say" | "seat_bot" | "set_up" | "sign_out_others" | "skip" | "start" | "take_back" | "withdraw")[];
}

export interface TablePosition {
  version: number;
  finished: boolean;
  view: any;
  legal: string[];
  turn: number;
  waiting: number[];
  clock: number | null;
  skippable: boolean;
  out: number[];
  coach: Record<string, any> | null;
  table: Table;
}

export interface SentFrame {
  step: number;
  seat: number | null;
  move: string | null;
  changes: ([(string | number)[], any])[];
  events: GameEvent[];
  scores: number[];
  waiting: number[];
}

export interface StudyPosition {
  cup: string | null;
  game: string;
  moves: string[];
  options: Record<string, any>;
  palifico: boolean;
  scores: number[];
  seat: number;
}

export interface StudyRound {
  frame: number;
  position: StudyPosition;
  seats: Record<number, number>;
}

export interface SentReplay {
  game: string;
  names: string[];
  options: Record<string, any>;
  finished: boolean;
  winner: number | null;
  frames: SentFrame[];
  rounds: StudyRound[];
}

export interface TurningPoint {
  step: number;
  round: number;
  move: string;
  better: string | null;
  when: Message;
  advice: Message;
  played: Message;
  verdict: Message;
  knew: Message[];
  cost: number;
  percent: number;
  margin: number | null;
  exact: boolean;
  view: any;
  facts: Record<string, any>;
  study: StudyPosition | null;
}

export interface Mistake {
  step: number;
  move: string;
  better: string | null;
  percent: number;
  kind: Message;
  theme: string | null;
  study: StudyPosition | null;
}

export interface PlayerReview {
  seat: number;
  decisions: number;
  lost: number;
  lost_percent: number;
  total: Message[];
  summary: Message[];
  stats: Record<string, number>;
  turning_points: TurningPoint[];
  mistakes: Mistake[];
}

export interface Review {
  game: string;
  names: string[];
  finished: boolean;
  winner: number | null;
  notes: Message[];
  players: PlayerReview[];
}

export interface PuzzleMove {
  move: string | null;
  words: Message;
  chance: number;
  sound: boolean;
  played: boolean;
}

export interface Puzzle {
  game: string;
  names: string[];
  options: Record<string, any>;
  seat: number;
  view: any;
  legal: string[];
  waiting: number[];
  events: GameEvent[];
  coach: Record<string, any>;
  moves: PuzzleMove[];
  exact: boolean;
  reasons: Message[];
  study: StudyPosition | null;
}

export interface BidTrue {
  by_dice: number;
  by_bidding: number;
}

export interface ValuedMove {
  move: string | null;
  words: Message;
  wins: number;
  played: number;
  sound: boolean;
}

export interface Answer {
  source: "estimate" | "solved";
  bid_true: BidTrue | null;
  moves: ValuedMove[];
  why: Message;
}

export interface LastMove {
  made: ValuedMove;
  best: ValuedMove;
  source: "estimate" | "solved";
}

export interface RivalMove {
  words: Message;
  played: number;
  move: string;
}

export interface Holding {
  seat: number;
  faces: number[];
  usual: number;
}

export interface Share {
  words: Message;
  played: number;
}

export interface KindOfCup {
  kind: Message;
  yours: boolean;
  ways: Share[];
}

export interface Studied {
  view: any;
  legal: string[];
  legal_on_turn: string[];
  endings: string[];
  on_turn: number;
  hidden: number[];
  may_reveal: boolean;
  highest_score: number;
  has_palifico: boolean;
  facts?: Record<string, any> | null;
  truth?: Message | null;
  answer?: Answer | null;
  last_move?: LastMove | null;
  rival_moves?: RivalMove[];
  holdings?: Holding[];
  by_cup?: KindOfCup[];
}

export interface OpenTable {
  id: string;
  game: string;
  members: number[];
}

export interface ClubClaim {
  id: number;
  member: number;
  mine: boolean;
}

export interface ClubView {
  id: string;
  code: string;
  name: string;
  stamp: string;
  season: number;
  edition: number;
  roster: number;
  here: number[];
  tables: OpenTable[];
  claims: ClubClaim[];
  you: number | null;
  organising: boolean;
}

export interface Roster {
  roster: number;
  size: number;
  names: Record<number, string>;
}

export interface Standing {
  rank: number;
  member: number;
  games: number;
  wins: number;
  score: number;
}

export interface StandingsView {
  tonight: boolean;
  rows: Standing[];
  games: number;
}

export interface PlayedGame {
  table: string;
  game: string;
  at: number;
  struck: boolean;
  finishers: ([number, number | null])[];
}

export interface State {
  type: "state";
  version: number;
  finished: boolean;
  view: any;
  legal: string[];
  turn: number;
  waiting: number[];
  clock: number | null;
  skippable: boolean;
  out: number[];
  coach: Record<string, any> | null;
  events: GameEvent[];
  partial?: boolean;
  reset?: boolean;
  table?: Table;
  ack?: number;
  more?: boolean;
}

export interface Refused {
  type: "error";
  key: string;
  args: Record<string, any>;
  status: number;
  turn: number | null;
  message: string;
}

export interface Pong {
  type: "pong";
}

export type Incoming = State | Refused | Pong;

export type Phrase = "again" | "bluff" | "dare" | "doubt" | "good-game" | "hurry" | "laugh" | "nice" | "oops" | "ready" | "think" | "wow";

export type Action = "adjust" | "ask" | "decline" | "end" | "give_seat" | "hand_over" | "hint" | "join" | "leave" | "move" | "next_game" | "pause" | "reassign" | "remove" | "rename" | "rest" | "say" | "seat_bot" | "set_up" | "sign_out_others" | "skip" | "start" | "take_back" | "withdraw";
