// The WebAssembly inside the built page, without a browser.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

import { unpack } from "../src/engine/unpack";
import { PAGE } from "./page.js";

const packed = /<script id="library".*?>([^<]+)/.exec(readFileSync(PAGE, "utf8"))[1];
const code = new WebAssembly.Module(gunzipSync(unpack(packed)));

export function start() {
  let reply;
  const fractions = [];
  const { memory, reserve, ask } = new WebAssembly.Instance(code, {
    page: {
      progress: (fraction) => fractions.push(fraction),
      answer: (at, length) => (reply = JSON.parse(Buffer.from(memory.buffer, at, length).toString())),
    },
  }).exports;
  function engine(name, request) {
    const bytes = Buffer.from(JSON.stringify({ ask: name, ...request }));
    const at = reserve(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, at);
    try {
      ask();
    } catch {
      throw new Error(reply?.failure.cause);
    }
    return reply.value ?? reply;
  }
  return Object.assign(engine, { memory, fractions });
}
