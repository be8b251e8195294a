import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { asFailure, searching } from "../../engine/engine";
import type { Failure, Frame, Run } from "../../engine/protocol";
import type { ViewProps } from "../../link";
import { runsOf } from "./settings";

export type Mode = "paused" | "playing" | "jumping";

export interface Pace {
  stepsPerSecond: number;
  stopAtSolution: boolean;
}

interface Player {
  frame?: Frame;
  /** Whether the frame is still of other searches. */
  isStale: boolean;
  failure?: Failure;
  mode: Mode;
  setMode: (mode: Mode) => void;
}

/** A tab that was hidden, or a slow device, does not make up for lost time. */
const MAX_SECONDS_PER_FRAME = 0.1;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Paused, the frame follows the state. Running, the state follows the frames. */
export function usePlayer({ state, onChange }: ViewProps<"watch">, pace: Pace): Player {
  const [frame, setFrame] = useState<Frame>();
  const [failure, setFailure] = useState<Failure>();
  const [mode, setMode] = useState<Mode>("paused");
  const live = useRef({ state, onChange, pace });
  useLayoutEffect(() => {
    live.current = { state, onChange, pace };
  });
  const searches = JSON.stringify(runsOf(state));
  const pausedAt = mode === "paused" ? state.step : undefined;
  const cancel = useRef(() => {});

  // A frame that is on its way must not undo what the user has just asked for.
  useLayoutEffect(() => cancel.current(), [searches, mode, pausedAt]);

  useEffect(() => {
    const runs = JSON.parse(searches) as Run[];
    let cancelled = false;
    cancel.current = () => void (cancelled = true);

    /** Shows each frame on the way to a step. Gives the last, unless cancelled. */
    async function wind(from: number, to: number, stopAtSolution: boolean): Promise<Frame | undefined> {
      for (;;) {
        const frame = await searching.ask("watch", { runs, from, to, stopAtSolution });
        if (cancelled) return undefined;
        setFrame({ ...frame, lanes: frame.lanes.map((lane, index) => ({ ...lane, run: runs[index]! })) });
        setFailure(undefined);
        if (frame.arrived || frame.step > from)
          live.current.onChange({ ...live.current.state, step: frame.step });
        if (frame.arrived) return frame;
        // Asking from the same step again would wind back to it.
        from = Math.max(from, frame.step);
      }
    }

    async function play(step: number): Promise<void> {
      let [owed, then] = [1, await nextFrame()];
      while (!cancelled) {
        const { stepsPerSecond, stopAtSolution } = live.current.pace;
        if (owed >= 1) {
          const frame = await wind(step, step + Math.floor(owed), stopAtSolution);
          if (!frame || frame.ended || (stopAtSolution && frame.solved)) return;
          [step, owed] = [frame.step, owed % 1];
        }
        const now = await nextFrame();
        owed += stepsPerSecond * Math.min((now - then) / 1000, MAX_SECONDS_PER_FRAME);
        then = now;
      }
    }

    const { step } = live.current.state;
    const job =
      mode === "playing" ? play(step) : wind(step, mode === "jumping" ? Number.MAX_SAFE_INTEGER : step, true);
    void job
      .catch((error: unknown) => cancelled || (setFailure(asFailure(error)), setFrame(undefined)))
      .then(() => cancelled || setMode("paused"));
    return cancel.current;
  }, [searches, mode, pausedAt]);

  const isStale = !failure && JSON.stringify(frame?.lanes.map(({ run }) => run)) !== searches;
  return { frame, isStale, failure, mode, setMode };
}
