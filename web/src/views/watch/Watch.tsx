import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { LIMITS, type Frame, type SearchEvent } from "../../engine/protocol";
import type { ViewProps } from "../../link";
import { Button, Card, FailureNote, SaveButton, SizeField, Toggle } from "../../parts/controls";
import { useKeys } from "../../parts/useKeys";
import { useText } from "../../text";
import { SearchBoard } from "./SearchBoard";
import { Tree } from "./Tree";
import { usePlayer } from "./usePlayer";

const STEPS_PER_SECOND = [1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000, 100_000, 1_000_000];
const COUNTERS = ["tried", "rejected", "placed", "backtracks", "solutions"] as const;
/** The line of the pseudocode that makes each event. */
const LINES: Record<SearchEvent["kind"], number> = {
  start: 0,
  solution: 1,
  try: 2,
  reject: 3,
  place: 4,
  backtrack: 6,
  end: -1,
};
const INDENTS = [0, 1, 1, 2, 2, 2, 2];

export function Watch({ state, onChange }: ViewProps<"watch">): VNode {
  const { watch: text, number } = useText();
  const [speed, setSpeed] = useState(2);
  const [stopAtSolution, setStopAtSolution] = useState(true);
  const stepsPerSecond = STEPS_PER_SECOND[speed] ?? 1;
  const { frame, failure, mode, setMode } = usePlayer(
    { state, onChange },
    { stepsPerSecond, stopAtSolution },
  );
  const event = frame?.event ?? { kind: "start" };
  // A link can ask for a step that is minutes away. The controls then act on the step reached.
  const winding = frame?.arrived === false;
  const running = mode !== "paused" || winding;
  const step = winding ? frame.step : state.step;
  const ended = event.kind === "end";

  function go(step: number, size = state.size): void {
    setMode("paused");
    onChange({ size, step: Math.max(0, step) });
  }
  function playOrPause(): void {
    go(ended ? 0 : step);
    if (!running) setMode("playing");
  }
  const back = () => go(step - 1);
  const forward = () => void (ended || go(step + 1));
  function jump(): void {
    go(step);
    setMode("jumping");
  }
  useKeys({ " ": playOrPause, ArrowLeft: back, ArrowRight: forward, "Shift+ArrowRight": jump });

  return (
    <div class="view watch">
      <div class="stage">
        <div class="bar">
          <SizeField value={state.size} limit={LIMITS.watch} onChange={(size) => go(0, size)} />
          <SaveButton picture={frame && { size: frame.size, queens: frame.queens }} />
        </div>
        <SearchBoard size={frame?.size ?? state.size} queens={frame?.queens ?? []} event={event} />
        <div class="transport" role="group" aria-label={text.controls}>
          <Button icon="restart" label={text.restart} bare disabled={step === 0} onClick={() => go(0)} />
          <Button icon="back" label={text.back} bare disabled={step === 0} onClick={back} />
          <Button
            icon={running ? "pause" : "play"}
            label={running ? text.pause : text.play}
            primary
            onClick={playOrPause}
          />
          <Button icon="forward" label={text.forward} bare disabled={ended} onClick={forward} />
          <Button icon="star" label={text.jump} disabled={ended} onClick={jump} />
        </div>
      </div>

      <div class="side">
        <FailureNote failure={failure} />
        <div class={`narration ${winding ? "" : event.kind}`}>
          <span class="step">{text.step(frame?.step ?? 0)}</span>
          <p aria-live={running ? "off" : "polite"} aria-atomic="true">
            {frame && (winding ? text.winding : text.narrate(frame))}
          </p>
        </div>
        <div class="bar pace">
          <label class="slider">
            {text.speed}
            <input
              type="range"
              min={0}
              max={STEPS_PER_SECOND.length - 1}
              value={speed}
              aria-label={text.speed}
              aria-valuetext={text.perSecond(stepsPerSecond)}
              onInput={(event) => setSpeed(+event.currentTarget.value)}
            />
            <span>{text.perSecond(stepsPerSecond)}</span>
          </label>
          <Toggle label={text.stopAtSolution} value={stopAtSolution} onChange={setStopAtSolution} />
        </div>
        <div class="pair">
          <Pseudocode event={event} />
          <Card title={text.counters}>
            <dl class="counters">
              {COUNTERS.map((name) => (
                <div>
                  <dt>{text[name]}</dt>
                  <dd data-counter={name}>{number(frame?.[name] ?? 0)}</dd>
                </div>
              ))}
            </dl>
          </Card>
        </div>
        <Card title={text.tree}>{frame && <Tree frame={frame} />}</Card>
        <p class="aside keys">{text.keys}</p>
      </div>
    </div>
  );
}

function Pseudocode({ event }: Pick<Frame, "event">): VNode {
  const text = useText().watch;
  return (
    <Card title={text.algorithm}>
      <ol class="code">
        {text.code.map((line, index) => (
          <li
            aria-current={index === LINES[event.kind] ? "step" : undefined}
            style={{ "--indent": INDENTS[index] }}
          >
            {line}
          </li>
        ))}
      </ol>
    </Card>
  );
}
