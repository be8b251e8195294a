import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Failure, Position, Square } from "../../engine/protocol";
import { Board } from "../../parts/Board";
import { Button, FailureNote, Note } from "../../parts/controls";
import { Grid } from "../../parts/Grid";
import { coloursOf, membersOf, Regions } from "../../parts/Regions";
import { StarsField } from "../../parts/Rules";
import { has, letterOf, named, range, regionAt } from "../../squares";
import { useText } from "../../text";

interface Props {
  /** It may have too many regions, or too few. */
  draft: Position;
  /** The picture that it was read from. */
  source?: ImageBitmap;
  /** Why that could be read only nearly right. */
  fault?: Failure;
  onChange: (draft: Position) => void;
  /** Without a position, the correction is given up. */
  onClose: (corrected?: Position) => void;
}

function painted(draft: Position, squares: Square[], region: number): Position {
  const paint = (own: number, square: Square) => (has(squares, square) ? region : own);
  return {
    ...draft,
    regions: draft.regions?.map((line, row) => line.map((own, column) => paint(own, [row, column]))),
  };
}

/** With only these regions, numbered afresh. */
function reducedTo(draft: Position, used: number[]): Position {
  return {
    ...draft,
    regions: draft.regions?.map((row) =>
      row.map((region) => (used.includes(region) ? used.indexOf(region) : region)),
    ),
    letters: used.map((region) => letterOf(draft, region)),
    colours: draft.colours && used.map((region) => draft.colours![region]!),
  };
}

/** Moves squares from one region to another. */
export function Correction({ draft, source, fault, onChange, onClose }: Props): VNode {
  const { correct: text, cancel } = useText();
  const [region, setRegion] = useState(0);
  const [drag, setDrag] = useState<Square[]>([]);
  // They would otherwise change as regions get other neighbours.
  const [fills] = useState(() => coloursOf(draft));
  const shown = painted(draft, drag, region);
  const members = membersOf(draft);
  const used = range(members.length).filter((region) => members[region]!.length > 0);
  const paint = (squares: Square[]) => onChange(painted(draft, squares, region));
  const isWhole = used.length === draft.size;
  function describe(square: Square): string {
    const own = regionAt(shown, square) ?? members.length;
    return own < members.length ? `${named(square)} ${text.region(letterOf(draft, own))}` : named(square);
  }

  return (
    <div class="view play correction">
      <div class="stage">
        <p class="brief">{text.help}</p>
        <Board
          picture={{ ...shown, queens: [], blocks: [] }}
          ground={<Regions setup={shown} fills={fills} lettered />}
        >
          <Grid
            setup={draft}
            label={text.title}
            describe={describe}
            onPress={(square) => paint([square])}
            onDrag={setDrag}
            onDragEnd={paint}
          />
        </Board>
        <div class="palette controls" role="radiogroup" aria-label={text.palette}>
          {members.map((_, index) => (
            <label style={{ background: fills[index] }}>
              <input
                type="radio"
                name="region"
                aria-label={text.region(letterOf(draft, index))}
                checked={index === region}
                onChange={() => setRegion(index)}
              />
              <span>{letterOf(draft, index)}</span>
            </label>
          ))}
        </div>
      </div>
      <div class="side">
        <div class="buttons spread controls">
          <Button
            icon="tick"
            label={text.done}
            primary
            disabled={!isWhole}
            onClick={() => onClose(reducedTo(draft, used))}
          />
          <Button label={cancel} onClick={() => onClose()} />
        </div>
        <div class="stack words" role="status">
          {!isWhole && <Note tone="bad">{text.miscounted(used.length, draft.size)}</Note>}
        </div>
        <FailureNote failure={fault} />
        <StarsField puzzle={draft} onChange={(stars) => onChange({ ...draft, stars })} />
        {source && <Source picture={source} label={text.source} />}
      </div>
    </div>
  );
}

function Source({ picture, label }: { picture: ImageBitmap; label: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.drawImage(picture, 0, 0), [picture]);
  return (
    <canvas
      ref={canvas}
      class="source"
      width={picture.width}
      height={picture.height}
      role="img"
      aria-label={label}
    />
  );
}
