// Boards are drawn in units of one square, so marks can be placed by row and column.

import type { ComponentChildren, VNode } from "preact";

import type { Attack, Group, Picture, Report, Setup, Square } from "../engine/protocol";
import { longerSide, starsOf, widthOf } from "../puzzle";
import { border, cover, crowdedGroups, has, named, range, regionAt, squaresIn } from "../squares";
import { useText } from "../text";
import { Regions } from "./Regions";

/** Past these sizes, squares are too small for fine detail, for a queen's shape, and for chequering. */
const MAX_BOLD = 24;
const MAX_SHAPED = 50;
const MAX_CHEQUERED = 80;
/** The most queens whose squares are read out. */
const MAX_SPOKEN = 32;

interface Props {
  picture: Picture;
  /** Its attacks are drawn. */
  report?: Report;
  /** Which of the queens belong to the puzzle. */
  given?: readonly Square[];
  /** In place of the usual squares or regions. */
  ground?: ComponentChildren;
  /** Marks beneath the queens, and above them. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  /** Text on the squares. */
  captions?: ComponentChildren;
  /** Controls that cover the squares and speak for the picture. */
  children?: ComponentChildren;
}

export function Board({
  picture,
  report,
  given = [],
  ground,
  under,
  over,
  captions,
  children,
}: Props): VNode {
  const text = useText();
  const { size, queens, blocks = [], tiles = [], walls = [], regions } = picture;
  const [width, side] = [widthOf(picture), longerSide(picture)];
  const attacks = report?.attacks ?? [];
  const crowded = report ? faultyGroups(report, picture).map((group) => squaresIn(picture, group)) : [];
  const atFault = new Set(
    [...attacks.flatMap(({ queens }) => queens), ...crowded.flat(), ...(report?.forbidden_queens ?? [])].map(
      String,
    ),
  );
  const step = [1, 2, 5, 10, 20].find((step) => side / step <= (side < 100 ? 16 : 8)) ?? 50;
  const numbers = (length: number, edge: "left" | "top") =>
    range(Math.floor(length / step))
      .map((index) => (index + 1) * step)
      .map((number) => <span style={{ [edge]: `${((number - 0.5) / length) * 100}%` }}>{number}</span>);
  const spoken = queens.length <= MAX_SPOKEN ? queens.map(named).join(" ") : "";

  return (
    <div class="board" data-crowded={side / step > 9 || undefined} style={{ "--narrow": width / side }}>
      <div class="numbers across" aria-hidden="true">
        {numbers(width, "left")}
      </div>
      <div class="numbers down" aria-hidden="true">
        {numbers(size, "top")}
      </div>
      <div class="squares">
        <svg
          viewBox={`0 0 ${width} ${size}`}
          role="img"
          aria-label={`${text.boardName(size, width, queens.length)} ${spoken}`}
          aria-hidden={!!children}
        >
          {ground ?? (regions ? <Regions setup={picture} /> : <Chequers setup={picture} />)}
          {tiles.map(([row, column, side]) => (
            <rect
              class={side === tiles.at(-1)?.[2] ? "tile" : "tile odd"}
              x={column}
              y={row}
              width={side}
              height={side}
            />
          ))}
          {under}
          {crowded.map((squares) => (
            <g class="crowded">
              <path fill="url(#hatching)" d={cover(squares)} />
              <path d={border(squares)} />
            </g>
          ))}
          <path class="block" d={cover(blocks)} />
          {blocks.map((square) => (
            <Cross square={square} kind="blocked" reach={0.2} />
          ))}
          {walls.length > 0 && <Walls walls={walls} />}
          {attacks.map((attack) => (
            <Ray attack={attack} setup={picture} />
          ))}
          {queens.map((square) => (
            <Queen
              key={String(square)}
              square={square}
              setup={picture}
              kind={`${atFault.has(String(square)) ? "attacked" : ""} ${has(given, square) ? "given" : ""}`}
            />
          ))}
          {over}
        </svg>
        {captions}
        {children}
      </div>
    </div>
  );
}

/** The regions that two queens share, and the groups with too many stars. */
function faultyGroups(report: Report, setup: Setup): Group[] {
  const shared = report.attacks.filter(({ line, also }) => line === "region" || also === "region");
  const regions = new Set(shared.flatMap(({ queens }) => regionAt(setup, queens[0]) ?? []));
  return [...[...regions].map((region): Group => ["region", region]), ...crowdedGroups(report, setup)];
}

/** A small board with no frame and no words. */
export function Thumbnail({ picture }: { picture: Picture }): VNode {
  const { size, queens, walls = [] } = picture;
  const radius = Math.max(0.42, size / 70);
  const dot = ([row, column]: Square) => `M${column + 0.5} ${row + 0.5}h0`;
  return (
    <svg class="thumbnail" viewBox={`0 0 ${widthOf(picture)} ${size}`} aria-hidden="true">
      <Chequers setup={picture} />
      {walls.length > 0 && <path class="walls" d={cover(walls)} />}
      <path class="dots" stroke-width={2 * radius} d={queens.map(dot).join("")} />
    </svg>
  );
}

/** Each row of dark squares is one dashed line. */
function Chequers({ setup }: { setup: Setup }): VNode {
  const [width, side] = [widthOf(setup), longerSide(setup)];
  const rows = range(side <= MAX_CHEQUERED ? setup.size : 0).map(
    (row) => `M${(row + 1) % 2} ${row}.5H${width}`,
  );
  return (
    <>
      <rect class="light" width={width} height={setup.size} />
      <path class={side > MAX_BOLD ? "dark faint" : "dark"} d={rows.join("")} />
    </>
  );
}

/** Bricks, so that a wall differs from a blocked square even without colour. */
function Walls({ walls }: { walls: readonly Square[] }): VNode {
  const joints = ([row, column]: Square) =>
    `M${column} ${row}.33h1m-1 .34h1M${column}.5 ${row}v.33m0 .34v.33M${column}.25 ${row}.33v.34m.5 0v-.34`;
  return (
    <>
      <path class="walls" d={cover(walls)} />
      <path class="joints" d={walls.map(joints).join("")} />
    </>
  );
}

/** Rings and plinths tell the kinds apart without colour. */
export function Queen({
  square: [row, column],
  setup,
  kind,
}: {
  square: Square;
  setup: Setup;
  kind: string;
}): VNode {
  const size = longerSide(setup);
  const scale = size <= MAX_SHAPED ? 1 : Math.max(1, size / 140);
  return (
    <g
      class={`queen ${kind} ${size > MAX_BOLD ? "small" : ""}`}
      transform={`translate(${column + 0.5} ${row + 0.5}) scale(${scale})`}
    >
      {kind.includes("given") && <rect class="plinth" x="-.46" y="-.46" width=".92" height=".92" rx=".12" />}
      {kind.includes("attacked") && <circle class="ring" r={size <= MAX_SHAPED ? 0.46 : 0.9} />}
      {size <= MAX_SHAPED ? (
        <use href={starsOf(setup) > 1 ? "#star" : "#queen"} x="-.5" y="-.52" />
      ) : (
        <circle class="dot" r=".5" />
      )}
    </g>
  );
}

export function Ray({ attack, setup }: { attack: Attack; setup: Setup }): VNode {
  const [from, to] = attack.queens;
  return (
    <path
      class={attack.line === "region" ? "ray dashed" : "ray"}
      stroke-width={Math.max(0.08, longerSide(setup) / 260)}
      d={attack.path ?? `M${from[1]}.5 ${from[0]}.5L${to[1]}.5 ${to[0]}.5`}
    />
  );
}

interface CrossProps {
  square: Square;
  kind: string;
  reach: number;
  /** Whether it may lie on a board's own colours, and need a light edge there. */
  edged?: boolean;
}

export function Cross({ square: [row, column], kind, reach, edged }: CrossProps): VNode {
  const span = 2 * reach;
  const path = `M${column + 0.5 - reach} ${row + 0.5 - reach}l${span} ${span}m0 ${-span}l${-span} ${span}`;
  return (
    <>
      {edged && <path class="halo" d={path} />}
      <path class={`cross ${kind}`} d={path} />
    </>
  );
}

/** Around a square, or `width` squares from it to the right. */
export function Outline({
  square: [row, column],
  kind,
  width = 1,
}: {
  square: Square;
  kind: string;
  width?: number;
}): VNode {
  return (
    <rect
      class={`outline ${kind}`}
      x={column + 0.04}
      y={row + 0.04}
      width={width - 0.08}
      height=".92"
      rx=".1"
    />
  );
}
