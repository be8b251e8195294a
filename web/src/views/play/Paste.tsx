import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { LIMITS } from "../../engine/protocol";
import { Board } from "../../parts/Board";
import { Button, Card, FailureNote } from "../../parts/controls";
import { NumberField } from "../../parts/NumberField";
import { SaveButton } from "../../parts/SaveButton";
import { Verdict } from "../../parts/Verdict";
import { useText } from "../../text";
import { fromClipboard } from "./sources";
import type { Pasted } from "./usePaste";

export function Paste({ result, typed, held, setText, read, clear }: Pasted): VNode {
  const text = useText().paste;
  const chooser = useRef<HTMLInputElement>(null);
  const complaint = useRef<HTMLDivElement>(null);
  const { reading, failure } = result ?? {};
  // A board can be pasted or dropped while this card is out of sight.
  useEffect(() => failure && complaint.current?.scrollIntoView({ block: "nearest" }), [failure]);

  function onChosen(input: HTMLInputElement): void {
    if (input.files?.[0]) read(input.files[0]);
    // The same file may be chosen again.
    input.value = "";
  }

  return (
    <Card title={text.title}>
      <div class="buttons spread">
        <Button icon="picture" label={text.choose} onClick={() => chooser.current?.click()} />
        <Button label={text.paste} onClick={() => read(fromClipboard())} />
        <input ref={chooser} type="file" hidden onChange={(event) => onChosen(event.currentTarget)} />
      </div>
      <div class="paste">
        <textarea
          rows={3}
          value={typed}
          aria-label={text.title}
          placeholder={held ? text.held(held.length) : text.placeholder}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <div class="stack">
          <Button label={text.check} onClick={() => read(held ?? typed)} />
          <Button label={text.clear} disabled={!typed && !held && !failure} onClick={clear} />
        </div>
      </div>
      {failure && (
        <div ref={complaint}>
          <FailureNote failure={failure} />
        </div>
      )}
      <div class="stack" role="status">
        {reading && reading.boards > 1 && <p>{text.many(reading.boards, reading.valid)}</p>}
        {result?.notes?.map((note) => (
          <p class="aside">{text.note(note)}</p>
        ))}
        {reading && !result?.loaded && <p>{text.tooLarge(reading.report.n, LIMITS.play)}</p>}
        {reading && !result?.loaded && <Verdict report={reading.report} />}
      </div>
      {reading && reading.boards > 1 && (
        <NumberField
          label={text.which}
          value={reading.index + 1}
          least={1}
          most={reading.boards}
          complaint={text.badIndex(reading.boards)}
          onChange={(number) => read(result?.text ?? "", number - 1)}
        />
      )}
      {reading?.picture && !result?.loaded && (
        <>
          <Board picture={reading.picture} report={reading.report} />
          <SaveButton pictures={[reading.picture]} />
        </>
      )}
    </Card>
  );
}
