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
  /** Each is null if no move of this row needs it. */
  take: string | null;
  splitOff: string | null;
}

export type Row = DrawnRow | TypedRow | (NamedRow & { form: "number" });

/** One rule of a sum, with its moves in whole sentences. */
export interface Rule {
  title: string;
  moves: string;
}

export interface Board {
  terms: { title: string; spansRows: boolean }[];
  rows: Row[];
}

export interface Line {
  name: string;
  size: string | null;
}

export interface BlockTable {
  lines: (Line & { value: string; blocks: boolean[] })[];
  columns: { power: number; count: number; isBalanced: boolean }[];
  /** What matters of a count is its remainder by this. */
  modulus: number;
}

export interface Quotient {
  lines: (Line & { element: string })[];
  product: string;
}

export interface Lesson {
  theorem: string;
  /** For the player to move on the board, whichever move is picked. So is `isSwitch`. */
  advice: string;
  isSwitch: boolean;
  moverWins: boolean;
  table: BlockTable | null;
  quotient: Quotient | null;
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
  rules: Rule[];
  board: Board;
  /** Of those drawn so far in this game. */
  longestRow: number;
  taken: [number, number] | null;
  history: PastMove[];
  player: Player;
  isComputersTurn: boolean;
  winner: Player | null;
  canUndo: boolean;
  /** The picked move in words, if it is legal. Otherwise `fault` says why not. */
  move: string | null;
  fault: string;
  /** Of the position that `move` would leave, or else of the one on the board. After a game, of the first. */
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

export interface PeriodSearch {
  proved: Period | null;
  observed: Period | null;
  searchedTo: number;
}

export interface ShortList<Item = number> {
  items: Item[];
  hasMore: boolean;
}

export interface SparseSpace {
  mask: number;
  dependsOnParity: boolean;
  rareCount: number;
  lastRare: number;
  /** As they are at an even heap. */
  rareValues: ShortList;
  commonValues: ShortList;
}

export interface Sequence {
  kind: "values";
  last: number;
  largest: number;
  largestAt: number;
  firstValues: number[];
  /** A heap, its value, the next heap, and so on. */
  points: Record<"losing" | "rare" | "common", number[]>;
  /** Null in misère play. */
  period: PeriodSearch | null;
  sparseSpace: SparseSpace | null;
  losingCount: number;
  losingHeaps: ShortList;
  /** Whether a limit made `last` less than was asked for. */
  isCutShort: boolean;
}

export interface Pairs {
  kind: "pairs";
  last: number;
  axes: [string, string];
  /** The two heaps of a lost position, those of the next, and so on. */
  points: number[];
  losingCount: number;
  losingPairs: ShortList<[number, number]>;
}

export type Explored = (Sequence | Pairs) & { rules: Rule[]; notation: string; isMisere: boolean };

export interface Question {
  rule: string;
  last: string;
  ending: string;
  plot: string;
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
  | { action: "explore"; question: Question };

export type Answer<Asked extends Request> = Asked extends { action: "explore" }
  ? Explored
  : Asked extends { action: "review" }
    ? TurningPoint | null
    : View;

export type Reply = { answer: unknown } | { error: string; field: string | null };

/** The worker first gets the engine, compressed and in base 64. */
export type ToWorker = { packed: string } | { request: Request };
export type FromWorker = Reply | { progress: number } | { crash: string };
