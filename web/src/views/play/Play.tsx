import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { quick, searching } from "../../engine/engine";
import { LIMITS, type Square } from "../../engine/protocol";
import { useAnswer } from "../../engine/useAnswer";
import type { ViewProps } from "../../link";
import { Board, Outline, Queen } from "../../parts/Board";
import { Button, Card, Choice, FailureNote, Note, SaveButton, SizeField, Toggle } from "../../parts/controls";
import { useKeys } from "../../parts/useKeys";
import { Verdict } from "../../parts/Verdict";
import { has, same } from "../../squares";
import { useText } from "../../text";
import { Completions } from "./Completions";
import { Grid, type Action } from "./Grid";
import { edited, emptyBoard, useHistory } from "./moves";
import { Paste } from "./Paste";
import { useHelp } from "./useHelp";

export function Play({ state: position, onChange }: ViewProps<"play">): VNode {
  const { play: text, cancel } = useText();
  const { size, given, blocks } = position;
  const { move, undo, redo } = useHistory({ state: position, onChange });
  const help = useHelp(position, move);
  const [tool, setTool] = useState<Action>("queen");
  const [showAttacked, setShowAttacked] = useState(true);
  const [showUses, setShowUses] = useState(false);
  useKeys({ "Ctrl+z": () => undo?.(), "Ctrl+Shift+z": () => redo?.(), "Ctrl+y": () => redo?.() });

  const inspection = useAnswer(quick, "inspect", { position });
  const survey = useAnswer(searching, "survey", { position });
  const inspected = inspection.latest?.value.report.n === size ? inspection.latest.value : undefined;
  const uses = showUses && survey.value?.kind === "all" ? survey.value.uses : undefined;

  const picture = { size, queens: [...given, ...position.queens], blocks };
  const contents = new Map<string, keyof typeof text.contents>([
    ...(inspected?.attacked ?? []).map((square) => [String(square), "attacked"] as const),
    ...blocks.map((square) => [String(square), "block"] as const),
    ...position.queens.map((square) => [String(square), "queen"] as const),
    ...given.map((square) => [String(square), "given"] as const),
  ]);
  const usesOf = (square: Square) =>
    contents.has(String(square)) ? undefined : uses?.[square[0]]?.[square[1]];
  const act = (action: Action, square: Square): void =>
    has(given, square) ? help.say({ kind: "fixed" }) : move(edited(position, action, square));
  // The first press leaves a puzzle's own queens, and the second takes them too.
  const clear = () =>
    move(given.length > 0 && position.queens.length > 0 ? { ...position, queens: [] } : emptyBoard(size));

  const { advice } = help;
  const hinted = advice && "square" in advice ? advice.square : undefined;
  const shaded = showAttacked ? (inspected?.attacked ?? []) : [];
  const under = (
    <>
      <path class="shade" d={shaded.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("")} />
      <path
        class="cross passed"
        d={shaded.map(([row, column]) => `M${column}.43 ${row}.43l.14.14m0-.14l-.14.14`).join("")}
      />
    </>
  );
  const over = hinted && (
    <>
      {advice?.kind === "place" && <Queen square={hinted} size={size} kind="ghost" />}
      <Outline square={hinted} kind={advice?.kind === "place" ? "try" : "backtrack"} />
    </>
  );

  return (
    <div class="view play">
      <div class="stage">
        <div class="bar">
          <SizeField value={size} limit={LIMITS.play} onChange={(size) => move(emptyBoard(size))} />
          <SaveButton picture={picture} />
        </div>
        <Board picture={picture} report={inspected?.report} given={given} under={under} over={over}>
          <Grid
            size={size}
            tool={tool}
            describe={(square) =>
              text.square(square, text.contents[contents.get(String(square)) ?? "open"], usesOf(square))
            }
            caption={(square) => (hinted && same(hinted, square) ? undefined : usesOf(square)?.toString())}
            onAct={act}
          />
        </Board>
        <div class="bar">
          <Choice<Action>
            label={text.tool}
            options={[
              { value: "queen", label: text.queen, icon: "queen" },
              { value: "block", label: text.block, icon: "block" },
            ]}
            value={tool}
            onChange={setTool}
          />
          <div class="buttons">
            <Button icon="undo" label={text.undo} bare disabled={!undo} onClick={() => undo?.()} />
            <Button icon="redo" label={text.redo} bare disabled={!redo} onClick={() => redo?.()} />
            <Button icon="clear" label={text.clear} bare disabled={contents.size === 0} onClick={clear} />
          </div>
        </div>
      </div>

      <div class="side">
        <Card title={text.completions}>
          <Completions position={position} survey={survey.value} />
          <div class="toggles">
            <Toggle label={text.showAttacked} value={showAttacked} onChange={setShowAttacked} />
            <Toggle label={text.showUses} value={showUses} onChange={setShowUses} />
          </div>
          {showUses && survey.value?.kind === "many" && (
            <p class="aside">{text.usesLater(survey.value.moreThan)}</p>
          )}
        </Card>
        <div class="buttons spread">
          <Button icon="dice" label={text.newPuzzle} primary onClick={help.newPuzzle} />
          <Button icon="hint" label={text.hint} onClick={help.hint} />
          <Button icon="tick" label={text.solve} onClick={help.solve} />
        </div>
        <FailureNote failure={help.failure ?? inspection.failure ?? survey.failure} />
        <div class="stack" role="status">
          {advice && (
            <div class={`advice ${advice.kind}`}>
              <Note>{text.advise(advice)}</Note>
              {advice.kind === "thinking" && <Button label={cancel} onClick={help.cancel} />}
            </div>
          )}
          {inspected && <Verdict report={inspected.report} />}
        </div>
        <Paste onLoad={move} onStart={help.cancel} />
        <p id="play-keys" class="aside keys">
          {text.keys}
        </p>
      </div>
    </div>
  );
}
