// A number for each square of a board, as a colour and as text.

import type { VNode } from "preact";

import type { Setup, Square } from "../engine/protocol";
import { widthOf } from "../puzzle";
import { range } from "../squares";

type Table = readonly (readonly number[])[];

/** The least and the greatest number above zero. */
export function extremes(table: Table): [least: number, most: number] {
  const used = table.flat().filter((number) => number > 0);
  return used.length > 0 ? [Math.min(...used), Math.max(...used)] : [0, 0];
}

/** Marks for beneath the queens: the greater the number, the warmer the square. */
export function Heat({ table }: { table: Table }): VNode {
  const [least, most] = extremes(table);
  const warmth = (number: number) => (most > least ? (number - least) / (most - least) : 0.5);
  const square = (number: number, row: number, column: number) =>
    number > 0 && (
      <rect x={column} y={row} width="1" height="1" style={{ "--warmth": `${100 * warmth(number)}%` }} />
    );
  return (
    <g class="heat">{table.map((numbers, row) => numbers.map((n, column) => square(n, row, column)))}</g>
  );
}

interface Props {
  setup: Setup;
  at: (square: Square) => string | undefined;
  /** Without one, the captions are only for the eye. */
  label?: string;
}

/** Text on the squares. It is left out where it would be too small to read. */
export function Captions({ setup, at, label }: Props): VNode {
  const rows = range(setup.size).map((row) => range(widthOf(setup)).map((column) => at([row, column]) ?? ""));
  const longest = Math.max(1, ...rows.flat().map((caption) => caption.length));
  return (
    <div
      class="grid captions"
      role="table"
      aria-label={label}
      aria-hidden={!label}
      style={{ "--size": widthOf(setup), "--longest": longest }}
    >
      {rows.map((captions) => (
        <div role="row">
          {captions.map((caption) => (
            <div role="cell">{caption}</div>
          ))}
        </div>
      ))}
    </div>
  );
}
