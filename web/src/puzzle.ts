// What kind of board a setup is, and the parts of a position.

import type { Position, Puzzle, Setup } from "./engine/protocol";

export const emptyPuzzle = (size: number): Puzzle => ({ size, given: [], barred: [] });

export const unplayed = (puzzle: Puzzle): Position => ({ ...puzzleOf(puzzle), queens: [], blocks: [] });

/** Always in the same order, so that equal setups have equal JSON. */
export function setupOf({
  size,
  width,
  rules,
  stars,
  place,
  walls,
  regions,
  letters,
  colours,
}: Setup): Setup {
  return {
    size,
    width: width === size ? undefined : width,
    rules,
    stars: stars === 1 ? undefined : stars,
    place,
    walls: walls?.length ? walls : undefined,
    regions,
    letters,
    colours,
  };
}

export const puzzleOf = (puzzle: Puzzle): Puzzle => ({
  ...setupOf(puzzle),
  given: puzzle.given,
  barred: puzzle.barred,
});

/** The player's queens and crosses become part of the puzzle. */
export const asItStands = (position: Position): Puzzle => ({
  ...setupOf(position),
  given: [...position.given, ...position.queens],
  barred: [...position.barred, ...position.blocks],
});

export const keyOf = (puzzle: Puzzle): string => JSON.stringify(puzzleOf(puzzle));

/** An empty board with the same rules. What stood on its squares would not fit another shape. */
export const resized = ({ width, rules, stars, place }: Setup, size: number): Puzzle =>
  puzzleOf({
    ...emptyPuzzle(size),
    width,
    rules: stars && stars > 1 ? "no-touch" : rules,
    stars,
    place: place && Math.min(place, size * (width ?? size)),
  });

export const widthOf = ({ size, width }: Setup): number => width ?? size;

export const longerSide = (setup: Setup): number => Math.max(setup.size, widthOf(setup));

export const starsOf = ({ stars }: Setup): number => stars ?? 1;

export const queensWanted = (setup: Setup): number =>
  setup.place ?? Math.min(setup.size, widthOf(setup)) * starsOf(setup);

export const rulesOf = ({ rules }: Setup): string[] => rules?.split(",") ?? [];

/** Whether queens must only not touch, and have no diagonals. */
export const isNoTouch = (setup: Setup): boolean =>
  !!setup.regions || starsOf(setup) > 1 || rulesOf(setup).includes("no-touch");

export const isClassic = (setup: Setup): boolean =>
  JSON.stringify(setupOf(setup)) === JSON.stringify({ size: setup.size });

/** Whether somebody has set it, so that it has an answer to give away. */
export const isSet = ({ regions, given, barred }: Puzzle): boolean =>
  !!regions || given.length + barred.length > 0;

export const isEmptyClassic = (puzzle: Puzzle): boolean => isClassic(puzzle) && !isSet(puzzle);
