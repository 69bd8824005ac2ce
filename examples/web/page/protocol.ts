// What the page asks of the engine, and what it is told. engine/bridge.cpp is the other side.

export interface Setup {
  rule: string;
  heaps: string;
  ending: string;
  first: string;
  opponent: string;
}

/** 0 is "you" or the first person, and 1 the opponent. */
export type Player = 0 | 1;

interface NamedRow {
  name: string;
  size: string;
  term: number;
  isPlayable: boolean;
}

export interface DrawnRow extends NamedRow {
  form: "drawn";
  pieces: { isOffered: boolean; isPicked: boolean }[];
  /** What a touch picks: a piece and all after it, a run of pieces, or nothing. */
  gesture: "end" | "run" | "none";
  /** Where the row is cut, or null if the rule has no such move. */
  cuts: number[] | null;
}

export interface TypedRow extends NamedRow {
  form: "typed";
  take: string;
  splitOff: string | null;
}

export type Row = DrawnRow | TypedRow | (NamedRow & { form: "number" });

export interface Board {
  terms: { rule: string; spansRows: boolean }[];
  rows: Row[];
}

export interface Line {
  name: string;
  size: string | null;
}

export interface BlockTable {
  lines: (Line & { value: string; blocks: boolean[] })[];
  columns: { power: number; count: number; isOdd: boolean }[];
}

export interface Quotient {
  lines: (Line & { element: string })[];
  product: string;
}

export interface Lesson {
  method: "nim-sum" | "bouton" | "quotient" | "closed-form" | "search";
  moverWins: boolean;
  stage: "before-switch" | "switch" | "after-switch" | null;
  table: BlockTable | null;
  quotient: Quotient | null;
  /** For a lone pile: the sizes up to its own that lose for whoever faces them. */
  losingSizes: number[] | null;
}

export interface PastMove {
  player: Player;
  words: string;
  isGuess: boolean;
}

export interface View {
  /** The whole game, for the engine's eyes only. */
  record: string;
  isMisere: boolean;
  hasComputer: boolean;
  board: Board;
  taken: [number, number] | null;
  history: PastMove[];
  player: Player;
  isComputersTurn: boolean;
  winner: Player | null;
  canUndo: boolean;
  /** The picked move in words, if it is legal. Otherwise `fault` says why not. */
  move: string | null;
  fault: string;
  /** Of the position that `move` would leave, or else of the one on the board. */
  lesson: Lesson | null;
}

export interface TurningPoint {
  number: number;
  board: Board;
  /** Of the position that the losing move left. */
  lesson: Lesson | null;
  better: string;
  canGoBack: boolean;
}

export interface Period {
  start: string;
  length: string;
  saltus: string;
}

export interface ShortList {
  numbers: number[];
  hasMore: boolean;
}

export interface SparseSpace {
  mask: number;
  dependsOnParity: boolean;
  rareCount: number;
  lastRare: number;
  rareValues: ShortList;
  commonValues: ShortList;
}

export interface Sequence {
  rule: string;
  last: number;
  largest: number;
  largestAt: number;
  firstValues: number[];
  /** A heap, its value, the next heap, and so on. */
  points: Record<"losing" | "rare" | "common", number[]>;
  period: { proved: Period | null; observed: Period | null; searchedTo: number };
  sparseSpace: SparseSpace | null;
  losingCount: number;
  losingHeaps: ShortList;
}

export type Picking =
  | { action: "touch-piece"; row: number; piece: number }
  | { action: "touch-gap"; row: number; gap: number }
  | { action: "type"; row: number; take: string; splitOff: string };

export type Action =
  | Picking
  | { action: "put-back" | "play" | "hint" | "undo" }
  | { action: "think"; inAHurry: boolean }
  | { action: "go-back"; number: number };

export type Request =
  | (Action & { record: string })
  | { action: "start"; setup: Setup; seed: number }
  | { action: "review"; record: string }
  | { action: "explore"; rule: string; last: string };

export type Answer<Asked extends Request> = Asked extends { action: "explore" }
  ? Sequence
  : Asked extends { action: "review" }
    ? TurningPoint | null
    : View;

export type Reply = { answer: unknown } | { error: string; field: string | null };

/** The worker first gets the engine, compressed and in base 64. */
export type ToWorker = { packed: string } | { request: Request };
export type FromWorker = Reply | { progress: number } | { crash: string };
