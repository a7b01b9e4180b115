/** What the server sends. `docs/api.md` describes each field. */
import type { GameEvent, Message, Options, Player } from "../game.js";

export interface ServerInfo {
  share: string | null;
  lan: boolean;
}

interface Named<Kind, Value> {
  kind: Kind;
  name: string;
  default: Value;
}
interface Range {
  low: number;
  high: number;
}
export type Card = Record<string, number | string>;
export type CardsOption = Named<"cards", Record<string, Card>> &
  Range & { fewest: number; most: number; numbers: string[]; choices: Record<string, string[]> };
export type Option =
  | (Named<"flag", boolean> & { forced: boolean })
  | (Named<"choice", string> & { values: string[] })
  | (Named<"number", number> & Range)
  | (Named<"numbers", number[]> & Range & { fewest: number; most: number })
  | (Named<"counts", Record<string, number>> & Range)
  | CardsOption;

export interface GameInfo {
  game: string;
  players: number[];
  default_players: number;
  schemas: Record<number, Option[]>;
  presets: { id: string; options: Options }[];
  family: string | null;
  printable: boolean;
  bots: string[];
}

export interface Rulebook {
  options: Options;
  facts: Record<string, any>;
  sections: {
    name: string;
    title: Message;
    paragraphs: { name: string; text: Message; decided: boolean }[];
  }[];
}

export interface Seat extends Player {
  takeable: boolean;
  next_round: boolean;
  id: number | null;
  wins: number;
}

export interface SeatRequest {
  id: number;
  name: string;
  seat: number | null;
}

export interface You {
  id: number;
  name: string;
  seat: number | null;
  host: boolean;
  asking: boolean;
  reclaim: number | null;
  seen_by: string | null;
}

export interface Table {
  id: string;
  code: string;
  status: "lobby" | "playing" | "finished";
  number: number;
  game: string;
  players: number;
  options: Options;
  clock: number | null;
  coach: boolean;
  guided: boolean;
  paused: boolean;
  locked: boolean;
  chat: boolean;
  host: number | null;
  seats: (Seat | null)[];
  requests: SeatRequest[];
  games: {
    number: number;
    game: string;
    names: string[];
    winner: number;
    scores: number[];
    counted: boolean;
  }[];
  you: You | null;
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
  coach?: unknown;
}

export type Incoming =
  | (Position & {
      type: "state";
      events: GameEvent[];
      table?: Table;
      reset?: true;
      more?: true;
      ack?: number;
    })
  | (Message & { type: "error"; status: number; turn?: number })
  | { type: "pong" };

export type Phrase =
  | "bluff"
  | "dare"
  | "nice"
  | "doubt"
  | "laugh"
  | "wow"
  | "think"
  | "oops"
  | "hurry"
  | "again"
  | "good-game"
  | "ready";

export interface Summary {
  table: string;
  code: string;
  game: string;
  status: Table["status"];
  names: (string | null)[];
  winner: number | null;
  your_turn: boolean;
}

export interface Frame {
  step: number;
  view: any;
  events: GameEvent[];
  scores: number[];
  waiting: number[];
}

export interface Replay {
  game: string;
  names: string[];
  options: Options;
  finished: boolean;
  winner: number | null;
  frames: Frame[];
}

export interface TurningPoint {
  step: number;
  played: Message;
  advice: Message;
  knew: Message[];
  verdict: Message;
}

export interface Review {
  notes: Message[];
  players: { seat: number; summary: Message[]; turning_points: TurningPoint[] }[];
}
