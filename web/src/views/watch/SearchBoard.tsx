import type { VNode } from "preact";

import type { Frame, Square } from "../../engine/protocol";
import { Board, Cross, Outline, Queen, Ray } from "../../parts/Board";
import { range } from "../../squares";

/** The queens so far, the squares that each row has been through, and what is happening now. */
export function SearchBoard({ size, queens, event }: Pick<Frame, "size" | "queens" | "event">): VNode {
  const square = "square" in event ? event.square : undefined;
  const reached = square && event.kind !== "place" ? [...queens, square] : queens;
  const passed = reached.flatMap(([row, column]) => range(column).map((left): Square => [row, left]));

  const under = (
    <>
      {square && <rect class="row-in-hand" y={square[0]} width={size} height="1" />}
      {passed.map((square) => (
        <Cross square={square} kind="passed" reach={0.08} />
      ))}
      {event.kind === "reject" && <Ray from={event.attacker} to={event.square} size={size} />}
    </>
  );
  const over = (
    <>
      {event.kind === "try" && <Queen square={event.square} size={size} kind="ghost" />}
      {event.kind === "backtrack" && <Queen square={event.square} size={size} kind="lifted" />}
      {event.kind === "reject" && (
        <>
          <Queen square={event.attacker} size={size} kind="attacked" />
          <Cross square={event.square} kind="rejected" reach={0.22} />
        </>
      )}
      {square && <Outline square={square} kind={event.kind} />}
      {event.kind === "solution" && queens.map((queen) => <Outline square={queen} kind="place" />)}
    </>
  );
  return <Board picture={{ size, queens }} under={under} over={over} />;
}
