import { useEffect, useState } from "preact/hooks";

import { errands } from "../../engine/engine";
import type { Failure, Images, Queens } from "../../engine/protocol";
import { useAnswer } from "../../engine/useAnswer";
import { useRemembered } from "../../kept";
import { PAGE_LENGTHS, type State, type ViewProps } from "../../link";
import { keyOf, puzzleOf } from "../../puzzle";

type Layout = State["solutions"]["layout"];

export interface Listing {
  waits: boolean;
  /** How many boards come before this page. */
  start: number;
  /** The boards of the page asked for, and never those of another. */
  boards?: Images[];
  /** The picked board, and the entry of which it is an image. */
  picked?: Queens;
  entry?: Images;
  /** Unknown until the count is done, or the end is met. */
  pages?: number;
  failure?: Failure;
  cancelled: boolean;
  setCancelled: (cancelled: boolean) => void;
  /** Changes the layout, and goes to the picked board's place in it. */
  rearrange: (layout: Layout) => void;
}

/** `total` is the length of the list, if it is known. While it `waits`, nothing is asked. */
export function useListing(
  { state, onChange }: ViewProps<"solutions">,
  waits: boolean,
  total?: number,
): Listing {
  const { puzzle, layout, page } = state;
  const [length, unique] = [PAGE_LENGTHS[layout], layout !== "all"];
  const place = `${keyOf(puzzle)} ${layout} ${page}`;
  const [cancelledAt, setCancelledAt] = useRemembered<string>("cancelledPage");
  const [sought, setSought] = useState<{ queens: Queens; place: string }>();
  const cancelled = cancelledAt === place;
  const queens = sought?.place === place ? sought.queens : undefined;
  const columns = queens?.map(([, column]) => column);

  const found = useAnswer(errands, "find", columns ? { columns, unique } : null);
  useEffect(() => {
    if (!found.value) return;
    const { rank, image } = found.value;
    setSought(undefined);
    onChange({ ...state, page: Math.floor(rank / length) + 1, pick: (rank % length) + 1, image: image + 1 });
  }, [found.value, onChange, state, length]);

  const start = (page - 1) * length;
  const idle = waits || cancelled || !!columns || (page > 1 && start >= (total ?? Infinity));
  const listing = useAnswer(errands, "page", idle ? null : { ...puzzleOf(puzzle), unique, start, length });
  const boards = listing.value?.boards;
  const entry = boards?.[state.pick - 1] ?? boards?.[0];
  const picked = queens ?? entry?.[state.image - 1] ?? entry?.[0];
  const known = total ?? listing.value?.total ?? undefined;

  return {
    waits,
    start,
    boards,
    picked,
    entry,
    pages: known === undefined ? undefined : Math.max(1, Math.ceil(known / length)),
    failure: found.failure ?? listing.failure,
    cancelled,
    setCancelled(cancelled) {
      setCancelledAt(cancelled ? place : undefined);
      setSought(undefined);
    },
    rearrange(layout) {
      setSought(picked && { queens: picked, place: `${keyOf(puzzle)} ${layout} 1` });
      onChange({ ...state, layout, page: 1, pick: 1, image: 1 });
    },
  };
}
