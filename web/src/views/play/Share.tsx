import type { VNode } from "preact";

import { writeAddress } from "../../address";
import type { Position } from "../../engine/protocol";
import { START, toLink } from "../../link";
import { Button } from "../../parts/controls";
import { useCopy } from "../../parts/useCopy";
import { asItStands, isSet } from "../../puzzle";
import { useText } from "../../text";

/** Links to a puzzle, and to a search that goes on from the player's moves. */
export function Share({ position }: { position: Position }): VNode {
  const text = useText().play;
  const [copy, copied] = useCopy();
  const link = (withMoves: boolean) => toLink({ ...START, view: "play", play: position }, withMoves);
  const watch = { ...START.watch, puzzle: asItStands(position), algorithm: "forward-checking" as const };
  return (
    <>
      {isSet(position) && (
        <div class="buttons spread">
          <Button icon="link" label={text.share} onClick={() => copy(link(false))} />
          <Button label={text.shareMoves} onClick={() => copy(link(true))} />
        </div>
      )}
      <div class="stack aside" role="status">
        {copied}
      </div>
      <a href={toLink({ ...START, view: "watch", watch })} onClick={writeAddress}>
        {text.watch}
      </a>
    </>
  );
}
