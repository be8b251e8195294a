import type { VNode } from "preact";

import type { Lasting } from "../../engine/useLasting";
import { Button } from "../../parts/controls";
import { useText } from "../../text";

export function Count({ count, isClassic }: { count: Lasting<"count">; isClassic: boolean }): VNode {
  const { value, progress = 0, cancelled, setCancelled } = count;
  const { solutions: text, number, cancel, counting } = useText();
  return (
    <div class="card census">
      <div role="status">
        {value ? (
          <>
            <p class="tally">
              <span>
                <strong class="figure" data-counter="solutions">
                  {number(value.solutions)}
                </strong>{" "}
                <span>{text.total(value.solutions)}</span>
              </span>{" "}
              <span>
                <strong class="figure" data-counter="unique">
                  {number(value.unique)}
                </strong>{" "}
                <span>{text.unique}</span>
              </span>
            </p>
            <p>{value.solutions > 0 ? text.sum(value) : isClassic ? text.none : text.impossible}</p>
          </>
        ) : (
          <p>{cancelled ? text.cancelled : counting}</p>
        )}
      </div>
      {!value && (
        <div class="bar">
          {!cancelled && <progress value={progress} aria-label={counting} />}
          <Button label={cancelled ? text.again : cancel} onClick={() => setCancelled(!cancelled)} />
        </div>
      )}
    </div>
  );
}
