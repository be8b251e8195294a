import type { VNode } from "preact";

import type { Lane } from "../../engine/protocol";
import { useText } from "../../text";

interface Props {
  lanes: Lane[];
  name: (lane: Lane) => string;
}

/** Which of two searches has done less work. It is said only where both have reached the same goal. */
export function Race({ lanes, name }: Props): VNode {
  const { watch, number } = useText();
  const text = watch.race;
  const [lighter, heavier] = lanes.toSorted((a, b) => a.counters.checks - b.counters.checks) as [Lane, Lane];
  const [least, most] = [lighter.counters.checks, heavier.counters.checks];
  const bothAt = (...steps: Lane["event"]["step"][]) =>
    lanes.every(({ event }) => steps.includes(event.step));

  function verdict(): string {
    const { solutions } = lighter.counters;
    if (solutions === heavier.counters.solutions && (bothAt("solution") || bothAt("end"))) {
      const goal = bothAt("end") ? undefined : solutions;
      return least === most ? text.level(goal, most) : text.won(goal, name(lighter), least, most);
    }
    for (const [lane, other] of [lanes, lanes.toReversed()] as [Lane, Lane][]) {
      if (lane.counters.solutions <= other.counters.solutions) continue;
      if (other.event.step === "give-up") return text.alone(name(lane), name(other));
      if (other.local && other.event.step === "solution") return text.goesOn(name(lane), name(other));
      if (lane.event.step === "solution") return text.waits(name(lane), name(other));
    }
    return bothAt("give-up", "end", "impossible") ? text.neither : text.running;
  }

  return (
    <section class="card race words" aria-label={text.title}>
      <h2>{text.title}</h2>
      <p role="status">{verdict()}</p>
      <dl>
        {lanes.map((lane) => (
          <div>
            <dt>{name(lane)}</dt>
            <dd>
              {number(lane.counters.checks)}
              <span style={{ width: `${(100 * lane.counters.checks) / (most || 1)}%` }} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
