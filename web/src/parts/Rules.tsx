import type { ComponentChildren, VNode } from "preact";

import { MAX_STARS, type Position, type Puzzle, type Square } from "../engine/protocol";
import { useKept } from "../kept";
import {
  asItStands,
  emptyPuzzle,
  isEmptyClassic,
  isNoTouch,
  keyOf,
  longerSide,
  puzzleOf,
  queensWanted,
  resized,
  starsOf,
  widthOf,
} from "../puzzle";
import { has, named, without } from "../squares";
import { useText } from "../text";
import { Board } from "./Board";
import { Button } from "./controls";
import { Grid } from "./Grid";
import { NumberField } from "./NumberField";
import { Select } from "./Select";

const MOVES = [undefined, "toroidal", "super", "toroidal,super", "semi", "toroidal,semi", "no-touch"];
/** Past this, the squares of the small board are too small to choose. */
const MAX_WALLED = 20;

interface Props {
  puzzle: Puzzle;
  /** The longest side. */
  limit: number;
  onChange: (puzzle: Puzzle) => void;
  /** Other ways to get a board. */
  children?: ComponentChildren;
}

/** The moves of a queen, the width of the board, the number of queens, and walls. */
export function Rules({ puzzle, limit, onChange, children }: Props): VNode {
  const text = useText().rules;
  const [isOpen, setIsOpen] = useKept("rulesOpen", false);
  const { size, regions, walls = [], given, barred } = puzzle;
  const change = (news: Partial<Puzzle>) => onChange(puzzleOf({ ...puzzle, ...news }));
  const moves = isNoTouch(puzzle) ? "no-touch" : puzzle.rules;
  const toggleWall = (square: Square) =>
    change({
      walls: has(walls, square) ? without(walls, square) : [...walls, square],
      given: without(given, square),
      barred: without(barred, square),
    });

  return (
    <details class="card rules" open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{text.title}</summary>
      {isOpen && (
        <div class="tuning">
          {!regions && (
            <>
              <Select
                label={text.moves}
                options={[...new Set([...MOVES, moves])].map((value) => ({ value, label: text.name(value) }))}
                value={moves}
                onChange={(rules) => change({ rules, stars: 1, walls: rules === "no-touch" ? [] : walls })}
              />
              <NumberField
                label={text.width}
                value={widthOf(puzzle)}
                least={1}
                most={limit}
                onChange={(width) => onChange(resized({ ...puzzle, width }, size))}
              />
            </>
          )}
          {isNoTouch(puzzle) && <StarsField puzzle={puzzle} onChange={(stars) => change({ stars })} />}
          <NumberField
            label={text.place}
            value={puzzle.place}
            usual={queensWanted({ ...puzzle, place: undefined })}
            least={1}
            most={size * widthOf(puzzle)}
            onChange={(place) => change({ place })}
            onEmpty={() => change({ place: undefined })}
          />
          {children}
          {!isNoTouch(puzzle) && longerSide(puzzle) <= MAX_WALLED && (
            <div class="walls-field">
              <p class="aside">{text.wallsHelp}</p>
              <Board picture={{ ...puzzle, queens: given, blocks: barred }} given={given}>
                <Grid
                  setup={puzzle}
                  label={text.walls}
                  describe={(square) => `${named(square)}${has(walls, square) ? ` ${text.wall}` : ""}`}
                  onPress={toggleWall}
                />
              </Board>
            </div>
          )}
        </div>
      )}
    </details>
  );
}

export function StarsField({
  puzzle,
  onChange,
}: {
  puzzle: Puzzle;
  onChange: (stars: number) => void;
}): VNode {
  const text = useText().rules;
  return (
    <NumberField label={text.stars} value={starsOf(puzzle)} least={1} most={MAX_STARS} onChange={onChange} />
  );
}

interface SourcesProps extends Pick<Props, "puzzle" | "onChange"> {
  /** The board in Play. */
  played: Position;
}

export function BoardSources({ puzzle, played, onChange }: SourcesProps): VNode {
  const text = useText().rules;
  const fromPlay = asItStands(played);
  return (
    <div class="buttons">
      <Button
        label={text.fromPlay}
        disabled={keyOf(fromPlay) === keyOf(puzzle)}
        onClick={() => onChange(fromPlay)}
      />
      <Button
        label={text.empty}
        disabled={isEmptyClassic(puzzle)}
        onClick={() => onChange(emptyPuzzle(puzzle.size))}
      />
    </div>
  );
}
