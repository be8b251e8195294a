import type { Group, Place, Queens, Report, Setup, Square } from "./engine/protocol";
import { starsOf, widthOf } from "./puzzle";

export const same = (a: Square, b: Square): boolean => a[0] === b[0] && a[1] === b[1];

export const has = (squares: readonly Square[], square: Square): boolean =>
  squares.some((other) => same(other, square));

export const without = (squares: readonly Square[], square: Square): Square[] =>
  squares.filter((other) => !same(other, square));

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** For people, counted from 1, as the program prints it. */
export const named = ([row, column]: Square): string => `(${row + 1},${column + 1})`;

export const namedAt = ({ row, column }: Place): string => named([row, column]);

/** The columns, if there is one queen in each row from the top, and otherwise the squares. */
export const spelled = (queens: Queens): string =>
  queens.every(([row], index) => row === index)
    ? queens.map(([, column]) => column + 1).join(" ")
    : queens.map(named).join(" ");

export const allSquares = (setup: Setup): Square[] =>
  range(setup.size).flatMap((row) => range(widthOf(setup)).map((column): Square => [row, column]));

export const regionAt = ({ regions }: Setup, [row, column]: Square): number | undefined =>
  regions?.[row]?.[column];

export const squaresIn = (setup: Setup, [kind, index]: Group): Square[] =>
  allSquares(setup).filter(
    (square) => ({ row: square[0], column: square[1], region: regionAt(setup, square) })[kind] === index,
  );

/** The rows, columns and regions of Star Battle that have too many stars. */
export const crowdedGroups = (report: Report, setup: Setup): Group[] =>
  (report.miscounts ?? [])
    .filter(({ queens }) => queens > starsOf(setup))
    .map(({ group, number }) => [group, number]);

/** An SVG path that fills these squares. */
export const cover = (squares: readonly Square[]): string =>
  squares.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");

/** An SVG path along the edge of these squares. */
export function border(squares: readonly Square[]): string {
  const inside = new Set(squares.map(String));
  const edge = (beyond: Square, path: string) => (inside.has(String(beyond)) ? "" : path);
  return squares
    .flatMap(([row, column]) => [
      edge([row - 1, column], `M${column} ${row}h1`),
      edge([row + 1, column], `M${column} ${row + 1}h1`),
      edge([row, column - 1], `M${column} ${row}v1`),
      edge([row, column + 1], `M${column + 1} ${row}v1`),
    ])
    .join("");
}

/** What the program calls a region: its own letter, or else A to Z, then small letters. */
export const letterOf = ({ letters }: Pick<Setup, "letters">, region: number): string =>
  letters?.[region] ?? String.fromCharCode(region < 26 ? 65 + region : 71 + region);
