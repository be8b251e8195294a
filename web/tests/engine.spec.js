// The WebAssembly inside the built page, asked directly.

import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { start } from "./engine.js";
import { DATA, queenly, run as runProgram } from "./page.js";

const table = (name) =>
  readFileSync(new URL(name, DATA), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));

const watch = (size, step, run) => ({
  runs: [{ size, algorithm: "backtracking", ...run }],
  from: step,
  to: step,
  stopAtSolution: false,
});

function seek(engine, size, step, run) {
  for (;;) {
    const { arrived, lanes, ...frame } = engine("watch", watch(size, step, run));
    if (arrived ?? true) return { ...frame, ...lanes[0] };
  }
}

const position = (size, parts) => ({
  position: { size, given: [], barred: [], queens: [], blocks: [], ...parts },
});
const clash = ([a, b], [c, d]) => a === c || b === d || Math.abs(a - c) === Math.abs(b - d);

/** Plain backtracking, which shares nothing with the library. */
function completions(size, queens, blocks, placed = []) {
  const row = placed.length;
  if (row === size) return [placed];
  return Array.from({ length: size }, (_, column) => [row, column])
    .filter((square) => !placed.some((other) => clash(square, other)))
    .filter((square) => !blocks.some((block) => String(block) === String(square)))
    .filter(([, column]) => queens.every((queen) => queen[0] !== row || queen[1] === column))
    .flatMap((square) => completions(size, queens, blocks, [...placed, square]));
}

test("counts and squares tried match the published ones", () => {
  const engine = start();
  for (const [size, solutions, unique, , , tried] of table("reference/counts.tsv").slice(0, 17)) {
    expect(engine("count", { size: +size })).toMatchObject({ solutions: +solutions, unique: +unique });
    if (+size > 16) continue;
    const { lanes } = engine("watch", { ...watch(+size, 0), to: 1e9, stopAtSolution: true });
    expect(lanes[0].counters.tried).toBe(+tried);
  }
  expect(engine.fractions.some((fraction) => fraction > 0 && fraction < 1)).toBe(true);
});

for (const [size, run] of [
  [5, { algorithm: "backtracking" }],
  [6, { algorithm: "forward-checking" }],
  [6, { algorithm: "mrv" }],
  [12, { algorithm: "min-conflicts", seed: 2 }],
  [8, { algorithm: "hill-climbing", seed: 3, sideways: 2, restarts: 20 }],
  [6, { algorithm: "annealing", seed: 4, temperature: 2, cooling: 0.99 }],
  [8, { algorithm: "genetic", seed: 5, population: 30, mutation: 0.9 }],
]) {
  test(`each frame of ${run.algorithm}, reached backwards, is the program's step, at the program's cost`, () => {
    const engine = start();
    const options = Object.entries(run).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const { stdout, stderr } = runProgram(["trace", String(size), "--json", ...options]);
    const steps = stdout.trim().split("\n").map(JSON.parse);
    expect(steps.length).toBeGreaterThan(9);

    const { counters, ended } = seek(engine, size, 1e9, run);
    const totals = [...stderr.matchAll(/(tried|Steps|Restarts|Backtracks|Checks|found): (\d+)/g)];
    const names = totals.map(([, name]) => (name === "found" ? "solutions" : name.toLowerCase()));
    expect([ended, names.length > 1]).toEqual([true, true]);
    expect(names.map((name) => counters[name])).toEqual(totals.map(([, , total]) => +total));

    const places = [...steps.keys()].slice(-500).reverse();
    // Reading JSON may change the last digit of a fraction.
    const rounded = (step) =>
      JSON.stringify(step, (_, value) => (typeof value === "number" ? value.toFixed(9) : value));
    const shown = places.map((place) => seek(engine, size, place + 1, run).event);
    // The page adds the way of an attack, and why a search gave up.
    for (const event of shown) delete event[event.step === "give-up" ? "plateau" : "path"];
    expect(shown.map(rounded)).toEqual(places.map((place) => rounded(steps[place])));
  });
}

test("the table of costs and the chart agree with counting the attacks", () => {
  const [engine, run] = [start(), { algorithm: "annealing", seed: 1, temperature: 50 }];
  const attacks = (queens) =>
    queens.flatMap((one, row) => queens.slice(0, row).filter((other) => clash(one, other))).length;
  const frames = Array.from({ length: 1100 }, (_, step) => seek(engine, 8, step + 1, run));
  const { queens, local } = frames.at(-1);
  expect(local.costs).toHaveLength(56);
  for (const [square, cost] of local.costs) expect(attacks(queens.with(square[0], square))).toBe(cost);
  const { stride, points } = local.history;
  const stretch = (index) =>
    frames.slice(index * stride, (index + 1) * stride).map(({ queens }) => attacks(queens));
  expect([stride, points.length]).toEqual([8, 138]);
  expect(points).toEqual(
    points.map((_, index) => [Math.min(...stretch(index)), Math.max(...stretch(index))]),
  );
});

test("a long search takes no more memory, and steps back at once", () => {
  const engine = start();
  seek(engine, 16, 5_000_000);
  const bytes = engine.memory.buffer.byteLength;
  const { tree, queens } = seek(engine, 16, 30_000_000);
  expect(engine.memory.buffer.byteLength).toBeLessThanOrEqual(bytes + 2 ** 17);
  expect(tree.length).toBeLessThanOrEqual(416);
  expect(queens.map(([row]) => tree.findLast(([depth]) => depth === row)[1])).toEqual(queens);
  for (const step of [29_999_999, 29_000_000, 20_000_000, 3_000_000]) {
    expect(engine("watch", watch(16, step)).arrived).toBe(true);
  }
  expect(seek(engine, 16, 2_999_999)).toEqual(seek(start(), 16, 2_999_999));
});

test("completions, hints and solutions agree with plain backtracking", () => {
  const engine = start();
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const kinds = new Set();
  for (let turn = 0; turn < 150; turn++) {
    const size = 1 + random(8);
    const squares = (most) => Array.from({ length: random(most) }, () => [random(size), random(size)]);
    const [queens, blocks] = [squares(4), squares(6)];
    const request = position(size, { queens, blocks });
    const all = completions(size, queens, blocks);
    const using = (square) => all.filter((solution) => solution[square[0]][1] === square[1]).length;

    const survey = engine("survey", request);
    expect([survey.count ?? 0, +engine("completions", request)]).toEqual([all.length, all.length]);
    if (survey.uses)
      expect(survey.uses).toEqual(
        survey.uses.map((uses, row) => uses.map((_, column) => using([row, column]))),
      );

    const [hint, solved] = [engine("hint", request), engine("solve", request)];
    kinds.add(`${hint.kind} ${hint.enough}`);
    if (all.length > 0) expect(all).toContainEqual(solved.queens);
    else expect(solved.kind).toBe("impossible");
    if (hint.kind === "place") expect(using(hint.square)).toBeGreaterThan(0);
    if (hint.kind === "impossible") expect(completions(size, [], [])).toEqual([]);
    if (hint.enough !== null) expect(all).toEqual([]);
    if (hint.kind === "unblock") expect(completions(size, queens, [])).not.toEqual([]);
    if (hint.enough) {
      const others = (squares, kind) =>
        squares.filter((square) => hint.kind !== kind || String(square) !== String(hint.square));
      expect(completions(size, others(queens, "remove"), others(blocks, "unblock"))).not.toEqual([]);
    }
  }
  expect(kinds.size).toBeGreaterThanOrEqual(6);
});

test("a new puzzle has one completion, at every size", () => {
  const engine = start();
  for (const size of [1, 4, 5, 6, 8, 12, 20, 32]) {
    const given = engine("puzzle", { size, seed: 7, regions: false }).picture.queens;
    expect(engine("survey", position(size, { given })).count).toBe(1);
  }
  const { rules, queens } = engine("puzzle", { size: 7, seed: 7, regions: false, rules: "toroidal" }).picture;
  expect([rules, engine("survey", position(7, { rules, given: queens })).count]).toEqual(["toroidal", 1]);
  expect(engine("puzzle", { size: 3, seed: 7, regions: false }).failure).toEqual({
    kind: "noSolution",
    size: 3,
  });
});

test("every sample board reads as it does in the program", () => {
  const engine = start();
  for (const [file, exit, boards, n, pairs] of table("boards/expected.tsv")) {
    const encoding = file === "powershell-redirect.txt" ? "utf16le" : "utf8";
    const reading = engine("read", { text: readFileSync(new URL(`boards/${file}`, DATA), encoding) });
    const report = { n: +n, attacking_pairs: +pairs, valid: exit === "0" };
    expect(reading, file).toMatchObject(exit === "2" ? { failure: {} } : { boards: +boards, report });
  }
});

test("puzzle files are read, with excluded diagonals as blocks", () => {
  const engine = start();
  expect(
    engine("read", { text: "letting n = 8\nletting init = [[3,1],[4,3]]" }).picture.queens.join(" "),
  ).toBe("3,1 4,3");
  expect(engine("read", { text: "n = 4\nnumdiags = 1\ndiags = [[1, 1]]" }).picture.blocks.join(" ")).toBe(
    "0,1 1,0",
  );
});

test("pages in any order make up the list", () => {
  const engine = start();
  const page = (start) =>
    engine("page", { size: 9, unique: false, start, length: 96 }).boards.map(([queens]) => queens);
  const [third, first, second, fourth] = [192, 0, 96, 288].map(page);
  const expected = completions(9, [], []);
  expect([...first, ...second, ...third, ...fourth]).toEqual(expected);
  expect(page(384)).toEqual([]);
});

test("a pasted answer keeps every board, and says what was passed over", () => {
  const engine = start();
  expect(engine("read", { text: "2 4 1 3\nTook 12 ms\nQ1=1 Q2=2 Q3=4 Q4=3" })).toMatchObject({
    boards: 2,
    valid: 1,
    notes: [{ kind: "passedOver", english: "passed over line 2, which has digits but is no board" }],
  });
  expect(engine("read", { text: "0 0 0 0" }).report.attacking_pairs).toBe(6);
  expect(engine("read", { text: ".x..\n...x\nx...\n..x." }).report.valid).toBe(true);
});

test("a wrong answer is not taken for a puzzle", () => {
  const read = (text) => start()("read", { text });
  for (const text of ["[0, 4, 7, 5, 2, 6, 1, 0]", "X...\n.X..\n...X\n..X."]) {
    expect(read(text), text).toMatchObject({ boards: 1, valid: 0 });
    expect(read(text).puzzle, text).toBeUndefined();
    expect(read(text).report.attacking_pairs, text).toBeGreaterThan(0);
  }
  expect(read("1 2 3 4\n2 4 3 1\n4 3 2 1\n1 3 2 4")).toMatchObject({ boards: 4, valid: 0 });
});

test("every size that can be built is built right", () => {
  const engine = start();
  const built = Array.from({ length: 397 }, (_, index) => engine("divide", { size: index + 4 }));
  expect(built.every(({ report }) => report.valid)).toBe(true);
  const byFormula = built.filter(({ method }) => method === "formula").map(({ report }) => report.n);
  expect(byFormula).toEqual([8, 9, 14, 15, 26, 27, 38, 39]);
});

test("requests past a limit are refused", () => {
  const engine = start();
  for (const [name, request, kind] of [
    ["count", { size: 19 }, "size"],
    ["count", { size: -3 }, "other"],
    ["watch", watch(0, 0), "size"],
    ["watch", watch(8, 0, { algorithm: "guessing" }), "other"],
    ["watch", { ...watch(8, 0), runs: [] }, "other"],
    ["map", { size: 19 }, "size"],
    ["estimate", { size: 101 }, "size"],
    ["puzzle", { size: 21, seed: 1, regions: true }, "regionsSize"],
    ["puzzle", { size: 4, seed: 1, regions: false, level: 5 }, "noSuchPuzzle"],
    ["inspect", position(4, { regions: [[0]] }), "other"],
    ["read", { text: '{"n": 8, "symmetry": "half-turn"}' }, "otherRules"],
    ["find", { columns: [0, 1], unique: true }, "other"],
    ["survey", position(500), "size"],
    ["inspect", position(4, { queens: [[4, 0]] }), "other"],
    ["read", { text: "1 ".repeat(1_000_001) }, "tooLong"],
    ["product", { outer: "21", inner: "20" }, "productTooLarge"],
    ["product", { outer: "3", inner: "5" }, "noSolution"],
    ["factor", { text: "2 4 1 3\n3 1 4 2" }, "notOneBoard"],
    ["factor", { text: "QQ\n.." }, "notOneQueenARow"],
    ["nonsense", {}, "other"],
  ]) {
    expect(engine(name, request).failure?.kind, name).toBe(kind);
  }
});

test("far pages, reached by counting, are the program's, and each board is found again", () => {
  const engine = start();
  for (const unique of [false, true]) {
    const list = queenly(["list", "14", ...(unique ? ["--unique"] : [])])
      .trim()
      .split("\n");
    for (const part of [0.1, 0.37, 0.5, 0.93, 0.9999]) {
      const from = Math.floor(part * list.length);
      const { boards } = engine("page", { size: 14, unique, start: from, length: 96 });
      expect(boards.map(([queens]) => queens.map(([, column]) => column + 1).join(" "))).toEqual(
        list.slice(from, from + 96),
      );
      const image = unique ? 5 : 0;
      expect(engine("find", { columns: boards[0][image].map(([, column]) => column), unique })).toEqual({
        rank: from,
        image,
      });
    }
  }
});

/** The rules of regions, and plain backtracking under them. */
const conflict = (regions, [a, b], [c, d]) =>
  a === c || b === d || regions[a][b] === regions[c][d] || (Math.abs(a - c) < 2 && Math.abs(b - d) < 2);
const placings = (regions, placed = []) =>
  placed.length === regions.length
    ? [placed]
    : regions
        .map((_, column) => [placed.length, column])
        .filter((square) => !placed.some((other) => conflict(regions, square, other)))
        .flatMap((square) => placings(regions, [...placed, square]));

test("a new board of regions has one solution and its level, and its hints are sound", () => {
  const engine = start();
  const kinds = new Set();
  for (const [seed, level] of [1, 2, 3, 4, 5].entries()) {
    const made = engine("puzzle", { size: 8, seed, regions: true, level });
    const { regions } = made.picture;
    const [solution, ...others] = placings(regions);
    expect([engine("grade", { size: 8, regions }), others]).toEqual([{ solutions: "one", level }, []]);
    expect(engine("solve", position(8, { regions })).queens).toEqual(solution);

    const queens = [];
    while (queens.length < 8) {
      const { square, steps } = engine("hint", position(8, { regions, queens }));
      expect(solution).toContainEqual(square);
      for (const struck of steps.flatMap((step) => step.struck)) expect(solution).not.toContainEqual(struck);
      for (const step of steps) {
        kinds.add(step.kind);
        // Both languages name the same squares and groups.
        const named = (words) =>
          words
            .replace(/^A queen/, "")
            .match(/\(\d,\d\)|\b[A-H\d]\b/g)
            .sort();
        expect(named(step.chinese)).toEqual(named(step.words));
      }
      queens.push(square);
      const free = (at) => !queens.some((queen) => conflict(regions, at, queen));
      const open = regions.flatMap((row, at) => row.map((_, column) => [at, column])).filter(free);
      expect(engine("inspect", position(8, { regions, queens })).attacked).toHaveLength(
        64 - open.length - queens.length,
      );
    }
    expect(engine("inspect", position(8, { regions, queens })).report.valid).toBe(true);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["forced", "confined", "trial"]));
});

test("regions are read as letters, numbers or JSON, and surveyed by their own rules", () => {
  const engine = start();
  const rows = ["AABBB", "ACCBB", "DDCBB", "DDDEE", "DDEEE"];
  const regions = rows.map((row) => [...row].map((letter) => letter.charCodeAt(0) - 65));
  const numbers = regions.map((row) => row.map((region) => region + 1).join(" "));
  for (const text of [rows.join("\n"), numbers.join("\n"), JSON.stringify({ regions })]) {
    expect(engine("read", { text }).picture.regions).toEqual(regions);
  }
  expect(engine("survey", position(5, { regions })).count).toBe(placings(regions).length);
});

test("an estimate is the program's, and holds the published count", () => {
  const engine = start();
  const estimate = engine("estimate", { size: 27 });
  expect(queenly(["estimate", "27", "--seed", "0"])).toContain(estimate);
  const [about, percent] = estimate.split(" ± ").map(parseFloat);
  const published = +table("reference/counts.tsv").find(([size]) => size === "27")[1];
  expect(Math.abs(about / published - 1)).toBeLessThan((4 * percent) / 100);
});
