import type { VNode } from "preact";
import { useEffect } from "preact/hooks";

import { writeAddress } from "../../address";
import { commandFor } from "../../command";
import { counting, quick } from "../../engine/engine";
import {
  LIMITS,
  MAX_COUNTED,
  type Images,
  type Position,
  type Puzzle,
  type Queens,
} from "../../engine/protocol";
import { useAnswer } from "../../engine/useAnswer";
import { useLasting, type Lasting } from "../../engine/useLasting";
import { START, toLink, type ViewProps } from "../../link";
import { Brief } from "../../parts/Brief";
import { FailureNote } from "../../parts/controls";
import { BoardSources, Rules } from "../../parts/Rules";
import { emptyPuzzle, isEmptyClassic, longerSide, puzzleOf, unplayed } from "../../puzzle";
import { has, spelled } from "../../squares";
import { useText } from "../../text";
import { Count } from "./Count";
import { Estimated } from "./Estimated";
import { membersOf } from "./Gallery";
import { Pages } from "./Pages";
import { Stage } from "./Stage";
import { useListing } from "./useListing";

/** Browsers optimise only code that has run, so a short count now makes the first long one faster. */
const WARM_UP_SIZE = 15;
let warmUp: Promise<unknown> | undefined;
/** Up to here the count is so short that the gallery waits for it, and does not compete for the processor. */
const MAX_BRIEF_SIZE = 16;

export function Solutions({ state, onChange, played }: ViewProps<"solutions"> & { played: Position }): VNode {
  const text = useText().solutions;
  const [puzzle, layout] = [puzzleOf(state.puzzle), state.layout];
  const [size, isClassic] = [longerSide(puzzle), isEmptyClassic(puzzle)];
  const isCounted = size <= MAX_COUNTED;
  const total = useLasting(counting, isCounted ? "count" : "estimate", puzzle);
  const count = isCounted ? (total as Lasting<"count">) : undefined;
  const census = count?.value;
  const warmsUp = !!census && size < WARM_UP_SIZE;
  useEffect(() => {
    if (warmsUp) warmUp ??= counting.ask("count", emptyPuzzle(WARM_UP_SIZE)).catch(() => undefined);
  }, [warmsUp]);

  const length = layout === "all" ? census?.solutions : census?.unique;
  const waits = isClassic && size <= MAX_BRIEF_SIZE && !census && !total.failure && !total.cancelled;
  const listing = useListing({ state, onChange }, waits || !isCounted || length === 0, length);
  const { start, boards, picked, entry } = listing;
  const builds = isClassic && !isCounted;
  const built = useAnswer(quick, "divide", builds ? { size } : null).value?.picture;
  const queens = built?.queens ?? picked;
  const isComing = builds || (isCounted && length !== 0 && !boards && !listing.failure && !listing.cancelled);
  const choose = (puzzle: Puzzle) => onChange({ ...START.solutions, puzzle, map: state.map });

  return (
    <div class={state.map ? "view solutions mapped" : "view solutions"}>
      <Stage
        state={state}
        onChange={onChange}
        picture={queens && { ...puzzle, queens, blocks: puzzle.barred }}
        pending={!queens && isComing}
      >
        {built && <p>{text.built}</p>}
        {boards && entry && picked && (
          <Picked
            puzzle={puzzle}
            queens={picked}
            entry={entry}
            name={text.place(layout !== "all", start + boards.indexOf(entry) + 1, entry.indexOf(picked))}
          />
        )}
      </Stage>

      <div class="side">
        <Brief puzzle={puzzle} />
        {count ? (
          count.failure ? (
            <FailureNote failure={count.failure} />
          ) : (
            <Count count={count} isClassic={isClassic} />
          )
        ) : (
          <Estimated
            estimate={total as Lasting<"estimate">}
            command={commandFor("estimate", puzzle, { seed: 0 })}
          />
        )}
        <Rules puzzle={puzzle} limit={LIMITS.solutions} onChange={choose}>
          <BoardSources puzzle={puzzle} played={played} onChange={choose} />
        </Rules>
        {count && !count.failure && (
          <Pages state={state} onChange={onChange} census={census} listing={listing} />
        )}
      </div>
    </div>
  );
}

interface PickedProps {
  puzzle: Puzzle;
  queens: Queens;
  entry: Images;
  name: string;
}

function Picked({ puzzle, queens, entry, name }: PickedProps): VNode {
  const { solutions: text, verdict } = useText();
  const play = { ...unplayed(puzzle), queens: queens.filter((queen) => !has(puzzle.given, queen)) };
  return (
    <>
      <code>{spelled(queens)}</code>
      <p>{name}</p>
      {entry.length > 1 && <p class="aside">{verdict.symmetry(membersOf(entry))}</p>}
      <a href={toLink({ ...START, view: "play", play }, true)} onClick={writeAddress}>
        {text.open}
      </a>
    </>
  );
}
