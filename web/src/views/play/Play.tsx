import type { VNode } from "preact";

import { errands, quick, searching } from "../../engine/engine";
import { LIMITS, type Position, type Puzzle } from "../../engine/protocol";
import { useAnswer } from "../../engine/useAnswer";
import { useKept, usePreference, useRemembered, useSwitch } from "../../kept";
import type { ViewProps } from "../../link";
import { Brief } from "../../parts/Brief";
import { Button, Card, Choice, FailureNote, Note, Toggle } from "../../parts/controls";
import { SizeField } from "../../parts/NumberField";
import { Rules } from "../../parts/Rules";
import { SaveButton } from "../../parts/SaveButton";
import { useKeys } from "../../parts/useKeys";
import { Verdict } from "../../parts/Verdict";
import {
  emptyPuzzle,
  isEmptyClassic,
  isNoTouch,
  isSet,
  keyOf,
  puzzleOf,
  resized,
  setupOf,
  starsOf,
  unplayed,
} from "../../puzzle";
import { useText } from "../../text";
import { Completions } from "./Completions";
import { Correction } from "./Correction";
import { HelpButtons } from "./HelpButtons";
import { unlocked, type Mark } from "./moves";
import { Paste } from "./Paste";
import { PlayBoard } from "./PlayBoard";
import { Share } from "./Share";
import { useHelp } from "./useHelp";
import { useHistory } from "./useHistory";
import { usePaste } from "./usePaste";
import { useRecipe } from "./useRecipe";

const MARKS: Mark[] = ["cross", "queen"];

export function Play({ state: position, onChange }: ViewProps<"play">): VNode {
  const { play: text, correct, cancel } = useText();
  const puzzle = puzzleOf(position);
  const { size, given, barred, regions } = puzzle;
  const { move, undo, redo } = useHistory({ state: position, onChange });
  const help = useHelp(position, move);
  const [draft, setDraft] = useRemembered<Position>("draft");
  const startCorrection = (draft: Position) => (setDraft(draft), scrollTo({ top: 0 }));
  const pasted = usePaste({
    position,
    move,
    onStart: () => (help.cancel(), setDraft()),
    onDraft: startCorrection,
  });
  const [recipe, recipeFields] = useRecipe(puzzle);
  useKeys(
    draft ? {} : { "Ctrl+z": () => undo?.(), "Ctrl+Shift+z": () => redo?.(), "Ctrl+y": () => redo?.() },
  );

  // The game is played mostly with crosses, and the classic problem with queens, so each has its own switches.
  const isGame = isNoTouch(puzzle);
  const [tool, setTool] = usePreference(isGame ? "gameTool" : "tool", MARKS, isGame ? "cross" : "queen");
  const [crossesRuledOut, setCrossesRuledOut] = useSwitch(isGame ? "gameCrosses" : "showAttacked", !isGame);
  const [lettered, setLettered] = useSwitch("lettered", false);
  const [showUses, setShowUses] = useSwitch("showUses", false);
  // The completions give a puzzle away, so they must be asked for with each.
  const [revealed, setRevealed] = useKept("revealed", "");
  const showsCompletions = !isSet(puzzle) || revealed === keyOf(puzzle);

  const inspection = useAnswer(quick, "inspect", { position });
  const survey = useAnswer(searching, "survey", showsCompletions ? { position } : null);
  const grade = useAnswer(errands, "grade", isSet(puzzle) ? puzzle : null).value;
  const { latest } = inspection;
  const inspected = latest && keyOf(latest.request.position) === keyOf(puzzle) ? latest.value : undefined;
  const uses = showUses && survey.value?.kind === "all" ? survey.value.uses : undefined;

  if (draft) {
    const { picture, failure } = pasted.result ?? {};
    const close = (corrected?: Position) => {
      setDraft();
      if (failure) pasted.clear();
      if (corrected) move(corrected);
      scrollTo({ top: 0 });
    };
    return (
      <Correction
        draft={draft}
        source={picture}
        fault={picture && failure}
        onChange={setDraft}
        onClose={close}
      />
    );
  }

  const { advice } = help;
  const isMarked = position.queens.length + position.blocks.length > 0;
  const isWaiting = advice?.kind === "thinking" || advice?.kind === "making";
  // What was pasted last has the verdict, even if it could not be put on the board.
  const isOverruled = pasted.result && !pasted.result.loaded;
  const set = (puzzle: Puzzle) => move(unplayed(puzzle));
  const stars = starsOf(puzzle);
  // The player's crosses would cover the colours.
  const blocks = regions ? barred : [...barred, ...position.blocks];

  return (
    <div class={isEmptyClassic(puzzle) ? "view play" : "view play briefed"}>
      <div class="stage">
        <div class="bar top">
          <SizeField value={size} most={LIMITS.play} onChange={(size) => set(resized(puzzle, size))} />
          <SaveButton pictures={[{ ...setupOf(puzzle), queens: [...given, ...position.queens], blocks }]} />
        </div>
        <PlayBoard {...{ position, inspected, uses, help, tool, crossesRuledOut, lettered, move }} />
        <div class="bar controls">
          <Choice<Mark>
            label={text.tool}
            options={[
              { value: "cross", label: text.cross, icon: "cross" },
              { value: "queen", label: text.queen(stars), icon: stars > 1 ? "star" : "queen" },
            ]}
            value={tool}
            onChange={setTool}
          />
          <div class="buttons">
            <Button icon="undo" label={text.undo} bare disabled={!undo} onClick={() => undo?.()} />
            <Button icon="redo" label={text.redo} bare disabled={!redo} onClick={() => redo?.()} />
            <Button icon="clear" label={text.clear} bare disabled={!isMarked} onClick={() => set(puzzle)} />
          </div>
        </div>
      </div>

      <div class="side">
        <Brief puzzle={puzzle} grade={grade && text.grade(grade)} />
        <HelpButtons position={position} help={help} move={move} onNew={() => help.newPuzzle(recipe)} />
        <FailureNote failure={help.failure ?? inspection.failure ?? survey.failure} />
        <div class="stack words" role="status">
          {advice && (
            <div class={`advice ${advice.kind}`}>
              <Note>{text.advise(advice, position)}</Note>
              {isWaiting && <Button label={cancel} onClick={help.cancel} />}
              {advice.kind === "fixed" && given.length + barred.length > 0 && (
                <Button label={text.unlock} onClick={() => move(unlocked(position))} />
              )}
            </div>
          )}
          {!advice && pasted.result?.picture && pasted.result.loaded && pasted.result.isUntouched && (
            <div class="advice">
              <Note>{correct.read(!!grade && grade.solutions !== "one")}</Note>
              <Button label={correct.brief} onClick={() => startCorrection(position)} />
            </div>
          )}
          {inspected && !isOverruled && advice?.kind !== "place" && (
            <Verdict report={inspected.report} setup={puzzle} />
          )}
        </div>
        <div class="toggles words">
          <Toggle label={text.crossRuledOut(stars)} value={crossesRuledOut} onChange={setCrossesRuledOut} />
          {regions && <Toggle label={text.lettered} value={lettered} onChange={setLettered} />}
        </div>
        {recipeFields}
        <Paste {...pasted} />
        <Card title={text.completions}>
          {isSet(puzzle) && (
            <Toggle
              label={text.reveal}
              value={showsCompletions}
              onChange={(shows) => setRevealed(shows ? keyOf(puzzle) : "")}
            />
          )}
          {showsCompletions && <Completions position={position} survey={survey.value} />}
          {showsCompletions && <Toggle label={text.showUses} value={showUses} onChange={setShowUses} />}
          {showUses && survey.value?.kind === "many" && (
            <p class="aside">{text.usesLater(survey.value.moreThan)}</p>
          )}
        </Card>
        <Share position={position} />
        <Rules puzzle={puzzle} limit={LIMITS.play} onChange={set}>
          {regions && <Button label={correct.title} onClick={() => startCorrection(position)} />}
          <Button
            label={text.empty}
            disabled={isEmptyClassic(puzzle)}
            onClick={() => set(emptyPuzzle(size))}
          />
        </Rules>
        <p id="play-keys" class="aside keys">
          {text.keys}
        </p>
      </div>
    </div>
  );
}
