import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Answer, Position, Square } from "../../engine/protocol";
import { Board, Cross } from "../../parts/Board";
import { Captions, Heat } from "../../parts/figures";
import { Grid } from "../../parts/Grid";
import { Regions } from "../../parts/Regions";
import { starsOf } from "../../puzzle";
import { allSquares, cover, letterOf, regionAt } from "../../squares";
import { useText } from "../../text";
import { AdviceMarks } from "./AdviceMarks";
import { cycled, dragged, isFixed, marked, toggled, type Mark } from "./moves";
import type { Help } from "./useHelp";

interface Props {
  position: Position;
  inspected?: Answer<"inspect">;
  /** How many completions use each square. */
  uses?: number[][];
  help: Help;
  /** What a tap puts on an empty square. A long press puts the other. */
  tool: Mark;
  crossesRuledOut: boolean;
  lettered: boolean;
  move: (position: Position) => void;
}

export function PlayBoard({
  position,
  inspected,
  uses,
  help,
  tool,
  crossesRuledOut,
  lettered,
  move,
}: Props): VNode {
  const text = useText().play;
  const { advice } = help;
  const { given, barred, regions, colours } = position;
  // A drag shows at once, but is one move, made at its end.
  const [drag, setDrag] = useState<Square[]>([]);
  const { queens, blocks: crosses } = dragged(position, drag);

  type Content = keyof ReturnType<typeof text.contents>;
  const all = (content: Content, squares: readonly Square[] = []) =>
    squares.map((square) => [String(square), content] as const);
  const contents = new Map([
    ...all("attacked", inspected?.attacked),
    ...all(
      "block",
      allSquares(position).filter((square) => isFixed(position, square)),
    ),
    ...all("wall", position.walls),
    ...all("cross", crosses),
    ...all("queen", queens),
    ...all("given", given),
  ]);
  const isRuledOut = (square: Square) => crossesRuledOut && contents.get(String(square)) === "attacked";
  const ruledOut = allSquares(position).filter(isRuledOut);
  const usesOf = (square: Square) =>
    contents.has(String(square)) ? undefined : uses?.[square[0]]?.[square[1]];

  const act = (edit: (square: Square) => Position) => (square: Square) =>
    isFixed(position, square) ? help.say({ kind: "fixed" }) : move(edit(square));
  const toggle = (mark: Mark) => act((square) => toggled(position, square, mark));
  const erase = act((square) => marked(position, square));
  const isOffered = (square: Square) =>
    advice?.kind === "place" &&
    (advice.told ?? 0) >= advice.steps.length - 1 &&
    String(square) === String(advice.square);
  const press = act((square) =>
    tool === "queen" || isOffered(square)
      ? toggled(position, square, "queen")
      : cycled(position, square, ruledOut),
  );

  const under = (
    <>
      {uses && !regions && <Heat table={uses} />}
      {!regions && <path class="shade" d={cover(ruledOut)} />}
      {ruledOut.map((square) => (
        <Cross square={square} kind="ruled-out" reach={0.09} edged={!!colours} />
      ))}
      {crosses.map((square) => (
        <Cross square={square} kind="own" reach={0.13} edged={!!colours} />
      ))}
    </>
  );
  const names = text.contents(starsOf(position));
  function describe(square: Square): string {
    const region = regionAt(position, square);
    const content = contents.get(String(square)) ?? "open";
    const letter = region === undefined || content === "block" ? undefined : letterOf(position, region);
    return text.square(square, names[content], usesOf(square), letter);
  }

  return (
    <Board
      picture={{ ...position, queens: [...given, ...queens], blocks: barred }}
      report={inspected?.report}
      given={given}
      ground={regions && <Regions setup={position} lettered={lettered} />}
      under={under}
      over={advice && <AdviceMarks advice={advice} position={position} />}
      captions={uses && <Captions setup={position} at={(square) => usesOf(square)?.toString()} />}
    >
      <Grid
        setup={position}
        label={text.board}
        help="play-keys"
        describe={describe}
        onPress={press}
        onHold={toggle(tool === "queen" ? "cross" : "queen")}
        onRightClick={toggle("cross")}
        onDrag={setDrag}
        onDragEnd={(squares) => move(dragged(position, squares))}
        keys={{ q: toggle("queen"), b: toggle("cross"), x: toggle("cross"), delete: erase, backspace: erase }}
      />
    </Board>
  );
}
