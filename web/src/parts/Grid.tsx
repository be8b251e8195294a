import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Setup, Square } from "../engine/protocol";
import { widthOf } from "../puzzle";
import { range, same } from "../squares";
import { useGestures, type Gestures } from "./useGestures";

/** Enter and Space press a square too. */
interface Props extends Gestures {
  setup: Setup;
  label: string;
  /** The id of the words that explain the keys. */
  help?: string;
  describe: (square: Square) => string;
  onFocus?: (square: Square) => void;
  /** What other keys do, by their names in lower case. */
  keys?: Record<string, (square: Square) => void>;
}

/** The squares as controls: one stop for Tab, and arrow keys within. */
export function Grid({ setup, label, help, describe, onFocus, keys, ...gestures }: Props): VNode {
  const [size, width] = [setup.size, widthOf(setup)];
  const [handlers, onClick] = useGestures(setup, gestures);
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Square>([0, 0]);
  const within = ([row, column]: Square): Square => [
    Math.max(0, Math.min(size - 1, row)),
    Math.max(0, Math.min(width - 1, column)),
  ];
  const cell = ([row, column]: Square) => grid.current?.children[row]?.children[column] as HTMLElement;

  function onKey(event: KeyboardEvent, square: Square): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, column] = square;
    const moves: Record<string, Square> = {
      arrowup: [row - 1, column],
      arrowdown: [row + 1, column],
      arrowleft: [row, column - 1],
      arrowright: [row, column + 1],
      home: [row, 0],
      end: [row, width],
      pageup: [0, column],
      pagedown: [size, column],
    };
    const actions: Props["keys"] = { enter: gestures.onPress, " ": gestures.onPress, ...keys };
    const [move, action] = [moves[event.key.toLowerCase()], actions[event.key.toLowerCase()]];
    if (move) cell(within(move)).focus();
    action?.(square);
    if (move || action) event.preventDefault();
  }

  return (
    <div
      ref={grid}
      class={gestures.onDragEnd ? "grid draggable" : "grid"}
      role="grid"
      aria-label={label}
      aria-describedby={help}
      {...handlers}
    >
      {range(size).map((row) => (
        <div role="row">
          {range(width).map((column) => (
            <div
              role="gridcell"
              tabIndex={same([row, column], within(cursor)) ? 0 : -1}
              aria-label={describe([row, column])}
              onFocus={() => (setCursor([row, column]), onFocus?.([row, column]))}
              onKeyDown={(event) => onKey(event, [row, column])}
              onClick={(event) => onClick(event, [row, column])}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
