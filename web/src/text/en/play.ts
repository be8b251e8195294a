import type { Grade, Message, Reason, Setup, Square } from "../../engine/protocol";
import { starsOf } from "../../puzzle";
import { named } from "../../squares";
import type { Advice } from "../../views/play/useHelp";
import { counted, number } from "../numbers";
import { piece, reason } from "./rules";

function advise(advice: Advice, setup: Setup): string {
  const queen = piece(starsOf(setup));
  switch (advice.kind) {
    case "thinking":
      return "Thinking…";
    case "making":
      return "Making a puzzle…";
    case "fixed":
      return "That square is part of the puzzle.";
    case "afresh":
      return "Your moves led to no solution, so this is the puzzle’s own.";
    case "solved":
      return "Nothing is left to do.";
    case "impossible":
      return `This board has no solution, whatever moves you make. ${reason(advice.reason, setup)}`;
    case "place": {
      const { steps, square, told = 0 } = advice;
      const words =
        steps[told]?.words.replaceAll("queen", queen) ??
        `A ${queen} on ${named(square)} leads to a solution.`;
      return `${steps.length > 1 ? `${told + 1}/${steps.length}: ` : ""}${words}`;
    }
    case "unblock":
      return advice.enough
        ? `The cross on ${named(advice.square)} is wrong. Take it away, and the board can be finished.`
        : `Your crosses leave no solution. Take away the one on ${named(advice.square)}; more must follow.`;
    case "remove":
      return advice.enough
        ? `The ${queen} on ${named(advice.square)} is wrong. Take it back, and the board can be finished.`
        : `It first went wrong with the ${queen} on ${named(advice.square)}. Take it back; more must follow.`;
  }
}

export const play = {
  board: "Board",
  tool: "What a tap puts first",
  queen: (stars: number): string => (stars > 1 ? "Star" : "Queen"),
  cross: "Cross",
  undo: "Undo",
  redo: "Redo",
  clear: "Clear",
  newPuzzle: "New puzzle",
  recipe: "New puzzles",
  kind: "Kind of puzzle",
  kinds: (stars: number) => ["Given queens", "Regions"][stars] ?? `Star Battle, ${stars} stars`,
  symmetric: "Symmetric",
  levelName: "Level",
  level: (level?: number) => (level ? `Level ${level}` : "Any level"),
  grade(grade: Grade): string {
    if (grade.solutions === "one") return grade.level ? `Level ${grade.level} of 5` : "One solution";
    return grade.solutions === "none" ? "No solution" : "Several solutions";
  },
  hint: "Hint",
  back: "Step back",
  next: "Go on",
  skip: (stars: number) => `Skip to the ${piece(stars)}`,
  place: (stars: number) => `Place ${piece(stars)}`,
  keep: "Keep crosses",
  solve: "Solve",
  unlock: "Edit the puzzle",
  empty: "Empty board",
  share: "Copy the puzzle’s link",
  shareMoves: "With my moves",
  watch: "Watch a search finish this board",
  contents: (stars: number) => ({
    open: "open",
    attacked: "attacked",
    cross: "cross",
    block: "blocked",
    wall: "wall",
    queen: piece(stars),
    given: `given ${piece(stars)}`,
  }),
  square: ([row, column]: Square, content: string, uses?: number, region?: string) =>
    `Row ${row + 1}, column ${column + 1}: ${content}${region ? `, region ${region}` : ""}${uses === undefined ? "" : `, ${counted(uses, "completion")}`}`,
  completions: "Completions left",
  reveal: "Show them, though they give the puzzle away",
  ways: (count: number): string => (count === 1 ? "way to finish this board" : "ways to finish this board"),
  noWay: (why: Reason, setup: Setup) => `ways to finish the board as it stands. ${reason(why, setup)}`,
  complete: "This board is solved, so nothing is left to place.",
  tooMany: (rows: number) => `The exact number follows once ${rows} rows are left.`,
  crossRuledOut: (stars: number) => `Cross what a ${piece(stars)} rules out`,
  lettered: "Letter every square",
  showUses: "Show completions on each square",
  usesLater: (limit: number) =>
    `The squares get their numbers once ${number(limit)} completions or fewer are left.`,
  advise,
  keys: "With Cross chosen, a tap crosses a square and a second tap puts a queen. A long press puts the other mark, and a drag crosses many. Keys: arrows move, Enter taps, Q puts a queen, X or a right click a cross, Delete clears a square, and Ctrl+Z undoes.",
};

export const paste = {
  title: "Bring a board",
  choose: "Open a screenshot or file",
  paste: "Paste",
  drop: "Drop a screenshot or a file to play its board",
  placeholder: "Paste a screenshot, a board of regions, a puzzle file, a grid, or columns like 2 4 1 3",
  held: (length: number) => `The pasted text has ${counted(length, "character")}, too many to show here.`,
  check: "Check",
  clear: "Clear text",
  many: (boards: number, valid: number) =>
    `${counted(boards, "board")}: ${number(valid)} right, ${number(boards - valid)} wrong.`,
  note: (note: Message) => `Note: ${note.english}.`,
  which: "Show board",
  badIndex: (boards: number) => `Choose a board from 1 to ${number(boards)}.`,
  tooLarge: (size: number, limit: number) =>
    `This board has size ${number(size)}. It is checked here, but only boards up to ${limit} can be played.`,
};

export const correct = {
  title: "Correct the regions",
  brief: "Correct",
  read: (isDoubtful: boolean): string =>
    isDoubtful
      ? "A square may be misread, or the number of stars wrong: this board does not have just one solution."
      : "Read from your picture. Is a square wrong?",
  help: "Choose a region below the board. Then tap or drag over the squares that belong to it.",
  palette: "Region to paint",
  region: (letter: string) => `Region ${letter}`,
  miscounted: (regions: number, size: number) =>
    `This board has ${counted(regions, "region")}, and needs ${size}.`,
  done: "Done",
  source: "The picture that was read",
};
