// What outlives a view: the work in this tab, and the user's preferences. A browser may refuse to store either.

import { useLayoutEffect, useReducer } from "preact/hooks";

class Store {
  #values: Record<string, unknown> = {};

  constructor(
    private readonly storage: "localStorage" | "sessionStorage",
    private readonly key: string,
  ) {
    this.load();
  }

  get<T>(name: string): T | undefined {
    return this.#values[name] as T | undefined;
  }

  set(name: string, value: unknown): void {
    this.#values[name] = value;
  }

  load(): void {
    try {
      Object.assign(this.#values, JSON.parse(window[this.storage].getItem(this.key) ?? "{}"));
    } catch {
      // The page starts from its defaults.
    }
  }

  save(): void {
    try {
      window[this.storage].setItem(this.key, JSON.stringify(this.#values));
    } catch {
      // The values still last until the page is closed.
    }
  }
}

/** Each build has a key of its own, so it never meets values of another shape. */
export const work = new Store("sessionStorage", `queenly ${document.body.dataset.build}`);
export const preferences = new Store("localStorage", "queenly");

addEventListener("pagehide", () => work.save());
// A phone may end a hidden tab without a word.
document.addEventListener("visibilitychange", () => work.save());

export function prefer(name: string, value: unknown): void {
  // Another tab may have chosen something meanwhile.
  preferences.load();
  preferences.set(name, value);
  preferences.save();
}

let onRedraw = () => {};

/** Draws the page again, after a change to state that no component owns. */
export const redraw = (): void => onRedraw();

/** For the component at the top. */
export function useRedraw(): void {
  const [, count] = useReducer<number, void>((draws) => draws + 1, 0);
  useLayoutEffect(() => void (onRedraw = count), []);
}

/** State that lasts through other views and a reload. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  return [work.get<T>(name) ?? initial, (value) => (work.set(name, value), redraw())];
}

const memory = new Map<string, unknown>();

/** State that lasts through other views, but is not stored. It can be set while another view is open. */
export function useRemembered<T>(name: string): [T | undefined, (value?: T) => void] {
  return [memory.get(name) as T | undefined, (value) => (memory.set(name, value), redraw())];
}

/** State that lasts to the next visit. */
export function usePreference<T>(name: string, choices: readonly T[], initial: T): [T, (value: T) => void] {
  const chosen = choices.find((choice) => choice === preferences.get(name)) ?? initial;
  return [chosen, (value) => (prefer(name, value), redraw())];
}

export const useSwitch = (name: string, initial: boolean) => usePreference(name, [false, true], initial);
