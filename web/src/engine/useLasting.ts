import { useEffect } from "preact/hooks";

import { redraw } from "../kept";
import { asFailure, type Engine } from "./engine";
import type { Ask, Request } from "./protocol";
import type { Pending } from "./useAnswer";

const MAX_KEPT = 24;

export interface Lasting<A extends Ask> extends Pending<A> {
  cancelled?: boolean;
  setCancelled: (cancelled: boolean) => void;
}

const outcomes = new Map<string, Pending<Ask> & { cancelled?: boolean }>();
const running = new Map<Engine, { key: string; job: AbortController }>();

function abandon(engine: Engine): void {
  running.get(engine)?.job.abort();
  outcomes.delete(running.get(engine)?.key ?? "");
  running.delete(engine);
}

function start(engine: Engine, key: string): void {
  const [ask, request] = JSON.parse(key) as [Ask, Request<Ask>];
  const job = new AbortController();
  running.set(engine, { key, job });
  if (outcomes.size >= MAX_KEPT) outcomes.delete(outcomes.keys().next().value!);
  outcomes.set(key, {});
  function update(news: Pending<Ask>): void {
    if (job.signal.aborted) return;
    if (!("progress" in news)) running.delete(engine);
    outcomes.set(key, news);
    redraw();
  }
  engine.ask(ask, request, { signal: job.signal, onProgress: (progress) => update({ progress }) }).then(
    (value) => update({ value }),
    (error: unknown) => update({ failure: asFailure(error) }),
  );
}

/**
 * Like `useAnswer`, for a long job with an engine to itself. It goes on while another view is open, and its answer
 * is kept, as is the wish to cancel it.
 */
export function useLasting<A extends Ask>(engine: Engine, ask: A, request: Request<A> | null): Lasting<A> {
  const key = request ? JSON.stringify([ask, request]) : "";
  useEffect(() => {
    if (running.get(engine)?.key !== key) abandon(engine);
    if (key && !outcomes.has(key)) start(engine, key);
  });
  return {
    ...(outcomes.get(key) as Pending<A> | undefined),
    setCancelled(cancelled) {
      abandon(engine);
      if (cancelled) outcomes.set(key, { cancelled });
      else outcomes.delete(key);
      redraw();
    },
  };
}
