import type { VNode } from "preact";

import type { Group, Position } from "../../engine/protocol";
import { Cross, Outline, Queen } from "../../parts/Board";
import { allSquares, border, cover, has, squaresIn } from "../../squares";
import type { Advice } from "./useHelp";

/** Shows on the board what the advice speaks of. */
export function AdviceMarks({ advice, position }: { advice: Advice; position: Position }): VNode | null {
  if (advice.kind === "remove" || advice.kind === "unblock")
    return <Outline square={advice.square} kind="wrong" />;
  if (advice.kind !== "place") return null;

  const { steps, told = 0 } = advice;
  const step = steps[told];
  const squaresOf = (groups: Group[] = []) => groups.map((group) => squaresIn(position, group));
  const [subjects, within] = [squaresOf(step?.groups), squaresOf(step?.within)];
  const spokenOf = [...subjects.flat(), ...within.flat(), ...(step?.struck ?? []), ...(step?.forced ?? [])];
  const isLast = told >= steps.length - 1;
  return (
    <>
      {subjects.length > 0 && (
        <path class="veil" d={cover(allSquares(position).filter((square) => !has(spokenOf, square)))} />
      )}
      <path class="spoken within" d={border(within.flat())} />
      {subjects.map((squares) => (
        <path class="spoken subject" d={border(squares)} />
      ))}
      {steps
        .slice(0, told + 1)
        .map(({ struck }, index) =>
          struck.map((square) => (
            <Cross
              square={square}
              kind={index === told ? "hinted fresh" : "hinted"}
              reach={0.13}
              edged={!!position.colours}
            />
          )),
        )}
      {step?.forced.map((square) => (
        <Queen square={square} setup={position} kind="lifted" />
      ))}
      {isLast && <Queen square={advice.square} setup={position} kind="ghost" />}
      {isLast && <Outline square={advice.square} kind="try" />}
    </>
  );
}
