import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Puzzle, Square } from "../../engine/protocol";
import type { Pending } from "../../engine/useAnswer";
import { Board, Outline } from "../../parts/Board";
import { Waiting } from "../../parts/controls";
import { Captions, extremes, Heat } from "../../parts/figures";
import { Grid } from "../../parts/Grid";
import { longerSide } from "../../puzzle";
import { useText } from "../../text";

/** From here on a count is too long for a square, which then shows its share. */
const LEAST_SHARED = 10_000;
/** Past this size, a square is too small to write on or to choose. */
const MAX_LEGIBLE = 40;

interface Props {
  puzzle: Puzzle;
  map: Pending<"map" | "shares">;
  onCancel: () => void;
}

/** How many solutions have a queen on each square. */
export function HeatMap({ puzzle, map: { value: map, progress }, onCancel }: Props): VNode {
  const { solutions: text, number } = useText();
  const [square, setSquare] = useState<Square>();
  const picture = { ...puzzle, queens: [], blocks: puzzle.barred };
  if (!map) {
    return (
      <>
        <Board picture={picture} />
        <div class="words">
          <Waiting label={text.mapping} progress={progress} onCancel={onCancel} />
        </div>
      </>
    );
  }

  const [least, most] = extremes(map.uses);
  const isExact = map.solutions !== undefined;
  const inPercent = !isExact || most >= LEAST_SHARED;
  const uses = ([row, column]: Square) => map.uses[row]?.[column] ?? 0;
  const share = (uses: number) => ((100 * uses) / (map.solutions || 1)).toFixed(1);
  const figure = (uses: number) => (inPercent ? `${isExact ? "" : "≈ "}${share(uses)}%` : number(uses));
  const describe = (at: Square) => text.uses(at, share(uses(at)), isExact ? uses(at) : undefined);
  const caption = (at: Square) => (inPercent ? share(uses(at)) : String(uses(at)));
  const isLegible = longerSide(puzzle) <= MAX_LEGIBLE;
  return (
    <>
      <Board
        picture={picture}
        under={<Heat table={map.uses} />}
        over={square && <Outline square={square} kind="try" />}
        captions={isLegible && <Captions setup={puzzle} at={caption} />}
      >
        {isLegible && (
          <Grid setup={puzzle} label={text.map} describe={describe} onFocus={setSquare} onPress={setSquare} />
        )}
      </Board>
      <div class="picked words">
        {most > least && (
          <p class="scale">
            {figure(least)} <span /> {figure(most)}
          </p>
        )}
        <p>{square ? describe(square) : text.mapHelp(inPercent, isExact)}</p>
      </div>
    </>
  );
}
