// What crates/queenly-wasm takes and gives. Rows and columns count from 0.

export type Square = readonly [row: number, column: number];
export type Tile = readonly [row: number, column: number, size: number];
export type Line = "row" | "column" | "diagonal" | "anti-diagonal";
export type Columns = readonly number[];
/** The region of each square. They are numbered from 0, with no gap. */
export type Regions = readonly (readonly number[])[];

export const LIMITS = { watch: 32, play: 32, solutions: 100, build: 400 } as const;
/** The most open rows whose solutions are counted. */
export const MAX_COUNTED = 18;

export interface Picture {
  size: number;
  queens: readonly Square[];
  blocks?: readonly Square[];
  tiles?: readonly Tile[];
  regions?: Regions;
}

export interface Position {
  size: number;
  /** The puzzle's queens and blocks. */
  given: readonly Square[];
  barred: readonly Square[];
  /** The player's own, oldest first. */
  queens: readonly Square[];
  blocks: readonly Square[];
  regions?: Regions;
}

export interface Attack {
  queens: readonly [Square, Square];
  line: Line | "region" | "touch";
}

/** As `queenly check --json` prints it. */
export interface Report {
  n: number;
  queens: number;
  valid: boolean;
  attacking_pairs: number;
  attacks: Attack[];
  empty_row_count: number;
  empty_rows: number[];
  forbidden_queens: Square[];
  class_size: number | null;
  toroidal: boolean | null;
  /** Only on a board of regions. */
  rules?: string;
}

export const ALGORITHMS = [
  "backtracking",
  "forward-checking",
  "mrv",
  "min-conflicts",
  "hill-climbing",
  "annealing",
  "genetic",
] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
export type Setting = "sideways" | "restarts" | "temperature" | "cooling" | "population" | "mutation";
export type Run = { size: number; algorithm: Algorithm; seed?: number } & Partial<Record<Setting, number>>;

export interface Place {
  row: number;
  column: number;
}

/** As `queenly trace --json` prints it. Before the first of those comes "ready", and after the last "end". */
export type SearchEvent =
  | { step: "ready" | "solution" | "end" }
  | ({ step: "try" | "place" | "backtrack" } & Place)
  | ({ step: "reject"; attacker: Place; line: Line } & Place)
  | { step: "choose"; row: number; left: number }
  | ({ step: "strike"; squares: Place[] } & Place)
  | { step: "dead-end"; row: number }
  | { step: "start" | "restart"; attacks: number }
  | ({ step: "move"; to: number; attacks: number; change: number } & Place)
  | ({ step: "refuse"; to: number; change: number; chance: number } & Place)
  | ({ step: "stay"; conflicts: number } & Place)
  | { step: "stuck"; attacks: number; plateau: boolean }
  | { step: "generation"; number: number; attacks: number; mean: number }
  | { step: "give-up"; cause: "max-steps" | "max-checks" | "stuck" | "frozen" };

export type Counter =
  "tried" | "rejected" | "steps" | "backtracks" | "restarts" | "checks" | "attacks" | "solutions";

/** `depth` is the number of queens that were on the board before her. */
export type Placement = readonly [depth: number, square: Square];

/** The attacks so far. Each point has the fewest and the most of `stride` steps. */
export interface History {
  steps: number;
  stride: number;
  points: [least: number, most: number][];
}

export interface Local {
  report: Report;
  /** The attacks that would be left if the queen of its row moved to each square. */
  costs: [Square, number][];
  history: History;
  temperature: number | null;
  /** The fittest boards of a genetic search, with their attacks. */
  population: [Square[], number][];
}

/** One search at one step. */
export interface Lane {
  size: number;
  algorithm: Algorithm;
  /** Less than the frame's, if this search ended earlier. */
  step: number;
  event: SearchEvent;
  queens: Square[];
  counters: Record<Counter, number>;
  /** Of a systematic search: the latest placements and their ancestors, in the order of placing. */
  tree?: Placement[];
  struck?: Square[];
  local?: Local;
}

export interface Frame {
  step: number;
  /** False if the step asked for is further on: ask again. */
  arrived: boolean;
  /** Whether a search came to a solution in this very step. */
  solved: boolean;
  ended: boolean;
  lanes: Lane[];
}

export type Reason = { kind: "attack" | "blocked" | "exhausted" } | { kind: Group[0]; index: number };

export type Survey =
  | { kind: "none"; reason: Reason }
  | { kind: "all"; count: number; uses: number[][] }
  | { kind: "many"; moreThan: number };

export type Group = readonly [kind: "row" | "column" | "region", index: number];

/** One step of a hint's reason. The last places a queen, and those before it strike out squares. */
export interface Reasoning {
  kind: "forced" | "covering" | "confined" | "blocks" | "counting" | "trial" | "search" | "choice";
  queen: Square | null;
  struck: Square[];
  /** The groups that it speaks of, and those of another kind that they lie in or cross. */
  groups: Group[];
  within: Group[];
  forced: Square[];
  /** In English. */
  words: string;
  chinese: string;
}

export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** `level` runs from 1 to 5, and is the whole part of `score`. */
export interface Rating {
  difficulty: Difficulty;
  level: number;
  score: number;
}

export interface Recipe {
  regions: boolean;
  difficulty?: Difficulty;
}

export type Hint =
  | { kind: "place"; square: Square; steps: Reasoning[] }
  | { kind: "remove" | "unblock"; square: Square; enough: boolean }
  | { kind: "impossible"; reason: Reason }
  | { kind: "solved" };

/** What the reader says of a text: its kind, the fields of that kind, and the library's own sentence. */
export interface Message {
  kind: string;
  english: string;
  [field: string]: string | number | number[];
}

export interface Reading {
  boards: number;
  valid: number;
  index: number;
  report: Report;
  /** Whether it is a board to complete, and no answer. */
  puzzle?: true;
  notes: Message[];
  /** Null for a board too large to draw. */
  picture: Picture | null;
}

/**
 * What a picture shows. Without a `fault`, the regions are sure. With one, they are a guess for the player to correct,
 * which may have too few or too many regions, or they are null, since there is no whole grid.
 */
export interface Scan {
  regions: Regions | null;
  /** Red, green and blue of each region, unless the board is in black and white. */
  colours: (readonly [number, number, number])[] | null;
  /** The squares with a player's queens or crosses, which are left out. */
  marked: Square[];
  fault: Message | null;
  notes: Message[];
}

export interface Census {
  solutions: number;
  unique: number;
  classes: [members: number, count: number][];
}

/** A solution, its three turns clockwise, and its four mirror images. */
export type Images = readonly [Columns, ...Columns[]];

/** An estimated map has no total, and its uses are fractions of one. */
export interface HeatMap {
  solutions?: number;
  uses: number[][];
  svg: string;
}

export interface Checked {
  picture: Picture;
  report: Report;
}

export type Flaw = "outerIsWrong" | "innerIsWrong" | "innerIsNotToroidal" | "sizeIsNeverToroidal";

export type Failure =
  | { kind: "size" | "tooLong"; limit: number }
  | { kind: "noSolution" | "noSuchPuzzle"; size: number }
  | { kind: "regionsSize"; least: number; most: number }
  | { kind: "notOneBoard" | "notOneQueenARow" | "otherRules" }
  | { kind: "productTooLarge"; size: number; limit: number }
  | { kind: "unreadable"; line: number; message: Message }
  | { kind: "other" | "engine"; cause: string };

interface Exchanges {
  watch: [{ runs: Run[]; from: number; to: number; stopAtSolution: boolean }, Frame];
  inspect: [{ position: Position }, { report: Report; attacked: Square[] }];
  survey: [{ position: Position }, Survey];
  completions: [{ position: Position }, string];
  hint: [{ position: Position }, Hint];
  /** Null unless the puzzle, without the player's moves, has just one solution. */
  rate: [{ position: Position }, Rating | null];
  solve: [
    { position: Position },
    (
      | { kind: "solved"; queens: Square[]; blocks: Square[]; afresh: boolean }
      | { kind: "impossible"; reason: Reason }
    ),
  ];
  puzzle: [{ size: number; seed: number } & Recipe, { picture: Picture } & Rating];
  read: [{ text: string; index?: number }, Reading];
  count: [{ size: number }, Census];
  page: [
    { size: number; unique: boolean; start: number; length: number },
    { boards: Images[]; total: number | null },
  ];
  find: [{ columns: Columns; unique: boolean }, { rank: number; image: number }];
  map: [{ size: number }, HeatMap];
  estimate: [{ size: number }, string];
  shares: [{ size: number }, HeatMap];
  /** The `data` of an `ImageData` goes with it, as the option `pixels`. */
  scan: [{ width: number; height: number }, Scan];
  divide: [
    { size: number },
    Checked & { method: "divide" | "formula"; division: [tile: number, corner: number] | null },
  ];
  factor: [{ text: string }, Checked];
  product: [{ outer: string; inner: string }, Checked & { flaw: Flaw | null }];
  svg: [{ picture: Picture }, string];
}

export type Ask = keyof Exchanges;
export type Request<A extends Ask> = Exchanges[A][0];
export type Answer<A extends Ask> = Exchanges[A][1];

/** From the worker: any number of progress reports, then one of the others. */
export type WorkerMessage = { progress: number } | { value: unknown } | { failure: Failure };
