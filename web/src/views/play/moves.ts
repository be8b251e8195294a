// What a player can do to a position.

import { HOLE, type Position, type Square } from "../../engine/protocol";
import { keyOf } from "../../puzzle";
import { has, regionAt, without } from "../../squares";

export type Mark = "queen" | "cross";

export const samePosition = (a?: Position, b?: Position): boolean =>
  !!a &&
  !!b &&
  keyOf(a) === keyOf(b) &&
  JSON.stringify([a.queens, a.blocks]) === JSON.stringify([b.queens, b.blocks]);

/** Whether the square belongs to the puzzle, so that the player cannot mark it. */
export const isFixed = (position: Position, square: Square): boolean =>
  has([...position.given, ...position.barred, ...(position.walls ?? [])], square) ||
  regionAt(position, square) === HOLE;

export const markOn = ({ queens, blocks }: Position, square: Square): Mark | undefined =>
  has(queens, square) ? "queen" : has(blocks, square) ? "cross" : undefined;

/** With this mark on a square, or none, in place of what was there. */
export function marked(position: Position, square: Square, mark?: Mark): Position {
  const placed = (squares: readonly Square[], own: Mark) => [
    ...without(squares, square),
    ...(mark === own ? [square] : []),
  ];
  return { ...position, queens: placed(position.queens, "queen"), blocks: placed(position.blocks, "cross") };
}

/** A mark replaces what is there, or takes away its like. */
export const toggled = (position: Position, square: Square, mark: Mark): Position =>
  marked(position, square, markOn(position, square) === mark ? undefined : mark);

/** From nothing to a cross, to a queen, and back to nothing. `ruledOut` are squares that look crossed already. */
export function cycled(position: Position, square: Square, ruledOut: readonly Square[]): Position {
  const mark = markOn(position, square);
  if (mark === "queen") return marked(position, square);
  return marked(position, square, mark || has(ruledOut, square) ? "queen" : "cross");
}

/** With a cross on each of these squares that is empty. */
export function crossed(position: Position, squares: readonly Square[]): Position {
  const cross = (position: Position, square: Square) =>
    markOn(position, square) || isFixed(position, square) ? position : marked(position, square, "cross");
  return squares.reduce(cross, position);
}

/** A drag crosses squares, or rubs crosses out if it begins on one. It leaves queens alone. */
export function dragged(position: Position, squares: readonly Square[]): Position {
  if (!squares[0] || markOn(position, squares[0]) !== "cross") return crossed(position, squares);
  return { ...position, blocks: position.blocks.filter((block) => !has(squares, block)) };
}

/** With the puzzle's queens and blocks handed over to the player. */
export function unlocked(position: Position): Position {
  const { given, barred, queens, blocks } = position;
  return {
    ...position,
    given: [],
    barred: [],
    queens: [...given, ...queens],
    blocks: [...barred, ...blocks],
  };
}
