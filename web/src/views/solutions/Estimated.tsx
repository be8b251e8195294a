import type { VNode } from "preact";

import { MAX_COUNTED } from "../../engine/protocol";
import type { Lasting } from "../../engine/useLasting";
import { Button, FailureNote, Waiting } from "../../parts/controls";
import { useText } from "../../text";

interface Props {
  estimate: Lasting<"estimate">;
  /** The one that gives the same figure. */
  command: string;
}

/** About how many solutions a board has. Nothing in it looks like a count. */
export function Estimated({ estimate, command }: Props): VNode {
  const text = useText().solutions;
  const { value, progress, failure, cancelled, setCancelled } = estimate;
  const [, digits, exponent, percent] = /^(.+)e(\d+) ± (.+)%$/.exec(value ?? "") ?? [];
  return (
    <>
      <div class="card census estimate words">
        <h2>{text.estimate}</h2>
        <div role="status">
          {value && (
            <>
              <p class="tally">
                <strong class="figure" data-counter="estimate">
                  ≈ {digits} × 10<span class="unseen">^</span>
                  <sup>{exponent}</sup>
                </strong>{" "}
                <span>± {percent}%</span>
              </p>
              <p>{text.errorBar}</p>
            </>
          )}
        </div>
        {!value && !cancelled && !failure && (
          <Waiting label={text.estimating} progress={progress} onCancel={() => setCancelled(true)} />
        )}
        {cancelled && <Button label={text.estimateAgain} onClick={() => setCancelled(false)} />}
        <FailureNote failure={failure} />
      </div>
      <p class="aside">
        {text.whyEstimate(MAX_COUNTED)} <code>{command}</code>
      </p>
    </>
  );
}
