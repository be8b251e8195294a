import type { Algorithm, Lane, Rule } from "../../engine/protocol";
import { isEmptyClassic } from "../../puzzle";
import { named, namedAt, spelled } from "../../squares";
import { counted, number } from "../numbers";
import { reason } from "./rules";

const INTRODUCTIONS: Record<Algorithm, string> = {
  backtracking: "The search fills the rows from the top, and tries each row’s squares from the left.",
  "forward-checking": "Each queen strikes out what she attacks, so a dead end shows early.",
  mrv: "As forward checking, but the next row is the one with the fewest squares left.",
  "min-conflicts": "From a random board, attacked queens move to quieter squares of their rows.",
  "hill-climbing": "From a random board, each step makes the best of all moves.",
  annealing: "Moves are random, and bad ones are accepted less often as the board cools.",
  genetic: "The boards with the fewest attacks become the parents of the next generation.",
};

const attacks = (count: number) => counted(count, "attack");

const by = (rule: Rule) =>
  ({ region: "in their region", touch: "by touching it", "knight's move": "by a knight’s move" })[
    rule as string
  ] ?? `along the ${rule}`;

function stuckForGood(isPlateau: boolean, sideways = 0): string {
  if (!isPlateau)
    return "Give up in a local minimum: every move is worse, and no restart is left. More restarts would help.";
  const cause =
    sideways > 0
      ? `its ${counted(sideways, "sideways move")} led nowhere`
      : "no move is better, and no sideways move is allowed";
  return `Give up on a plateau: ${cause}. More sideways moves or restarts would help.`;
}

function narrate({ algorithm, event, run, queens, counters }: Lane): string {
  // Only there does each queen go in the row below the last.
  const [size, isRowByRow] = [run.size, isEmptyClassic(run)];
  const goal =
    "to" in event &&
    (event.to_row === undefined ? `column ${event.to + 1}` : named([event.to_row, event.to]));
  switch (event.step) {
    case "ready":
      return `Press Play. ${INTRODUCTIONS[algorithm]}`;
    case "try":
      return `Try row ${event.row + 1}, column ${event.column + 1}. Is it safe?`;
    case "reject":
      if (!event.attacker) return `No: the ${event.line} of ${namedAt(event)} is full.`;
      return `No: the queen on ${namedAt(event.attacker)} attacks ${namedAt(event)} ${by(event.line)}.`;
    case "place":
      if (algorithm !== "backtracking")
        return `Place a queen on ${namedAt(event)}, the row’s next open square.`;
      return `Safe. Place a queen on ${namedAt(event)}${isRowByRow && queens.length < size ? `, and go down to row ${queens.length + 1}` : ""}.`;
    case "backtrack":
      if (algorithm !== "backtracking")
        return `Take back the queen on ${namedAt(event)}, and restore what she struck out.`;
      if (!isRowByRow) return `Nothing is left to try after the queen on ${namedAt(event)}. Take her back.`;
      return `${event.row + 1 < size ? `Row ${event.row + 2} has no square left` : "Look for more"}. Take back the queen on ${namedAt(event)}.`;
    case "choose":
      if ("queen" in event)
        return `Place queen ${event.queen + 1}, who has ${counted(event.left, "square")} left.`;
      return `Fill row ${event.row + 1}, which has ${counted(event.left, "square")} left${algorithm === "mrv" ? ": no row has fewer" : ""}.`;
    case "strike":
      return `The queen on ${namedAt(event)} strikes out ${event.squares.length > 0 ? counted(event.squares.length, "square") : "nothing new"}.`;
    case "dead-end":
      return `A dead end: ${"row" in event ? `row ${event.row + 1}` : `queen ${event.queen + 1}`} has no square left.`;
    case "start":
      return `Start from a random board, with ${attacks(event.attacks)}.`;
    case "restart":
      return `Start again from another random board, with ${attacks(event.attacks)}.`;
    case "move": {
      const move = `Move ${namedAt(event)} to ${goal}`;
      if (event.change === 0) return `${move}: still ${attacks(event.attacks)}.`;
      return `${move}: ${attacks(event.attacks)}, ${event.change < 0 ? "down" : "up"} from ${event.attacks - event.change}.`;
    }
    case "refuse":
      return `Refuse ${namedAt(event)} to ${goal}. It adds ${attacks(event.change)}, so its chance was ${(100 * event.chance).toFixed(1)}%.`;
    case "stay":
      return `The queen on ${namedAt(event)} stays: no square of her row has fewer than ${counted(event.conflicts, "attacker")}.`;
    case "stuck":
      return event.plateau
        ? `Stuck on a plateau at ${attacks(event.attacks)}: no move is better.`
        : `Stuck in a local minimum at ${attacks(event.attacks)}: every move is worse.`;
    case "generation":
      return `Generation ${number(event.number)}: the fittest board has ${attacks(event.attacks)}, and the mean is ${event.mean.toFixed(1)}.`;
    case "give-up":
      if (event.cause === "stuck") return stuckForGood(event.plateau, run.sideways);
      return `Give up: ${event.cause === "frozen" ? "the board has frozen" : `${counted(counters.steps, "step")} found no solution`}.`;
    case "impossible":
      return `No search can start. ${reason(event.reason, run)}`;
    case "solution":
      return `Solution ${number(counters.solutions)}: ${spelled(queens)}.`;
    case "end":
      return `The search is over: ${counted(counters.solutions, "solution")}, from ${counted(counters.tried, "square")} tried.`;
  }
}

const goalOf = (solution?: number) => (solution ? `reach solution ${number(solution)}` : "finish the search");

const lookingAhead = (row: string) => [
  "solve():",
  "  if the board is full: report it; return",
  "  if an empty row has no square: return",
  `  row = ${row}`,
  "  for each square left in the row:",
  "    place a queen on it",
  "    strike out what she attacks",
  "    solve()",
  "    take her back; restore the squares",
];

export const watch = {
  controls: "Playback",
  restart: "Back to the start",
  back: "Step back",
  play: "Play",
  pause: "Pause",
  forward: "Step forward",
  jump: "Next solution",
  speed: "Speed",
  perSecond: (steps: number) => `${counted(steps, "step")}/s`,
  stopAtSolution: "Pause at solutions",
  step: (step: number) => `Step ${number(step)}`,
  winding: "Searching ahead…",
  narrate,
  algorithm: "Algorithm",
  algorithms: {
    backtracking: "Backtracking",
    "forward-checking": "Forward checking",
    mrv: "Fewest squares (MRV)",
    "min-conflicts": "Min-conflicts",
    "hill-climbing": "Hill climbing",
    annealing: "Annealing",
    genetic: "Genetic",
  },
  versus: "Second algorithm",
  compare: "Compare with…",
  alone: "No comparison",
  beside: (algorithm: string) => `vs. ${algorithm}`,
  twice: "The settings are for A, and B has the defaults.",
  race: {
    title: "Work, in checks",
    running: "When both reach their next solution, their checks tell which did less work.",
    waits: (first: string, other: string) => `${first} waits at its solution until ${other} has one too.`,
    goesOn: (one: string, ended: string) => `${ended} ended at its first solution, and ${one} has gone on.`,
    alone: (one: string, other: string) => `Only ${one} found a solution. ${other} gave up.`,
    neither: "Neither found a solution, so neither has won.",
    won: (solution: number | undefined, winner: string, least: number, most: number) =>
      `${winner} did less work to ${goalOf(solution)}: ${counted(least, "check")} against ${number(most)}.`,
    level: (solution: number | undefined, checks: number) =>
      `Both did the same work to ${goalOf(solution)}: ${counted(checks, "check")}.`,
  },
  seed: "Seed",
  shuffle: "Another random start",
  settings: {
    sideways: "Sideways moves",
    restarts: "Restarts",
    temperature: "Temperature",
    cooling: "Cooling",
    population: "Population",
    mutation: "Mutation",
  },
  code: {
    backtracking: [
      "solve(row):",
      "  if row > n: report a solution; return",
      "  for column in 1 … n:",
      "    if the square is attacked: skip it",
      "    place a queen on it",
      "    solve(row + 1)",
      "    take the queen back",
    ],
    "forward-checking": lookingAhead("the topmost empty row"),
    mrv: lookingAhead("the one with the fewest squares"),
    "min-conflicts": [
      "start from a random board",
      "while queens attack:",
      "  pick an attacked queen at random",
      "  put her on her row’s least attacked square",
      "report the solution",
    ],
    "hill-climbing": [
      "start from a random board",
      "while queens attack:",
      "  find the move to the fewest attacks",
      "  if it is better: make it",
      "  else if level, and allowed: make it",
      "  else if a restart is left: restart",
      "  else: give up",
      "report the solution",
    ],
    annealing: [
      "start from a random board",
      "while queens attack:",
      "  if T < 0.01: give up",
      "  pick a move at random",
      "  if it adds no attack: make it",
      "  else: do so by chance exp(−added/T)",
      "  T = T × cooling",
      "report the solution",
    ],
    genetic: [
      "start from many random boards",
      "while queens attack on the fittest:",
      "  keep it; replace each other board:",
      "    pick two fit parents",
      "    join one’s top to the other’s bottom",
      "    perhaps move a random queen",
      "report the solution",
    ],
  },
  soFar: "So far",
  counters: {
    tried: "Squares tried",
    rejected: "Rejected",
    backtracks: "Backtracks",
    restarts: "Restarts",
    checks: "Checks",
    attacks: "Attacks now",
    solutions: "Solutions",
  },
  /** What `queenly compare` counts as a step. */
  steps: {
    backtracking: "Queens placed",
    "forward-checking": "Queens placed",
    mrv: "Queens placed",
    "min-conflicts": "Queens picked",
    "hill-climbing": "Moves made",
    annealing: "Moves tried",
    genetic: "Generations",
  },
  checksHelp: "Tests of whether two squares share a line: the same work in every algorithm.",
  tree: "Search tree",
  treeName: (nodes: number, depth: number) =>
    `The search tree has ${counted(nodes, "node")}. The search is at depth ${depth}.`,
  hidden: (nodes: number, solutions: number) =>
    `Not shown: ${counted(nodes, "earlier node")}${solutions > 0 ? `, with ${counted(solutions, "solution")}` : ""}.`,
  legend: { current: "On the board", left: "Taken back", dead: "Dead end", solved: "Solution" },
  treeHelp: (inAnyOrder: boolean) => `Level = ${inAnyOrder ? "queens placed" : "row"}, number = column`,
  chart: "Attacks at each step",
  chartName: (first: number, least: number, steps: number) =>
    `The attacks began at ${first}, and were ${least} at their fewest in ${counted(steps, "step")}.`,
  costs: "The attacks after each move",
  costsHelp:
    "An attack is a pair of queens on one line. Each square shows the attacks if its row’s queen moved there, and the fewest are green.",
  populationHelp:
    "An attack is a pair of queens on one line. These are the fittest boards, with their attacks.",
  keys: "Keys: Space plays and pauses, ← and → step, and Shift+→ finds the next solution.",
  command: "The same steps:",
};
