import type { VNode } from "preact";

import type { Puzzle } from "../engine/protocol";
import { isEmptyClassic, widthOf } from "../puzzle";
import { useText } from "../text";

/** What the board is, and its rules. The empty classic board needs no introduction. */
export function Brief({ puzzle, grade }: { puzzle: Puzzle; grade?: string }): VNode | null {
  const text = useText().rules;
  if (isEmptyClassic(puzzle)) return null;
  return (
    <div class="brief" role="status">
      <p>
        <strong>{text.kind(puzzle)}</strong>
        <span>
          {puzzle.size} × {widthOf(puzzle)}
        </span>
        {grade && <span class="grade">{grade}</span>}
      </p>
      <p class="aside">{text.tell(puzzle)}</p>
    </div>
  );
}
