import type { VNode } from "preact";

import type { Position } from "../../engine/protocol";
import { Button } from "../../parts/controls";
import { starsOf } from "../../puzzle";
import { useText } from "../../text";
import { crossed, marked, samePosition } from "./moves";
import type { Help } from "./useHelp";

interface Props {
  position: Position;
  help: Help;
  move: (position: Position) => void;
  onNew: () => void;
}

/** While a hint is told, its buttons take the place of the others. The middle one stays, to be pressed again. */
export function HelpButtons({ position, help, move, onNew }: Props): VNode {
  const { play: text, close } = useText();
  const { advice } = help;
  if (advice?.kind !== "place") {
    return (
      <div class="buttons spread controls help">
        <Button key="new" icon="dice" label={text.newPuzzle} onClick={onNew} />
        <Button key="middle" icon="hint" label={text.hint} onClick={help.hint} />
        <Button key="solve" icon="tick" label={text.solve} onClick={help.solve} />
      </div>
    );
  }

  const { steps, square, told = 0 } = advice;
  const isLast = told >= steps.length - 1;
  const tell = (told: number) => help.say({ ...advice, told });
  const kept = crossed(
    position,
    steps.slice(0, told + 1).flatMap(({ struck }) => struck),
  );
  const stars = starsOf(position);
  return (
    <div class="buttons spread controls help">
      <Button
        key="keep"
        label={text.keep}
        disabled={samePosition(kept, position)}
        onClick={() => move(kept)}
      />
      <Button
        key="back"
        icon="back"
        label={text.back}
        bare
        disabled={told === 0}
        onClick={() => tell(told - 1)}
      />
      <Button
        key="middle"
        label={isLast ? text.place(stars) : text.next}
        primary
        onClick={() => (isLast ? move(marked(position, square, "queen")) : tell(told + 1))}
      />
      <Button
        key="skip"
        icon="last"
        label={text.skip(stars)}
        bare
        disabled={isLast}
        onClick={() => tell(steps.length - 1)}
      />
      <Button key="close" icon="cross" label={close} bare onClick={help.cancel} />
    </div>
  );
}
