// Runs in a worker. The first message is the library's code, and each later one is a request.

import type { WorkerMessage } from "./protocol";

interface Library {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  ask(): void;
}

/** The JSON of a request, and the pixels of its picture. */
type Job = [request: string, pixels?: Uint8ClampedArray];

const MILLISECONDS_PER_REPORT = 50;

const send = (message: WorkerMessage): void => postMessage(message);

async function load(code: ArrayBuffer): Promise<(job: Job) => void> {
  let reported = 0;
  const page = {
    progress(progress: number): void {
      if (performance.now() - reported < MILLISECONDS_PER_REPORT) return;
      reported = performance.now();
      send({ progress });
    },
    answer(start: number, length: number): void {
      const bytes = new Uint8Array(library.memory.buffer, start, length);
      send(JSON.parse(new TextDecoder().decode(bytes)) as WorkerMessage);
    },
  };
  const { instance } = await WebAssembly.instantiate(code, { page });
  const library = instance.exports as unknown as Library;
  return ([request, pixels = new Uint8ClampedArray()]) => {
    const bytes = new TextEncoder().encode(`${request}\0`);
    // Reserving may grow the memory, which replaces its buffer.
    const start = library.reserve(bytes.length + pixels.length);
    new Uint8Array(library.memory.buffer).set(bytes, start);
    new Uint8Array(library.memory.buffer).set(pixels, start + bytes.length);
    library.ask();
  };
}

onmessage = ({ data: code }: MessageEvent<ArrayBuffer>) => {
  const loaded = load(code);
  onmessage = ({ data: job }: MessageEvent<Job>) => {
    loaded
      .then((ask) => ask(job))
      .catch((error: unknown) => send({ failure: { kind: "engine", cause: String(error) } }));
  };
};
