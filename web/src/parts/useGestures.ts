import type { HTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

import type { Setup, Square } from "../engine/protocol";
import { widthOf } from "../puzzle";
import { has, range } from "../squares";

const MILLISECONDS_TO_HOLD = 450;
/** A tap may wobble by so many pixels, even over a line, and still be a tap. */
const WOBBLE = 10;
/** A browser sends its click within this time of the pointer's release. */
const MILLISECONDS_TO_CLICK = 500;

export interface Gestures {
  onPress: (square: Square) => void;
  /** A long press of a finger or a pen. */
  onHold?: (square: Square) => void;
  onRightClick?: (square: Square) => void;
  /** The squares of a drag, as it grows. There are none once it has ended or is broken off. */
  onDrag?: (squares: Square[]) => void;
  onDragEnd?: (squares: Square[]) => void;
}

interface Touch {
  pointer: number;
  isMouse: boolean;
  start: DOMPoint;
  last: DOMPoint;
  squares: Square[];
  timer?: number;
  isHeld?: boolean;
}

/** Tells taps, long presses and drags apart. Gives the handlers for the grid, and one for a click on a square. */
export function useGestures(
  setup: Setup,
  gestures: Gestures,
): [HTMLAttributes<HTMLDivElement>, (event: MouseEvent, square: Square) => void] {
  const live = useRef(gestures);
  live.current = gestures;
  const touch = useRef<Touch | undefined>(undefined);
  const releasedAt = useRef(-Infinity);

  // A key or a screen reader may click with no pointer.
  function onClick(event: MouseEvent, square: Square): void {
    const followsPointer = event.detail > 0 && event.timeStamp - releasedAt.current < MILLISECONDS_TO_CLICK;
    if (!followsPointer) gestures.onPress(square);
  }
  // Without drags, a finger on the board scrolls the page, and the browser knows best what a tap is.
  if (!gestures.onDragEnd) return [{}, onClick];

  const pointOf = (event: MouseEvent) => new DOMPoint(event.clientX, event.clientY);
  function squareAt(grid: DOMRect, { x, y }: DOMPoint): Square | undefined {
    const [down, across] = [(y - grid.top) / grid.height, (x - grid.left) / grid.width];
    if (Math.min(down, across) < 0 || Math.max(down, across) >= 1) return undefined;
    return [Math.floor(down * setup.size), Math.floor(across * widthOf(setup))];
  }
  function hold(): void {
    const now = touch.current;
    if (!now || now.isHeld || now.squares.length > 1 || !live.current.onHold) return;
    now.isHeld = true;
    live.current.onHold(now.squares[0]!);
  }
  function end(): void {
    clearTimeout(touch.current?.timer);
    touch.current = undefined;
    live.current.onDrag?.([]);
  }

  const handlers: HTMLAttributes<HTMLDivElement> = {
    onPointerDown(event) {
      end();
      const start = pointOf(event);
      const square = squareAt(event.currentTarget.getBoundingClientRect(), start);
      // A second finger means a pinch, and Ctrl with a click is the right click of a Mac.
      if (!square || !event.isPrimary || event.button !== 0 || event.ctrlKey) return;
      const isMouse = event.pointerType === "mouse";
      const timer = isMouse ? undefined : setTimeout(hold, MILLISECONDS_TO_HOLD);
      touch.current = { pointer: event.pointerId, isMouse, start, last: start, squares: [square], timer };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const [now, to] = [touch.current, pointOf(event)];
      if (now?.pointer !== event.pointerId || now.isHeld) return;
      if (now.squares.length === 1 && Math.hypot(to.x - now.start.x, to.y - now.start.y) < WOBBLE) return;
      clearTimeout(now.timer);
      // A quick finger passes several squares between two events.
      const [grid, from, before] = [
        event.currentTarget.getBoundingClientRect(),
        now.last,
        now.squares.length,
      ];
      const parts = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (grid.height / setup.size / 2));
      for (const part of range(parts)) {
        const along = (from: number, to: number) => from + ((to - from) * (part + 1)) / parts;
        const square = squareAt(grid, new DOMPoint(along(from.x, to.x), along(from.y, to.y)));
        if (square && !has(now.squares, square)) now.squares.push(square);
      }
      now.last = to;
      if (now.squares.length > before) gestures.onDrag?.([...now.squares]);
    },
    onPointerUp(event) {
      const now = touch.current;
      if (now?.pointer !== event.pointerId) return;
      releasedAt.current = event.timeStamp;
      end();
      if (now.squares.length > 1) gestures.onDragEnd?.(now.squares);
      else if (!now.isHeld) gestures.onPress(now.squares[0]!);
    },
    onPointerCancel: end,
    // Chrome would take a quick drag for a fling, and swallow the next tap to stop it.
    onTouchMove: (event) => touch.current && event.cancelable && event.preventDefault(),
    onContextMenu(event) {
      event.preventDefault();
      // Android reports a long press in this way too, sooner or later than the timer.
      if (touch.current && !touch.current.isMouse) return hold();
      if ("pointerType" in event && event.pointerType === "touch") return;
      const square = squareAt(event.currentTarget.getBoundingClientRect(), pointOf(event));
      if (square) gestures.onRightClick?.(square);
    },
  };
  return [handlers, onClick];
}
