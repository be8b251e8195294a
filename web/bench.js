// Times the built page in headless Chromium, in turns with the program: node bench.js PATH-TO-QUEENLY [ROUNDS]

import { execFileSync, spawnSync } from "node:child_process";

import { chromium } from "@playwright/test";

import { CHROMIUM } from "./playwright.config.js";

const ROUNDS = +(process.argv[3] ?? 5);
const PAUSE_MILLISECONDS = 700;
const PAGE = new URL("dist/queenly.html", import.meta.url);
const TOTAL = "14772512";
/** Whole searches, with their sizes. */
const SEARCHES = { backtracking: 11, "forward-checking": 12, mrv: 12, annealing: 32, genetic: 30 };
const program = process.argv[2] ?? "queenly";

/** Runs in the page. Notes how long each kind of request last waited for its answer, and when it came. */
function timeWorkers() {
  const post = Worker.prototype.postMessage;
  window.answers = {};
  Worker.prototype.postMessage = function (message) {
    const asked = performance.now();
    const note = ({ data }) => {
      if (!("value" in data)) return;
      const { ask, runs, size = runs?.[0].size } = JSON.parse(message[0]);
      const [name, at] = [`${ask} ${size}`, performance.now()];
      // A long search is asked for in several parts.
      const earlier = window.answers[name]?.value.arrived === false ? window.answers[name].wait : 0;
      if (!window.answers[name]?.value.arrived)
        window.answers[name] = { ...data, at, wait: earlier + at - asked };
      this.removeEventListener("message", note);
    };
    if (Array.isArray(message)) this.addEventListener("message", note);
    post.call(this, message);
  };
}

/** @type {Record<string, number[]>} */
const times = {};
const record = (name, milliseconds) => (times[name] ??= []).push(milliseconds);

function demand(total) {
  if (String(total).trim() !== TOTAL) throw new Error(`${total} is not the total for 16`);
}

async function answer(page, name) {
  const handle = await page.waitForFunction(
    (name) => window.answers[name]?.value.arrived !== false && window.answers[name],
    name,
    { polling: 250 },
  );
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  return handle.jsonValue();
}

async function count(page, size, name) {
  await page.evaluate((size) => (location.hash = `solutions?n=${size}`), size);
  const { value, wait } = await answer(page, `count ${size}`);
  if (!name) return;
  demand(value.solutions);
  record(name, wait);
}

async function search(page, algorithm, size, name) {
  await page.evaluate((link) => {
    window.answers = {};
    location.hash = link;
  }, `watch?n=${size}&algorithm=${algorithm}&step=999999999`);
  const { value, wait } = await answer(page, `watch ${size}`);
  if (!value.ended) throw new Error(`${algorithm} did not end`);
  record(`${algorithm} ${size} ${name}`, wait);
}

async function lastPage(page) {
  await page.evaluate(() => (location.hash = "solutions?n=16&page=153881"));
  record("the last page of 16", (await answer(page, "page 16")).wait);
}

/** A new browser has no compiled code left from an earlier visit. */
async function visit(work) {
  const browser = await chromium.launch(CHROMIUM);
  const page = await browser.newPage();
  await page.addInitScript(timeWorkers);
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  await page.goto(String(PAGE));
  record("from opening to the first answer", (await answer(page, "watch 8")).at);
  await work(page);
  await browser.close();
}

for (let round = 0; round < ROUNDS; round++) {
  const started = performance.now();
  demand(execFileSync(program, ["count", "16", "--threads", "1"]));
  record("count 16 in the program", performance.now() - started);
  await visit(async (page) => {
    await count(page, 8);
    await count(page, 16, "count 16 after the view's 8");
  });
  await visit(lastPage);
  await visit((page) => count(page, 16, "count 16 straight from a link"));
  await visit(async (page) => {
    for (const [algorithm, size] of Object.entries(SEARCHES)) {
      const started = performance.now();
      const seed = ["annealing", "genetic"].includes(algorithm) ? ["--seed", "1"] : [];
      spawnSync(program, ["trace", String(size), "--algorithm", algorithm, ...seed], { stdio: "ignore" });
      record(`${algorithm} ${size} in the program`, performance.now() - started);
      await search(page, algorithm, size, "on the page");
    }
    // By now the browser has optimised the code.
    for (const [algorithm, size] of Object.entries(SEARCHES))
      await search(page, algorithm, size, "there again");
  });
}

for (const [name, all] of Object.entries(times)) {
  const median = all.sort((a, b) => a - b)[all.length >> 1];
  console.log(`${name.padEnd(38)}${median.toFixed(0).padStart(6)} ms`);
}
