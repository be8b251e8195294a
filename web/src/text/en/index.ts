import type { Attack, Census, Failure, Group, Report, Rule, Setup, Square } from "../../engine/protocol";
import { starsOf } from "../../puzzle";
import { named } from "../../squares";
import { counted, number } from "../numbers";
import { correct, paste, play } from "./play";
import { groupName, piece, rules } from "./rules";
import { watch } from "./watch";

const TRANSFORMS = [
  "As it is",
  "Quarter turn clockwise",
  "Half turn",
  "Quarter turn anticlockwise",
  "Left and right swapped",
  "Top and bottom swapped",
  "Mirrored in the diagonal",
  "Mirrored in the anti-diagonal",
];
const badSize = (limit: number): string => `The size must be a whole number from 1 to ${limit}.`;

const broken = (rule: Rule): string =>
  rule === "touch"
    ? "touch"
    : rule === "knight's move"
      ? "are a knight’s move apart"
      : `share ${rule === "anti-diagonal" ? "an" : "a"} ${rule}`;

export const en = {
  locale: "en",
  language: "English",
  number,
  views: {
    watch: {
      name: "Watch",
      title: "Watch a search",
      lead: "Place n queens on an n × n board so that no two share a row, a column or a diagonal.",
    },
    play: {
      name: "Play",
      title: "Place the queens yourself",
      lead: "Tap or click a square to mark it, and drag to cross many. No queen may attack another.",
    },
    solutions: {
      name: "Solutions",
      title: "Every solution",
      lead: "A solution turned or mirrored is still a solution, so they come in classes of up to eight.",
    },
    build: {
      name: "Build",
      title: "Large boards from small ones",
      lead: "One solution needs no search at all, if the pieces are the right ones.",
    },
  },
  theme: "Switch between light and dark",
  share: "Copy a link to this",
  copied: "Link copied.",
  notCopied: "Copy the link from the address bar.",
  close: "Close",
  cancel: "Cancel",
  counting: "Counting…",
  save: "Save SVG",
  size: "Size",
  less: (what: string) => `${what}: one less`,
  more: (what: string) => `${what}: one more`,
  badSize,
  badNumber: (least: number, most: number, whole: boolean) =>
    `Give a ${whole ? "whole " : ""}number from ${least} to ${most}.`,
  badLink: "Part of this link could not be used, and was left out:",
  boardName: (size: number, width: number, queens: number) =>
    `A ${size} by ${width} board with ${counted(queens, "queen")}.`,

  failure(failure: Failure): string {
    switch (failure.kind) {
      case "size":
        return badSize(failure.limit);
      case "tooLong":
        return `This text is too long. The page reads up to ${number(failure.limit / 1e6)} MB; the program’s check command reads any amount.`;
      case "noSolution":
        return `A board of size ${failure.size} has no solution.`;
      case "noSuchPuzzle":
        return `No puzzle of this kind and level was found for size ${failure.size}. Try another level, or a larger board.`;
      case "regionsSize":
        return `A new board of regions has a size from ${failure.least} to ${failure.most}.`;
      case "otherRules":
        return "The page cannot demand a symmetry, or leave the number of queens open. The program can.";
      case "impossible":
        return "This board has no solution.";
      case "unreached":
        return "No random board reached a solution. There may be none, or they may be too rare to meet.";
      case "notPicture":
        return "This browser cannot open that picture. Save it as PNG or JPEG, or take a screenshot of it.";
      case "noClipboard":
        return "The browser gave nothing from the clipboard. Paste into the field instead, or open a file.";
      case "notOneBoard":
        return "Give one board here, not several.";
      case "notOneQueenARow":
        return "A board in a product needs one queen in each row.";
      case "productTooLarge":
        return `This product has size ${number(failure.size)}, and the page draws up to ${failure.limit}.`;
      case "unreadable":
        return `Cannot read ${failure.line ? `line ${failure.line}` : "the picture"}: ${failure.message.english}`;
      case "other":
        return `That did not work: ${failure.cause}`;
      case "engine":
        return `The solver could not run in this browser: ${failure.cause}`;
    }
  },

  verdict: {
    valid: (queens: number, stars: number) => `A solution for ${counted(queens, piece(stars))}.`,
    invalid: "Not a solution.",
    symmetry: (members: number): string =>
      ({
        1: "No turn or mirror changes it.",
        2: "A quarter turn leaves it unchanged, so its class has only 2 solutions.",
        4: "A half turn leaves it unchanged, so its class has only 4 solutions.",
      })[members] ?? "Turned and mirrored, it gives 8 different solutions.",
    toroidal: "It is toroidal: it holds even if diagonals wrap around the edges.",
    partial: (queens: number, wanted: number, stars: number) =>
      queens === 0
        ? `No ${piece(stars)} placed yet.`
        : `${number(queens)} of ${counted(wanted, piece(stars))} placed, and no attacks.`,
    tooMany: (queens: number, wanted: number, stars: number) =>
      `${counted(queens, piece(stars))} are placed, and the rules ask for ${number(wanted)}`,
    pairs: (pairs: number) => `Not a solution: ${counted(pairs, "attacking pair")}.`,
    attack: ({ queens: [first, second], line, also }: Attack) =>
      `${named(first)} and ${named(second)} ${broken(line)}${also ? `, and ${broken(also)}` : ""}`,
    crowded: (group: Group, setup: Setup) =>
      `${groupName(group, setup)} has more than ${starsOf(setup)} stars`,
    morePairs: (pairs: number) => `and ${counted(pairs, "more pair")}`,
    forbidden: (queen: Square) => `${named(queen)} is a blocked square`,
    emptyRows: (rows: number[], count: number) =>
      `No queen in ${count === 1 ? "row" : "rows"} ${rows.map((row) => row + 1).join(", ")}${count > rows.length ? ` and ${number(count - rows.length)} more` : ""}.`,
  },

  rules,
  watch,
  play,
  paste,
  correct,

  solutions: {
    total: (count: number): string => (count === 1 ? "solution" : "solutions"),
    unique: "up to symmetry",
    sum: ({ solutions, classes }: Census) =>
      `${number(solutions)} = ${classes.map(([members, count]) => `${counted(count, "class", "classes")} of ${members}`).join(" + ")}`,
    none: "This board is too small: its queens cannot keep out of each other’s way.",
    impossible: "No placement keeps all of these rules.",
    cancelled: "The count was cancelled.",
    again: "Count",
    layout: "Arrangement",
    layouts: { all: "All", grouped: "By symmetry", unique: "Unique" },
    explain: {
      all: "In the order that backtracking finds them. Choose “By symmetry” to sort them into classes.",
      grouped:
        "Each row is one solution, turned three times and mirrored in four ways. An image that repeats is left out.",
      unique: "One solution for each class, with the number of solutions that it stands for.",
    },
    class: "Class",
    transforms: TRANSFORMS,
    repeat: (transform: string) => `The same as: ${transform}`,
    page: "Page",
    first: "First page",
    last: "Last page",
    badPick: (pick: number, boards: number) =>
      `This page has ${counted(boards, "board")}, so there is no number ${pick} to pick. The first is shown.`,
    badPage: (pages?: number) =>
      `The page must be a whole number from 1 ${pages ? `to ${number(pages)}` : "to the last, which the count would tell"}.`,
    listing: "Finding the page…",
    resume: "Find this page",
    place: (isClass: boolean, place: number, image: number) =>
      `${isClass ? "Class" : "Solution"} ${number(place)}${isClass || image > 0 ? `: ${TRANSFORMS[image]?.toLowerCase()}` : ""}.`,
    map: "Heat map",
    mapping: "Mapping…",
    mapHelp: (inPercent: boolean, isExact: boolean) =>
      `The ${isExact ? "" : "estimated "}${inPercent ? "percentage" : "number"} of solutions with a queen on each square.`,
    uses: (square: Square, share: string, uses?: number) =>
      `${named(square)} has a queen in ${uses === undefined ? `about ${share}% of the solutions` : `${counted(uses, "solution")}, or ${share}%`}.`,
    estimate: "An estimate, not a count",
    estimating: "Estimating…",
    estimateAgain: "Estimate",
    errorBar:
      "The ± is one standard error: the true number of solutions is within two standard errors of this figure about 95% of the time.",
    whyEstimate: (limit: number) =>
      `Past size ${limit}, a count takes too long for a page. This figure comes from many random partial boards, as in`,
    built: "One of the solutions, built without a search.",
    open: "Open in Play",
  },

  build: {
    method: "Method",
    methods: { divide: "Divide and conquer", product: "Product" },
    examples: "Try",
    outer: "Outer board",
    inner: "Inner board",
    factorHelp: "Type a size, or a board such as 2 4 1 3.",
    factor: ({ valid, toroidal }: Report): string =>
      !valid ? "Not a solution" : toroidal ? "Toroidal" : "Not toroidal",
    tiled: (size: number, tile: number) =>
      `${size} = 4 × ${tile}: four tiles of size ${tile} fill the board.`,
    cornered: (size: number, tile: number, corner: number) =>
      `${size} = 4 × ${tile} + ${corner}: four tiles of size ${tile}, and a dashed corner tile of size ${corner}.`,
    onePiece: (size: number) => `Size ${size} needs no dividing: knight’s moves solve it in one piece.`,
    fails: (size: number, tile: number, corner: number) =>
      `Divide and conquer fails for ${size}: it needs four tiles of a size coprime to 6 and a corner no larger, but the largest such tiles, of size ${tile}, leave a corner of size ${corner}. This board comes from a closed formula.`,
    flaws: {
      outerIsWrong: "The outer board is not a solution, so whole tiles attack each other.",
      innerIsWrong: "The inner board is not a solution, and every tile repeats its fault.",
      innerIsNotToroidal:
        "The inner board is not toroidal: a diagonal that leaves one tile hits a queen in another. Other solutions of its size would work.",
      sizeIsNeverToroidal:
        "The inner board is not toroidal: a diagonal that leaves one tile hits a queen in another. No board is toroidal if 2 or 3 divides its size, so try 5 or 7 inside.",
    },
    how: "How it works",
    steps: {
      divide: [
        "If neither 2 nor 3 divides the size, put each queen a knight’s move below the last, wrapping around at the edge.",
        "Take away that board’s corner queen, with her row and column, and the next smaller size is solved too.",
        "That leaves sizes of the form 6k + 2 and 6k + 3. Lay four equal knight’s boards like the queens of a solution for 4, and fill any corner that is left with one no larger.",
        "It works for every size but 2, 3, 8, 9, 14, 15, 26, 27, 38 and 39. The method follows Abramson and Yung (1989).",
      ],
      product: [
        "Replace each queen of the outer board by a copy of the inner board.",
        "Rows and columns always come out right, but a diagonal can run from one copy into another.",
        "Those diagonals all miss exactly when the inner board is toroidal: still a solution when diagonals wrap around its edges.",
        "So 4 × 5 is a solution, while 5 × 4 and the widely copied 4 × 4 are not.",
      ],
    },
  },
};

export type Text = typeof en;
