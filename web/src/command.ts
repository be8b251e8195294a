import type { Puzzle, Square } from "./engine/protocol";
import { puzzleFields } from "./puzzleLink";

/** The line that has the program do the same with a puzzle. */
export function commandFor(
  command: string,
  puzzle: Puzzle,
  options: Record<string, string | number | undefined>,
): string {
  const { n, regions, rules, stars, place } = puzzleFields(puzzle);
  const squares = (name: string, list: readonly Square[] = []) =>
    list.map(([row, column]) => [name, `${row + 1},${column + 1}`] as const);
  const flags = [
    ...Object.entries({ rules: regions ? "regions" : rules, stars, place }),
    ...squares("wall", puzzle.walls),
    ...squares("queen", puzzle.given),
    ...squares("block", puzzle.barred),
    ...Object.entries(options),
  ].filter(([, value]) => value !== undefined);
  const rows = String(regions).replaceAll(".", "#").replaceAll("-", "\\n");
  const start = regions ? `printf '${rows}' | queenly ${command}` : `queenly ${command} ${n}`;
  return [start, ...flags.map(([name, value]) => `--${name} ${value}`)].join(" ");
}
