import type { VNode } from "preact";

import { HOLE, type Colour, type Setup, type Square } from "../engine/protocol";
import { allSquares, border, cover, letterOf, range, regionAt } from "../squares";

/** Hues that far apart never repeat, and those in turn differ most. */
const GOLDEN_ANGLE = 137.5;
/** All are light enough for a dark queen. */
const LIGHTNESSES = [0.94, 0.78, 0.86, 0.7];

/** The squares of each region. A board that is being corrected may have more regions than rows. */
export function membersOf(setup: Setup): Square[][] {
  const members: Square[][] = range(Math.max(setup.size, setup.letters?.length ?? 0)).map(() => []);
  for (const square of allSquares(setup)) members[regionAt(setup, square) ?? HOLE]?.push(square);
  return members;
}

/** The board's own colours, or else ones in which neighbours differ in lightness as well as in hue. */
export function coloursOf(setup: Setup): string[] {
  if (setup.colours) return setup.colours.map((colour) => `rgb(${colour.join()})`);
  const lightnesses: number[] = [];
  return membersOf(setup).map((squares, region) => {
    const beside = squares
      .flatMap(([row, column]) =>
        [-1, 1].flatMap((step) => [
          regionAt(setup, [row + step, column]),
          regionAt(setup, [row, column + step]),
        ]),
      )
      .map((other) => lightnesses[other ?? HOLE]);
    const clashes = (lightness: number) => beside.filter((other) => other === lightness).length;
    const lightness = LIGHTNESSES.reduce((best, next) => (clashes(next) < clashes(best) ? next : best));
    lightnesses.push(lightness);
    return `oklch(${lightness} 0.095 ${70 + region * GOLDEN_ANGLE})`;
  });
}

const isDark = ([red, green, blue]: Colour): boolean => 0.3 * red + 0.59 * green + 0.11 * blue < 110;

interface Props {
  setup: Setup;
  /** Whether every square has its letter, and not just the first of each region. */
  lettered?: boolean;
  /** Instead of those of `coloursOf`. */
  fills?: string[];
}

/** A colour, a border and a letter for each region, so that none is known by its colour alone. */
export function Regions({ setup, lettered, fills = coloursOf(setup) }: Props): VNode {
  const { size, colours } = setup;
  const members = membersOf(setup);
  const holes = allSquares(setup).filter((square) => regionAt(setup, square) === HOLE);
  const borders = members.map(border).join("");
  return (
    <g class={colours?.some(isDark) ? "regions on-dark" : "regions"}>
      {members.map((squares, region) => (
        <path class="region" d={cover(squares)} style={{ fill: fills[region] }} />
      ))}
      <path class="block" d={cover(holes)} />
      <path
        class="lines"
        d={range(size)
          .map((line) => `M${line} 0V${size}M0 ${line}H${size}`)
          .join("")}
      />
      <path class="casing" d={borders} />
      <path class="borders" d={borders} />
      {members.map((squares, region) =>
        squares.slice(0, lettered ? undefined : 1).map(([row, column]) => (
          <text x={column + 0.08} y={row + 0.08} font-size={Math.min(0.6, size / 26)}>
            {letterOf(setup, region)}
          </text>
        )),
      )}
    </g>
  );
}
