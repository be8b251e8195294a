import type { VNode } from "preact";

import { searching } from "../../engine/engine";
import { MAX_COUNTED, type Position, type Survey } from "../../engine/protocol";
import { useAnswer } from "../../engine/useAnswer";
import { useRemembered } from "../../kept";
import { FailureNote, Waiting } from "../../parts/controls";
import { isClassic, queensWanted } from "../../puzzle";
import { useText } from "../../text";
import { samePosition } from "./moves";

/** How many solutions extend the board. Where the survey gave up, a full count follows if it is in reach. */
export function Completions({ position, survey }: { position: Position; survey?: Survey }): VNode {
  const { play: text, number, counting } = useText();
  const open = queensWanted(position) - position.given.length - position.queens.length;
  const inReach = survey?.kind === "many" && isClassic(position) && open <= MAX_COUNTED;
  const [cancelled, setCancelled] = useRemembered<Position>("uncounted");
  const counts = inReach && !samePosition(cancelled, position);
  const exact = useAnswer(searching, "completions", counts ? { position } : null);

  function told(): [figure: string | undefined, remark: string] {
    if (exact.value) return [number(BigInt(exact.value)), text.ways(2)];
    switch (survey?.kind) {
      case undefined:
        return ["…", counting];
      case "none":
        return [number(0), text.noWay(survey.reason, position)];
      case "all":
        return open === 0 ? [undefined, text.complete] : [number(survey.count), text.ways(survey.count)];
      case "many":
        return [
          `${number(survey.moreThan)}+`,
          inReach || !isClassic(position) ? text.ways(2) : text.tooMany(MAX_COUNTED),
        ];
    }
  }

  const [figure, remark] = told();
  return (
    <>
      <p class="tally" role="status" aria-busy={!survey}>
        {figure && (
          <strong class="figure" data-counter="completions">
            {figure}
          </strong>
        )}{" "}
        <span>{remark}</span>
      </p>
      {counts && !exact.value && !exact.failure && (
        <Waiting label={counting} progress={exact.progress} onCancel={() => setCancelled(position)} />
      )}
      <FailureNote failure={exact.failure} />
    </>
  );
}
