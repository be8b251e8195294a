import { useRef } from "preact/hooks";

import type { Position, Square } from "../../engine/protocol";
import type { ViewProps } from "../../link";
import { has, without } from "../../squares";
import type { Action } from "./Grid";

const MAX_UNDO = 500;

export const emptyBoard = (size: number): Position => ({ size, given: [], queens: [], blocks: [] });

/** A queen or a block replaces what is there, or takes away its like. */
export function edited(position: Position, action: Action, square: Square): Position {
  const toggled = (squares: readonly Square[], own: Action) =>
    action === own && !has(squares, square) ? [...squares, square] : without(squares, square);
  return {
    ...position,
    queens: toggled(position.queens, "queen"),
    blocks: toggled(position.blocks, "block"),
  };
}

interface History {
  move: (position: Position) => void;
  undo?: () => void;
  redo?: () => void;
}

export function useHistory({ state, onChange }: ViewProps<"play">): History {
  const { past, future } = useRef({ past: [] as Position[], future: [] as Position[] }).current;
  const travel = (from: Position[], to: Position[]) => {
    if (from.length === 0) return undefined;
    return () => {
      to.push(state);
      onChange(from.pop() ?? state);
    };
  };
  return {
    move(position) {
      if (JSON.stringify(position) === JSON.stringify(state)) return;
      if (past.push(state) > MAX_UNDO) past.shift();
      future.length = 0;
      onChange(position);
    },
    undo: travel(past, future),
    redo: travel(future, past),
  };
}
