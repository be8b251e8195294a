// The settings of the local searches, named as `queenly trace` names them.

import { commandFor } from "../../command";
import type { Algorithm, Run, Setting } from "../../engine/protocol";
import type { State } from "../../link";
import type { Bounds } from "../../numerals";
import { puzzleOf } from "../../puzzle";

interface Range extends Bounds {
  owner: Algorithm;
  /** The library's default, to show in an empty field. */
  usual: (size: number) => number;
}

export const MAX_SEED = 999_999;

export const SETTINGS: Record<Setting, Range> = {
  sideways: { owner: "hill-climbing", least: 0, most: 1_000_000, usual: () => 0 },
  restarts: { owner: "hill-climbing", least: 0, most: 1_000_000, usual: () => 0 },
  temperature: { owner: "annealing", least: 0.01, most: 1000, fractional: true, usual: () => 1 },
  cooling: {
    owner: "annealing",
    least: 0.01,
    most: 0.999999,
    fractional: true,
    usual: (size) => +(1 - 1 / (10 * size * size)).toFixed(5),
  },
  population: { owner: "genetic", least: 2, most: 200, usual: () => 50 },
  mutation: { owner: "genetic", least: 0, most: 1, fractional: true, usual: () => 0.8 },
};

export const isLocal = (algorithm?: Algorithm): boolean =>
  !!algorithm && !["backtracking", "forward-checking", "mrv"].includes(algorithm);

export const settingsOf = (...algorithms: (Algorithm | undefined)[]): Setting[] =>
  (Object.keys(SETTINGS) as Setting[]).filter((name) => algorithms.includes(SETTINGS[name].owner));

/** An algorithm that runs beside itself has its defaults there, to show what the settings change. */
export function runsOf({ puzzle, algorithm, versus, seed, settings }: State["watch"]): Run[] {
  const own = (algorithm: Algorithm) => settingsOf(algorithm).map((name) => [name, settings[name]] as const);
  const run = (algorithm: Algorithm, isSet: boolean): Run => ({
    ...puzzleOf(puzzle),
    algorithm,
    ...(isLocal(algorithm) && { seed }),
    ...(isSet && Object.fromEntries(own(algorithm))),
  });
  return versus ? [run(algorithm, true), run(versus, versus !== algorithm)] : [run(algorithm, true)];
}

/** The command that prints the same steps. */
export function traceCommand(run: Run): string {
  const settings = settingsOf(run.algorithm).map((name) => [name, run[name]] as const);
  return commandFor("trace", run, {
    algorithm: run.algorithm,
    seed: run.seed,
    ...Object.fromEntries(settings),
  });
}
