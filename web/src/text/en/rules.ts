import type { Group, Puzzle, Reason, Setup } from "../../engine/protocol";
import { isNoTouch, queensWanted, rulesOf, starsOf, widthOf } from "../../puzzle";
import { letterOf } from "../../squares";
import { counted } from "../numbers";

const NAMES: Record<string, string> = {
  toroidal: "Torus",
  super: "Superqueens",
  semi: "Semi-queens",
  "no-touch": "No touching",
};
const MOVES: Record<string, string> = {
  toroidal: "Lines wrap around the edges.",
  super: "Queens also move as knights.",
  semi: "Only the diagonals that rise to the right count.",
};

export const piece = (stars: number): string => (stars > 1 ? "star" : "queen");

export const groupName = ([kind, index]: Group, setup: Setup): string =>
  kind === "region"
    ? `Region ${letterOf(setup, index)}`
    : `${kind === "row" ? "Row" : "Column"} ${index + 1}`;

export function reason(reason: Reason, setup: Setup): string {
  switch (reason.kind) {
    case "attack":
      return `The ${piece(starsOf(setup))}s on the board break a rule.`;
    case "blocked":
      return "A queen stands on a blocked square.";
    case "exhausted":
      return "Every way to go on runs into a dead end.";
    default:
      return `${groupName([reason.kind, reason.index], setup)} has no open square.`;
  }
}

const name = (rules?: string): string =>
  rules
    ?.split(",")
    .map((rule) => NAMES[rule])
    .join(" + ") ?? "Classic queens";

function tell(puzzle: Puzzle): string {
  const [stars, wanted] = [starsOf(puzzle), queensWanted(puzzle)];
  const groups = puzzle.regions ? "row, column and region" : "row and column";
  const each = `${stars > 1 ? `${stars} stars` : "one queen"} in each ${groups}`;
  const isFull = !puzzle.place && widthOf(puzzle) === puzzle.size;
  const goal = `${isFull ? `Put ${each}` : `Place ${wanted}, at most ${each}`}. No two may touch, even at a corner.`;
  return [
    isNoTouch(puzzle) ? goal : `Place ${counted(wanted, "queen")}, so that none attacks another.`,
    ...rulesOf(puzzle).map((rule) => MOVES[rule]),
    puzzle.walls && "Walls stop attacks.",
    puzzle.given.length > 0 && `The white ${piece(stars)}s are given.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export const rules = {
  title: "Rules and shape",
  moves: "Moves",
  name,
  kind: (setup: Setup): string =>
    starsOf(setup) > 1 ? "Star Battle" : setup.regions ? "Regions" : name(setup.rules),
  tell,
  width: "Columns",
  stars: "Stars",
  place: "Number to place",
  walls: "Walls",
  wall: "wall",
  wallsHelp: "Choose squares to build walls on. A wall holds no queen, and stops attacks.",
  fromPlay: "Use the board from Play",
  empty: "Empty board",
};
