import type { Position } from "../../engine/protocol";
import { work } from "../../kept";
import type { ViewProps } from "../../link";
import { samePosition } from "./moves";

const MAX_UNDO = 500;

interface History {
  move: (position: Position) => void;
  undo?: () => void;
  redo?: () => void;
}

interface Trail {
  past: Position[];
  present: Position;
  future: Position[];
}

/** Any change of the board can be undone, even one that a link made while another view was open. */
export function useHistory({ state, onChange }: ViewProps<"play">): History {
  const trail = work.get<Trail>("moves") ?? { past: [], present: state, future: [] };
  work.set("moves", trail);
  function record(position: Position): void {
    if (samePosition(position, trail.present)) return;
    if (trail.past.push(trail.present) > MAX_UNDO) trail.past.shift();
    trail.future.length = 0;
    trail.present = position;
  }
  record(state);

  const travel = (from: Position[], to: Position[]) => {
    if (from.length === 0) return undefined;
    return () => {
      const position = from.pop();
      if (!position) return;
      to.push(trail.present);
      onChange((trail.present = position));
    };
  };
  return {
    move(position) {
      if (samePosition(position, trail.present)) return;
      record(position);
      onChange(position);
    },
    undo: travel(trail.past, trail.future),
    redo: travel(trail.future, trail.past),
  };
}
