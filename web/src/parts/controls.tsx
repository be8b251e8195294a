import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import type { Failure } from "../engine/protocol";
import { useText } from "../text";
import { Icon, type IconName } from "./icons";

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Shows the icon alone. */
  bare?: boolean;
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

/** Gives the focus of a button that is about to go to the nearest control that stays. */
function handOver(button: HTMLElement): void {
  const around: HTMLElement[] = [];
  for (let part = button.parentElement; part; part = part.parentElement) around.push(part);
  queueMicrotask(() => {
    if (document.activeElement !== document.body) return;
    const controls = around.map((part) => part.querySelector<HTMLElement>("button, [type=checkbox]"));
    controls.find((control) => control?.isConnected)?.focus({ preventScroll: true });
  });
}

const MILLISECONDS_OF_DOUBLE_CLICK = 400;
let lastPress: { button: HTMLElement | null; event: MouseEvent } | undefined;

/** The second half of a double click is not meant for the button that took the place of the first. */
function isStray({ detail, timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (detail === 0 || lastPress?.button?.isConnected !== false) return false;
  // Firefox counts clicks anew on another element, so `detail` cannot tell.
  const { event: first } = lastPress;
  const isSoon = detail > 1 || timeStamp - first.timeStamp < MILLISECONDS_OF_DOUBLE_CLICK;
  return isSoon && Math.hypot(clientX - first.clientX, clientY - first.clientY) < 3;
}

/** The keyboard does not lose its place: a disabled button keeps the focus, and one that goes hands it over. */
export function Button({ label, icon, bare, primary, disabled, onClick }: ButtonProps): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current!;
    return () => void (document.activeElement === element && handOver(element));
  }, []);
  function press(event: MouseEvent): void {
    if (disabled || isStray(event)) return;
    lastPress = { button: button.current, event };
    onClick();
  }
  return (
    <button
      ref={button}
      type="button"
      class={`button${bare ? " bare" : ""}${primary ? " primary" : ""}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-disabled={disabled}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly { value: T; label: string; icon?: IconName }[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T>({ label, options, value, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>
            {option.icon && <Icon name={option.icon} />}
            {option.label}
          </span>
        </label>
      ))}
    </div>
  );
}

interface ToggleProps {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}

export function Toggle({ label, value, onChange }: ToggleProps): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Note({ tone, children }: { tone?: "good" | "bad"; children: ComponentChildren }): VNode {
  return (
    <div class={`note ${tone ?? ""}`}>
      {tone && <Icon name={tone === "good" ? "tick" : "cross"} />}
      <div>{children}</div>
    </div>
  );
}

export function FailureNote({ failure }: { failure?: Failure }): VNode | null {
  const text = useText();
  if (!failure) return null;
  return (
    <div role="alert">
      <Note tone="bad">{text.failure(failure)}</Note>
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface WaitingProps {
  label: string;
  progress?: number;
  onCancel: () => void;
}

/** A job that may be long. */
export function Waiting({ label, progress, onCancel }: WaitingProps): VNode {
  return (
    <div class="bar waiting late">
      {label}
      <progress key={!progress} value={progress} aria-label={label} />
      <Button label={useText().cancel} onClick={onCancel} />
    </div>
  );
}
