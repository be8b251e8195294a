// The page's state, and its form in the address: `#play?n=8&queens=1.1-2.5`. Links count from 1.

import {
  ALGORITHMS,
  LIMITS,
  type Algorithm,
  type Position,
  type Puzzle,
  type Setting,
} from "./engine/protocol";
import { parseNumber, parseWhole } from "./numerals";
import { emptyPuzzle, isEmptyClassic, isSet, unplayed } from "./puzzle";
import { parseSquares, puzzleFields, squaresLink, takePuzzle } from "./puzzleLink";
import { has } from "./squares";
import { isLocal, MAX_SEED, SETTINGS, settingsOf } from "./views/watch/settings";

export const VIEWS = ["watch", "play", "solutions", "build"] as const;
export const LANGS = ["en", "zh"] as const;
export const THEMES = ["light", "dark"] as const;
export const LAYOUTS = ["all", "grouped", "unique"] as const;
/** Each shows all of the board of 8 on one page. */
export const PAGE_LENGTHS = { all: 96, grouped: 12, unique: 48 };
export const MAX_PAGE = 99_999_999;
export const METHODS = ["divide", "product"] as const;
/** The longest text for one board of a product. */
export const MAX_FACTOR_LENGTH = 20_000;

export interface State {
  view: (typeof VIEWS)[number];
  /** Unset, these two follow the browser. */
  lang?: (typeof LANGS)[number];
  theme?: (typeof THEMES)[number];
  watch: {
    puzzle: Puzzle;
    step: number;
    algorithm: Algorithm;
    /** A second search, beside the first. */
    versus?: Algorithm;
    seed: number;
    settings: Partial<Record<Setting, number>>;
  };
  play: Position;
  /** `pick` is a place on the page, and `image` one of its eight images. All count from 1. */
  solutions: {
    puzzle: Puzzle;
    layout: (typeof LAYOUTS)[number];
    page: number;
    pick: number;
    image: number;
    map: boolean;
  };
  build: { method: (typeof METHODS)[number]; size: number; outer: string; inner: string };
}

export interface ViewProps<V extends State["view"]> {
  state: State[V];
  onChange: (state: State[V]) => void;
}

export const START: State = {
  view: "watch",
  watch: { puzzle: emptyPuzzle(8), step: 0, algorithm: "backtracking", seed: 1, settings: {} },
  play: unplayed(emptyPuzzle(8)),
  solutions: { puzzle: emptyPuzzle(8), layout: "all", page: 1, pick: 1, image: 1, map: false },
  build: { method: "divide", size: 32, outer: "4", inner: "4" },
};

/** A part of a link that could not be used. Sizes name their limit. */
export interface Fault {
  part: string;
  limit?: number;
}

/** The state that a link asks for. What is wrong in it is named, and gets its default. */
export function fromLink(hash: string, current: State): { state: State; faults: Fault[] } {
  const [name = "", ...query] = hash.replace(/^#/, "").split("?");
  const unread = new URLSearchParams(query.join("?"));
  const faults: Fault[] = [];

  function take<T>(key: string, parse: (text: string) => T | undefined, limit?: number): T | undefined {
    const text = unread.get(key);
    unread.delete(key);
    const value = text === null ? undefined : parse(text);
    if (text !== null && value === undefined) faults.push({ part: `${key}=${text}`, limit });
    return value;
  }
  const choice = <T>(key: string, choices: readonly T[]) =>
    take(key, (text) => choices.find((choice) => choice === text.toLowerCase()));
  const whole = (key: string, least: number, most: number) =>
    take(key, (text) => parseWhole(text, least, most));
  const factor = (key: string) => take(key, (text) => (text.length <= MAX_FACTOR_LENGTH ? text : undefined));

  const view = VIEWS.find((view) => view === name.toLowerCase()) ?? START.view;
  if (name && view !== name.toLowerCase()) faults.push({ part: name });
  const lang = choice("lang", LANGS) ?? current.lang;
  const theme = choice("theme", THEMES) ?? current.theme;
  const puzzleFrom = ({ size }: Puzzle) => takePuzzle(take, size, LIMITS[view]);
  const state = { ...current, view, lang, theme };

  switch (view) {
    case "watch": {
      const algorithm = choice("algorithm", ALGORITHMS) ?? START.watch.algorithm;
      const versus = choice("versus", ALGORITHMS);
      const setting = (name: Setting) =>
        [name, take(name, (text) => parseNumber(text, SETTINGS[name]))] as const;
      state.watch = {
        puzzle: puzzleFrom(START.watch.puzzle),
        step: whole("step", 0, Number.MAX_SAFE_INTEGER) ?? 0,
        algorithm,
        versus,
        seed: whole("seed", 0, MAX_SEED) ?? START.watch.seed,
        settings: Object.fromEntries(settingsOf(algorithm, versus).map(setting)),
      };
      break;
    }
    case "play": {
      const puzzle = puzzleFrom(START.play);
      const fixed = [...puzzle.given, ...puzzle.barred];
      const moves = (key: string) =>
        (take(key, (text) => parseSquares(text, puzzle)) ?? []).filter((square) => !has(fixed, square));
      state.play = { ...puzzle, queens: moves("queens"), blocks: moves("blocks") };
      break;
    }
    case "solutions": {
      const puzzle = puzzleFrom(START.solutions.puzzle);
      state.solutions = {
        puzzle,
        layout: choice("show", isEmptyClassic(puzzle) ? LAYOUTS : (["all"] as const)) ?? "all",
        page: whole("page", 1, MAX_PAGE) ?? 1,
        pick: whole("pick", 1, PAGE_LENGTHS.all) ?? 1,
        image: whole("image", 1, 8) ?? 1,
        map: whole("map", 0, 1) === 1,
      };
      break;
    }
    case "build":
      state.build = {
        method: choice("method", METHODS) ?? START.build.method,
        size: take("n", (text) => parseWhole(text, 1, LIMITS.build), LIMITS.build) ?? START.build.size,
        outer: factor("outer") ?? START.build.outer,
        inner: factor("inner") ?? START.build.inner,
      };
  }
  unread.forEach((text, key) => faults.push({ part: text ? `${key}=${text}` : key }));
  return { state, faults };
}

function fields(state: State, withMoves: boolean): Record<string, string | number | undefined> {
  const { view, watch, play, solutions, build } = state;
  const unlessFirst = (number: number) => (number > 1 ? number : "");
  switch (view) {
    case "watch": {
      const { algorithm, versus, settings } = watch;
      return {
        ...puzzleFields(watch.puzzle),
        algorithm: algorithm === START.watch.algorithm ? "" : algorithm,
        versus,
        seed: isLocal(algorithm) || isLocal(versus) ? watch.seed : "",
        ...Object.fromEntries(settingsOf(algorithm, versus).map((name) => [name, settings[name]])),
        step: watch.step || "",
      };
    }
    case "play":
      return {
        ...puzzleFields(play),
        ...(withMoves && { queens: squaresLink(play.queens), blocks: squaresLink(play.blocks) }),
      };
    case "solutions":
      return {
        ...puzzleFields(solutions.puzzle),
        show: solutions.layout,
        page: unlessFirst(solutions.page),
        pick: unlessFirst(solutions.pick),
        image: unlessFirst(solutions.image),
        map: solutions.map ? 1 : "",
      };
    case "build":
      return build.method === "divide"
        ? { method: build.method, n: build.size }
        : { method: build.method, outer: build.outer, inner: build.inner };
  }
}

/** The moves would give a puzzle away, so its link has them only on request. */
export function toLink(state: State, withMoves = !isSet(state.play)): string {
  const entries = Object.entries({ ...fields(state, withMoves), lang: state.lang, theme: state.theme });
  const query = entries.filter(([, value = ""]) => value !== "").map(([key, value]) => [key, String(value)]);
  return `#${state.view}?${new URLSearchParams(query).toString().replaceAll("%2C", ",")}`;
}
