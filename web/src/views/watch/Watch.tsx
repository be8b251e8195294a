import type { VNode } from "preact";

import {
  ALGORITHMS,
  LIMITS,
  type Algorithm,
  type Frame,
  type Lane,
  type Position,
} from "../../engine/protocol";
import { usePreference, useSwitch } from "../../kept";
import type { ViewProps } from "../../link";
import { Board } from "../../parts/Board";
import { Brief } from "../../parts/Brief";
import { Button, FailureNote, Toggle } from "../../parts/controls";
import { SizeField } from "../../parts/NumberField";
import { BoardSources, Rules } from "../../parts/Rules";
import { SaveButton } from "../../parts/SaveButton";
import { Select } from "../../parts/Select";
import { useKeys } from "../../parts/useKeys";
import { resized } from "../../puzzle";
import { useText } from "../../text";
import { Counters } from "./Counters";
import { Course } from "./Course";
import { Pseudocode } from "./Pseudocode";
import { Race } from "./Race";
import { pictureOf, SearchBoard } from "./SearchBoard";
import { isLocal, runsOf, traceCommand } from "./settings";
import { Tuning } from "./Tuning";
import { usePlayer } from "./usePlayer";

const STEPS_PER_SECOND = [1, 2, 4, 8, 15, 30, 100, 300, 1000, 10_000, 100_000, 1_000_000];

export function Watch({ state, onChange, played }: ViewProps<"watch"> & { played: Position }): VNode {
  const { puzzle } = state;
  const text = useText().watch;
  const [stepsPerSecond, setStepsPerSecond] = usePreference("speed", STEPS_PER_SECOND, 4);
  const [stopAtSolution, setStopAtSolution] = useSwitch("stopAtSolution", true);
  const { frame, isStale, failure, mode, setMode } = usePlayer(
    { state, onChange },
    { stepsPerSecond, stopAtSolution },
  );
  const lanes = frame?.lanes ?? [];
  // A link can ask for a step that is minutes away. The controls then act on the step reached.
  const winding = frame?.arrived === false;
  const running = mode !== "paused" || winding;
  const step = winding ? frame.step : state.step;
  const ended = !isStale && !!frame?.ended;

  function go(step: number, news?: Partial<typeof state>): void {
    setMode("paused");
    onChange({ ...state, ...news, step: Math.max(0, step) });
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

  const algorithms = ALGORITHMS.map((value) => ({ value, label: text.algorithms[value] }));
  const isPair = lanes.length > 1;
  const name = (lane: Lane) => `${"AB"[lanes.indexOf(lane)]} · ${text.algorithms[lane.algorithm]}`;
  const titled = (lane: Lane) => (title: string) =>
    isPair ? `${"AB"[lanes.indexOf(lane)]} · ${title}` : title;
  const narration = (lane?: Lane) => <Narration frame={frame} lane={lane} silent={running} />;

  return (
    <div class={isPair ? "view watch two" : "view watch"}>
      <div class="stage">
        <div class="bar top">
          <SizeField
            value={puzzle.size}
            most={LIMITS.watch}
            onChange={(size) => go(0, { puzzle: resized(puzzle, size) })}
          />
          <Select
            label={text.algorithm}
            options={algorithms}
            value={state.algorithm}
            onChange={(algorithm) => go(0, { algorithm })}
          />
          <SaveButton pictures={lanes.map(pictureOf)} pending={isStale} />
        </div>
        {isPair ? (
          <div class="lanes">
            {lanes.map((lane) => (
              <div class="lane">
                <h2>{name(lane)}</h2>
                <SearchBoard lane={lane} />
              </div>
            ))}
          </div>
        ) : lanes[0] ? (
          <SearchBoard lane={lanes[0]} />
        ) : (
          <Board picture={{ ...puzzle, queens: [] }} />
        )}
        <div class="transport controls" role="group" aria-label={text.controls}>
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
        {isPair && (
          <div class="lanes words">
            {lanes.map((lane) => (
              <section class="lane" aria-label={name(lane)}>
                {narration(lane)}
              </section>
            ))}
          </div>
        )}
      </div>

      <div class="side">
        <FailureNote failure={failure} />
        {isPair ? <Race lanes={lanes} name={name} /> : !failure && narration(lanes[0])}
        <Brief puzzle={puzzle} />
        <div class="bar pace">
          <label class="slider">
            {text.speed}
            <input
              type="range"
              min={0}
              max={STEPS_PER_SECOND.length - 1}
              value={STEPS_PER_SECOND.indexOf(stepsPerSecond)}
              aria-label={text.speed}
              aria-valuetext={text.perSecond(stepsPerSecond)}
              onInput={(event) => setStepsPerSecond(STEPS_PER_SECOND[+event.currentTarget.value] ?? 1)}
            />
            <span>{text.perSecond(stepsPerSecond)}</span>
          </label>
          <Toggle label={text.stopAtSolution} value={stopAtSolution} onChange={setStopAtSolution} />
        </div>
        <div class="tuning">
          <Select<Algorithm | undefined>
            label={text.versus}
            options={[
              { value: undefined, label: state.versus ? text.alone : text.compare },
              ...algorithms.map(({ value, label }) => ({ value, label: text.beside(label) })),
            ]}
            value={state.versus}
            onChange={(versus) => go(0, { versus })}
          />
          {(isLocal(state.algorithm) || isLocal(state.versus)) && (
            <Tuning state={state} onChange={(news) => go(0, news)} />
          )}
        </div>
        <Rules puzzle={puzzle} limit={LIMITS.watch} onChange={(puzzle) => go(0, { puzzle })}>
          <BoardSources puzzle={puzzle} played={played} onChange={(puzzle) => go(0, { puzzle })} />
        </Rules>
        <div class="pair">
          {!isPair && lanes[0] && <Pseudocode lane={lanes[0]} title={text.algorithm} />}
          {lanes.map((lane) => (
            <Counters lane={lane} title={titled(lane)(text.soFar)} />
          ))}
        </div>
        {lanes.map((lane) => (
          <Course lane={lane} titled={titled(lane)} />
        ))}
        {isPair && lanes.map((lane) => <Pseudocode lane={lane} title={titled(lane)(text.algorithm)} />)}
        <p class="aside keys">{text.keys}</p>
        {runsOf(state).map((run) => (
          <p class="aside">
            {text.command} <code>{traceCommand(run)}</code>
          </p>
        ))}
      </div>
    </div>
  );
}

function Narration({ frame, lane, silent }: { frame?: Frame; lane?: Lane; silent: boolean }): VNode {
  const text = useText().watch;
  const told = frame?.arrived ? lane : undefined;
  return (
    <div class={`narration words ${told?.event.step ?? ""}`}>
      <span class="step">{text.step(lane?.step ?? 0)}</span>
      <p aria-live={silent ? "off" : "polite"} aria-atomic="true">
        {frame && (told ? text.narrate(told) : text.winding)}
      </p>
    </div>
  );
}
