import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { parseNumber, type Bounds } from "../numerals";
import { useText } from "../text";
import { Button } from "./controls";

const MILLISECONDS_OF_COMPLAINT = 4000;

/** Takes the focus from a control. A field hands in its number, even in a window that gets no events of focus. */
export function leave(control: HTMLElement): void {
  if (control.matches("input[inputmode]")) control.dispatchEvent(new Event("change"));
  control.blur();
}

// On a touch screen a button takes no focus, so the field would keep its number to itself.
addEventListener("pointerdown", ({ target }) => {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.inputMode && field !== target) leave(field);
});

interface Props extends Bounds {
  label: string;
  value?: number;
  /** What an empty field stands for. Without it, the field has buttons for one more and one less. */
  usual?: number;
  /** Shown for anything but a number within the bounds. */
  complaint?: string;
  /** After the field. */
  suffix?: string;
  onChange: (value: number) => void;
  onEmpty?: () => void;
}

/** What is typed counts at Enter, or on leaving. A field that is left always shows the number in use. */
export function NumberField(props: Props): VNode {
  const { label, value, usual, least, most, fractional, suffix, onChange, onEmpty } = props;
  const text = useText();
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const [wasRefused, setWasRefused] = useState(false);
  const [isEntered, setIsEntered] = useState(false);
  useLayoutEffect(() => (setTyped(undefined), setWasRefused(false)), [value]);
  useEffect(() => {
    const timer = wasRefused ? setTimeout(setWasRefused, MILLISECONDS_OF_COMPLAINT, false) : undefined;
    return () => clearTimeout(timer);
  }, [wasRefused]);

  const number = parseNumber(typed ?? "", props);
  const isWrong = !!typed?.trim() && number === undefined;
  function settle(): void {
    if (typed === undefined) return;
    setTyped(undefined);
    setWasRefused(isWrong);
    if (number === undefined && !isWrong) onEmpty?.();
    if (number !== undefined && number !== value) onChange(number);
  }
  function enter(): void {
    settle();
    setIsEntered(true);
    // The next digit begins another number.
    setTimeout(() => document.activeElement === field.current && field.current?.select());
  }

  const complains = isWrong || wasRefused;
  const input = (
    <input
      ref={field}
      id={id}
      class={usual === undefined ? undefined : "setting"}
      inputMode={fractional ? "decimal" : "numeric"}
      autocomplete="off"
      style={usual === undefined ? { width: `${Math.max(2, String(most).length) + 1}ch` } : undefined}
      value={typed ?? value ?? ""}
      placeholder={usual?.toString()}
      data-entered={isEntered || undefined}
      aria-invalid={isWrong}
      aria-describedby={complains ? `${id}-complaint` : undefined}
      onInput={(event) => (setTyped(event.currentTarget.value), setWasRefused(false), setIsEntered(false))}
      onChange={settle}
      onPointerDown={() => setIsEntered(false)}
      onBlur={() => (settle(), setIsEntered(false))}
      onKeyDown={(event) => event.key === "Enter" && enter()}
    />
  );
  const step = (icon: "minus" | "plus", name: string, to: number) => (
    <Button icon={icon} label={name} bare disabled={to < least || to > most} onClick={() => onChange(to)} />
  );
  return (
    <div class="stepper">
      <label for={id}>{label}</label>
      {usual === undefined && value !== undefined ? (
        <div class="joined">
          {step("minus", text.less(label), Math.min(value - 1, most))}
          {input}
          {step("plus", text.more(label), value + 1)}
        </div>
      ) : (
        input
      )}
      {suffix && <span>{suffix}</span>}
      {complains && (
        <p id={`${id}-complaint`} class="complaint" role="alert">
          {props.complaint ?? text.badNumber(least, most, !fractional)}
        </p>
      )}
    </div>
  );
}

export function SizeField(props: Pick<Props, "value" | "most" | "onChange">): VNode {
  const text = useText();
  return <NumberField label={text.size} least={1} complaint={text.badSize(props.most)} {...props} />;
}
