// Keeps the page's state and its address in step.

import { useLayoutEffect, useState } from "preact/hooks";

import { preferences, work } from "./kept";
import { fromLink, LANGS, START, THEMES, toLink, type Fault, type State } from "./link";

/** Browsers limit how often the address may change. */
const MILLISECONDS_PER_WRITE = 200;
/** Marks the entries of the history that the page wrote itself. */
const OWN = "queenly";

interface Page {
  state: State;
  faults: Fault[];
  /** Counts the links followed, so that a view can start afresh with each. */
  visit: number;
}

let latest = START;
/** The address that `latest` came from, or was last written as. */
let known = "";
let timer: number | undefined;

const withoutLook = (link: string): string => link.replace(/&(lang|theme)=\w+/g, "");

function arrive(current: State, visit: number): Page {
  known = location.hash;
  const { state: linked, faults } = fromLink(known, current);
  // A link names only what is in sight, and going back to a view must not lose the rest, such as a puzzle's moves.
  const resumed = { ...current, view: linked.view, lang: linked.lang, theme: linked.theme };
  const isResumed = withoutLook(toLink(resumed)) === withoutLook(known);
  const state = isResumed ? resumed : linked;
  // An earlier entry names an earlier choice.
  const look = { lang: current.lang ?? state.lang, theme: current.theme ?? state.theme };
  latest = history.state === OWN ? { ...state, ...look } : state;
  return { state: latest, faults, visit };
}

function load(): Page {
  const kept = work.get<State>("state");
  const lang = LANGS.find((lang) => lang === preferences.get("lang"));
  const theme = THEMES.find((theme) => theme === preferences.get("theme"));
  const page = arrive(kept ?? { ...START, lang, theme }, 0);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // The address may be a moment behind.
  return kept && navigation?.type === "reload" ? { ...page, state: kept } : page;
}

export function writeAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  // If the address has changed meanwhile, a new link is on its way in.
  if (location.hash !== known) return;
  history.replaceState(OWN, "", toLink(latest));
  known = location.hash;
}

export function usePage(): Page & { change: (news: Partial<State>) => void; dismissFaults: () => void } {
  const [page, setPage] = useState(load);

  useLayoutEffect(() => {
    latest = page.state;
    work.set("state", latest);
    timer ??= setTimeout(writeAddress, MILLISECONDS_PER_WRITE);
    onhashchange = () => {
      const next = arrive(latest, page.visit + 1);
      if (next.state.view !== page.state.view) scrollTo({ top: 0 });
      setPage(next);
    };
  }, [page]);

  return {
    ...page,
    change: (news) => setPage((page) => ({ ...page, state: { ...page.state, ...news } })),
    dismissFaults: () => setPage((page) => ({ ...page, faults: [] })),
  };
}
