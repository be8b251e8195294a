import { useEffect, useState } from "preact/hooks";

import { asFailure, type Engine } from "./engine";
import type { Answer, Ask, Failure, Request } from "./protocol";

export interface Pending<A extends Ask> {
  value?: Answer<A>;
  failure?: Failure;
  progress?: number;
  /** The last request that had an answer, to show until the next one comes. */
  latest?: { request: Request<A>; value: Answer<A> };
}

/** Keeps the answer to a request up to date. Changing the request, or making it null, cancels the job. */
export function useAnswer<A extends Ask>(engine: Engine, ask: A, request: Request<A> | null): Pending<A> {
  const key = request && JSON.stringify(request);
  const [state, setState] = useState<Pending<A> & { key?: string }>({});

  useEffect(() => {
    if (key === null) return;
    const request = JSON.parse(key) as Request<A>;
    const job = new AbortController();
    const update = (news: Pending<A>): void => {
      if (!job.signal.aborted) setState(({ latest }) => ({ key, latest, ...news }));
    };
    engine.ask(ask, request, { signal: job.signal, onProgress: (progress) => update({ progress }) }).then(
      (value) => update({ value, latest: { request, value } }),
      (error: unknown) => update({ failure: asFailure(error) }),
    );
    return () => job.abort();
  }, [engine, ask, key]);

  return state.key === key ? state : { latest: state.latest };
}
