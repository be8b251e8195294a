// A puzzle as the parts of a link: `n=5x8&rules=toroidal&given=1.1-2.5`.

import { HOLE, MAX_STARS, RULES, type Colour, type Puzzle, type Setup, type Square } from "./engine/protocol";
import { parseWhole } from "./numerals";
import { puzzleOf, widthOf } from "./puzzle";
import { has, letterOf, range } from "./squares";

/** Reads one part of a link. Where `parse` gives nothing, the part is a fault. */
export type Take = <T>(key: string, parse: (text: string) => T | undefined, limit?: number) => T | undefined;

const HOLE_SIGN = ".";

function parseShape(text: string, limit: number): Setup | undefined {
  const sides = text.split(/[x×]/i).map((side) => parseWhole(side, 1, limit));
  const [size, width] = sides;
  return size && sides.length <= 2 && sides.every(Boolean) ? { size, width } : undefined;
}

export function parseSquares(text: string, setup: Setup): Square[] | undefined {
  const squares: Square[] = [];
  for (const pair of text ? text.split("-") : []) {
    const [down = "", across = "", ...rest] = pair.split(".");
    const [row, column] = [parseWhole(down, 1, setup.size), parseWhole(across, 1, widthOf(setup))];
    if (!row || !column || rest.length > 0 || has(squares, [row - 1, column - 1])) return undefined;
    squares.push([row - 1, column - 1]);
  }
  return squares;
}

export const squaresLink = (squares: readonly Square[] = []): string =>
  squares.map(([row, column]) => `${row + 1}.${column + 1}`).join("-");

/** Rows of labels, with as many different labels as rows. Letters are kept. */
function parseRegions(text: string, setup: Setup): Pick<Setup, "regions" | "letters"> | undefined {
  const rows = text.split("-").map((row) => [...row]);
  const labels = [...new Set(rows.flat())].filter((label) => label !== HOLE_SIGN).sort();
  const fits = [rows, labels, ...rows].every(({ length }) => length === setup.size);
  if (!fits || widthOf(setup) !== setup.size) return undefined;
  return {
    regions: rows.map((row) => row.map((label) => (label === HOLE_SIGN ? HOLE : labels.indexOf(label)))),
    letters: labels.every((label) => /[A-Za-zα-ω]/.test(label)) ? labels : undefined,
  };
}

function parseColours(text: string, count: number): Colour[] | undefined {
  const codes = text.split("-");
  if (codes.length !== count || !codes.every((code) => /^[\da-f]{6}$/i.test(code))) return undefined;
  const part = (code: string, at: number) => parseInt(code.slice(at, at + 2), 16);
  return codes.map((code) => [part(code, 0), part(code, 2), part(code, 4)]);
}

function parseRules(text: string): string | undefined {
  const names = text.toLowerCase().split(/[, ]+/);
  const known = RULES.filter((name) => names.includes(name));
  return known.length === names.length ? known.join() : undefined;
}

/** `size` is for a link that names none, and `limit` is the longest side. */
export function takePuzzle(take: Take, size: number, limit: number): Puzzle {
  const shape = take("n", (text) => parseShape(text, limit), limit) ?? { size };
  const squares = (key: string) => take(key, (text) => parseSquares(text, shape)) ?? [];
  const regions = take("regions", (text) => parseRegions(text, shape));
  return puzzleOf({
    ...shape,
    ...regions,
    colours: regions && take("colours", (text) => parseColours(text, shape.size)),
    rules: take("rules", parseRules),
    stars: take("stars", (text) => parseWhole(text, 1, MAX_STARS)),
    place: take("place", (text) => parseWhole(text, 1, shape.size * widthOf(shape))),
    walls: squares("walls"),
    given: squares("given"),
    barred: squares("barred"),
  });
}

export function puzzleFields(puzzle: Puzzle): Record<string, string | number | undefined> {
  const { size, width, rules, stars, place, walls, regions, colours, given, barred } = puzzleOf(puzzle);
  const sign = (region: number) => (region === HOLE ? HOLE_SIGN : letterOf(puzzle, region));
  const code = (region: number) =>
    colours?.[region]?.map((part) => part.toString(16).padStart(2, "0")).join("");
  const byLetter = range(size).sort((one, other) => (sign(one) < sign(other) ? -1 : 1));
  return {
    n: width ? `${size}x${width}` : size,
    rules,
    stars,
    place,
    walls: squaresLink(walls),
    regions: regions?.map((row) => row.map(sign).join("")).join("-"),
    colours: colours && byLetter.map(code).join("-"),
    given: squaresLink(given),
    barred: squaresLink(barred),
  };
}
