// What crates/queenly-wasm takes and gives. Rows and columns count from 0.

export type Square = readonly [row: number, column: number];
export type Tile = readonly [row: number, column: number, size: number];
/** What two queens can break. */
export type Rule = Group[0] | `${"" | "wrapped "}${"diagonal" | "anti-diagonal"}` | "knight's move" | "touch";
export type Colour = readonly [red: number, green: number, blue: number];
export type Columns = readonly number[];
/** The region of each square. They are numbered from 0, with no gap. */
export type Regions = readonly (readonly number[])[];

/** In place of a region, for a square in none. */
export const HOLE = 255;

export const RULES = ["toroidal", "super", "semi", "no-touch"] as const;
export const MAX_STARS = 8;

export const LIMITS = { watch: 32, play: 32, solutions: 100, build: 400 } as const;
/** The most open rows whose solutions are counted. */
export const MAX_COUNTED = 18;

/** An empty board. With a size alone, it is the classic one. */
export interface Setup {
  /** The rows, and the columns too unless there is a `width`. */
  size: number;
  width?: number;
  /** As `--rules`, `--stars` and `--place` take them. */
  rules?: string;
  stars?: number;
  place?: number;
  walls?: readonly Square[];
  regions?: Regions;
  /** Of each region. */
  letters?: readonly string[];
  colours?: readonly Colour[];
}

export interface Picture extends Setup {
  queens: readonly Square[];
  blocks?: readonly Square[];
  tiles?: readonly Tile[];
}

export interface Puzzle extends Setup {
  /** The puzzle's queens and blocks. */
  given: readonly Square[];
  barred: readonly Square[];
}

export interface Position extends Puzzle {
  /** The player's own queens and crosses, oldest first. */
  queens: readonly Square[];
  blocks: readonly Square[];
}

export interface Attack {
  queens: readonly [Square, Square];
  line: Rule;
  /** Unless the rules are classic: a second rule that the pair breaks, and the SVG path from one to the other. */
  also?: Rule | null;
  path?: string;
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
  /** Only under other rules. */
  rules?: string;
  /** With several stars, the groups that have too few or too many. */
  miscounts?: { group: Group[0]; number: number; queens: number }[];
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
export type Run = Puzzle & { algorithm: Algorithm; seed?: number } & Partial<Record<Setting, number>>;

export interface Place {
  row: number;
  column: number;
}

/** What forward checking fills: a row, or where rows do not take one queen each, a queen. */
export type Variable = { row: number } | { queen: number };

/** As `queenly trace --json` prints it. Before the first of those comes "ready", and after the last "end". */
export type SearchEvent =
  | { step: "ready" | "solution" | "end" }
  | ({ step: "try" | "place" | "backtrack" } & Place)
  | ({ step: "reject"; attacker: Place | null; line: Rule; path?: string } & Place)
  | ({ step: "choose"; left: number } & Variable)
  | ({ step: "strike"; squares: Place[] } & Place)
  | ({ step: "dead-end" } & Variable)
  | { step: "start" | "restart"; attacks: number }
  | ({ step: "move"; to: number; to_row?: number; attacks: number; change: number } & Place)
  | ({ step: "refuse"; to: number; to_row?: number; change: number; chance: number } & Place)
  | ({ step: "stay"; conflicts: number } & Place)
  | { step: "stuck"; attacks: number; plateau: boolean }
  | { step: "generation"; number: number; attacks: number; mean: number }
  | { step: "give-up"; cause: "max-steps" | "max-checks" | "stuck" | "frozen"; plateau: boolean }
  | { step: "impossible"; reason: Reason };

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
  /** The page adds this from its request. */
  run: Run;
  algorithm: Algorithm;
  /** Less than the frame's, if this search has waited for the other. */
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
  /** Whether there is a solution, and every search has one or has ended. */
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

export const LEVELS = [1, 2, 3, 4, 5] as const;

export interface Recipe {
  size: number;
  regions: boolean;
  /** For given queens. */
  rules?: string;
  stars?: number;
  level?: number;
  /** Of the regions. */
  symmetry?: "half-turn" | "quarter-turn";
}

/** A puzzle's solutions, and if there is just one, how hard it is to find. */
export type Grade = { solutions: "none" | "several" } | { solutions: "one"; level: number | null };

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

export type Queens = readonly Square[];
/** A solution, and on an empty classic board its three turns clockwise and its four mirror images. */
export type Images = readonly [Queens, ...Queens[]];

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
  | { kind: "notOneBoard" | "notOneQueenARow" | "otherRules" | "impossible" | "unreached" }
  | { kind: "notPicture" | "noClipboard" }
  | { kind: "productTooLarge"; size: number; limit: number }
  | { kind: "unreadable"; line: number; message: Message }
  | { kind: "other" | "engine"; cause: string };

interface Exchanges {
  watch: [{ runs: Run[]; from: number; to: number; stopAtSolution: boolean }, Frame];
  inspect: [{ position: Position }, { report: Report; attacked: Square[] }];
  survey: [{ position: Position }, Survey];
  completions: [{ position: Position }, string];
  grade: [Puzzle, Grade];
  hint: [{ position: Position }, Hint];
  solve: [
    { position: Position },
    (
      | { kind: "solved"; queens: Square[]; blocks: Square[]; afresh: boolean }
      | { kind: "impossible"; reason: Reason }
    ),
  ];
  puzzle: [{ seed: number } & Recipe, { picture: Picture }];
  read: [{ text: string; index?: number }, Reading];
  count: [Puzzle, Census];
  page: [
    Puzzle & { unique: boolean; start: number; length: number },
    { boards: Images[]; total: number | null },
  ];
  find: [{ columns: Columns; unique: boolean }, { rank: number; image: number }];
  map: [Puzzle, HeatMap];
  estimate: [Puzzle, string];
  shares: [Puzzle, HeatMap];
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
