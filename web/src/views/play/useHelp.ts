import { useLayoutEffect } from "preact/hooks";

import { asFailure, helping } from "../../engine/engine";
import type { Failure, Hint, Position, Recipe } from "../../engine/protocol";
import { useRemembered } from "../../kept";
import { keyOf, unplayed } from "../../puzzle";
import { has } from "../../squares";
import { samePosition } from "./moves";

/** `told` is the step of a hint's reason that is in sight. */
export type Advice = (Hint & { told?: number }) | { kind: "thinking" | "making" | "afresh" | "fixed" };

interface Outcome {
  advice?: Advice;
  failure?: Failure;
  /** The board that the job has made. It is put in play as soon as Play is open. */
  next?: Position;
}

interface Said extends Outcome {
  /** It holds until the board changes. */
  about: Position;
  job?: AbortController;
}

export interface Help extends Omit<Outcome, "next"> {
  say: (advice: Advice) => void;
  hint: () => void;
  solve: () => void;
  newPuzzle: (recipe: Recipe) => void;
  cancel: () => void;
}

/** A hint also holds while the player crosses squares along with it. */
function holds({ about, advice }: Said, position: Position): boolean {
  if (advice?.kind !== "place") return samePosition(about, position);
  return (
    keyOf(about) === keyOf(position) &&
    String(about.queens) === String(position.queens) &&
    about.blocks.every((cross) => has(position.blocks, cross)) &&
    !has(position.blocks, advice.square)
  );
}

/** The buttons that search. Changing the board cancels them, and a visit to another view does not. */
export function useHelp(position: Position, move: (position: Position) => void): Help {
  const [said, setSaid] = useRemembered<Said>("said");
  const current = said && holds(said, position) ? said : undefined;

  function replace(news?: Said): void {
    said?.job?.abort();
    setSaid(news);
  }

  useLayoutEffect(() => {
    if (said && !current) replace();
    if (!current?.next) return;
    replace({ about: current.next, advice: current.advice });
    move(current.next);
  });

  function start(
    kind: "thinking" | "making",
    work: (options: { signal: AbortSignal }) => Promise<Outcome>,
  ): void {
    const job = new AbortController();
    const finish = (outcome: Outcome) => job.signal.aborted || setSaid({ about: position, ...outcome });
    replace({ about: position, advice: { kind }, job });
    work({ signal: job.signal }).then(finish, (error: unknown) => finish({ failure: asFailure(error) }));
  }

  return {
    advice: current?.advice,
    failure: current?.failure,
    say: (advice) => replace({ about: position, advice }),
    hint: () =>
      start("thinking", async (options) => ({ advice: await helping.ask("hint", { position }, options) })),
    solve: () =>
      start("thinking", async (options) => {
        const answer = await helping.ask("solve", { position }, options);
        // The player's own marks may be all that is in the way, and a hint knows which.
        if (answer.kind === "impossible") return { advice: await helping.ask("hint", { position }, options) };
        return {
          next: { ...position, queens: answer.queens, blocks: answer.blocks },
          advice: answer.afresh ? { kind: "afresh" } : undefined,
        };
      }),
    newPuzzle: (recipe) =>
      start("making", async (options) => {
        const seed = Math.floor(Math.random() * 2 ** 32);
        const { picture } = await helping.ask("puzzle", { seed, ...recipe }, options);
        return { next: unplayed({ ...picture, given: picture.queens, barred: [] }) };
      }),
    cancel: () => replace(),
  };
}
