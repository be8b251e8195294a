import type { ComponentChildren, VNode } from "preact";

import { mapping } from "../../engine/engine";
import { LIMITS, MAX_COUNTED, type Picture } from "../../engine/protocol";
import { useLasting } from "../../engine/useLasting";
import type { ViewProps } from "../../link";
import { Board } from "../../parts/Board";
import { FailureNote, Toggle } from "../../parts/controls";
import { SizeField } from "../../parts/NumberField";
import { SaveButton } from "../../parts/SaveButton";
import { keyOf, longerSide, puzzleOf, resized } from "../../puzzle";
import { useText } from "../../text";
import { HeatMap } from "./HeatMap";

interface Props extends ViewProps<"solutions"> {
  picture?: Picture;
  /** Whether the picture is on its way. */
  pending: boolean;
  /** Words on the picture. */
  children: ComponentChildren;
}

/** The size, and one solution or the heat map of them all. */
export function Stage({ state, onChange, picture, pending, children }: Props): VNode {
  const text = useText().solutions;
  const puzzle = puzzleOf(state.puzzle);
  const { size } = puzzle;
  const map = useLasting(
    mapping,
    longerSide(puzzle) > MAX_COUNTED ? "shares" : "map",
    state.map ? puzzle : null,
  );
  const showMap = (map: boolean) => onChange({ ...state, map });
  return (
    <div class="stage">
      <div class="bar top">
        <SizeField
          value={size}
          most={LIMITS.solutions}
          onChange={(size) =>
            onChange({ ...state, puzzle: resized(puzzle, size), page: 1, pick: 1, image: 1 })
          }
        />
        <Toggle label={text.map} value={state.map} onChange={showMap} />
        {state.map ? (
          <SaveButton
            drawn={map.value && { name: `map-${size}`, svg: map.value.svg }}
            pending={!map.value && !map.failure}
          />
        ) : (
          <SaveButton pictures={picture && [picture]} pending={pending} />
        )}
      </div>
      <FailureNote failure={map.failure} />
      {state.map && !map.failure ? (
        <HeatMap key={keyOf(puzzle)} puzzle={puzzle} map={map} onCancel={() => showMap(false)} />
      ) : (
        <div class="chosen">
          <Board
            picture={picture ?? { ...puzzle, queens: puzzle.given, blocks: puzzle.barred }}
            given={puzzle.given}
          />
          <div class="picked" role="status">
            {children}
          </div>
        </div>
      )}
    </div>
  );
}
