import type { Answer, Ask, Failure, Request, WorkerMessage } from "./protocol";
import { unpack } from "./unpack";

// Filled in by build.js.
declare const WORKER_SOURCE: string;

/** How long a cancelled job may run on. Most end sooner, which spares starting a new worker. */
const GRACE_MILLISECONDS = 60;

async function unpackLibrary(): Promise<ArrayBuffer> {
  const packed = unpack(document.getElementById("library")!.textContent);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const library = unpackLibrary();
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.kind);
  }
}

export function asFailure(error: unknown): Failure {
  return error instanceof Refusal ? error.failure : { kind: "engine", cause: String(error) };
}

interface Options {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
  pixels?: Uint8ClampedArray;
}

/** The library in a worker of its own, which starts on demand and answers in order. */
export class Engine {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();

  /** Rejects if `signal` is aborted before the answer comes. */
  ask<A extends Ask>(ask: A, request: Request<A>, options: Options = {}): Promise<Answer<A>> {
    const answer = this.#queue.then(() => this.#run(JSON.stringify({ ask, ...request }), options));
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<Answer<A>>;
  }

  async #run(request: string, { signal, onProgress, pixels }: Options): Promise<unknown> {
    const code = await library;
    signal?.throwIfAborted();
    if (!this.#worker) {
      this.#worker = new Worker(workerUrl);
      this.#worker.postMessage(code);
    }
    const worker = this.#worker;
    const last = await new Promise<Exclude<WorkerMessage, { progress: number }>>((resolve) => {
      const lose = (cause: string): void => resolve({ failure: { kind: "engine", cause } });
      // WebAssembly cannot be interrupted, so a cancelled job ends with its worker.
      if (signal) signal.onabort = () => setTimeout(lose, GRACE_MILLISECONDS, "cancelled");
      worker.onerror = (event) => lose(event.message);
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (!("progress" in data)) resolve(data);
        else if (!signal?.aborted) onProgress?.(data.progress);
      };
      worker.postMessage([request, pixels]);
    });
    if ("failure" in last && last.failure.kind === "engine") {
      worker.terminate();
      this.#worker = undefined;
    }
    signal?.throwIfAborted();
    if ("failure" in last) throw new Refusal(last.failure);
    return last.value;
  }
}

/** For jobs that always end at once. */
export const quick = new Engine();
/** For the search that a view runs by itself. */
export const searching = new Engine();
/** For a second long job beside it. */
export const errands = new Engine();
/** For what a player's buttons ask. */
export const helping = new Engine();
/** For the jobs that outlast their view. */
export const counting = new Engine();
export const mapping = new Engine();
