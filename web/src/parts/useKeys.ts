import { useLayoutEffect, useRef } from "preact/hooks";

import { leave } from "./NumberField";

/** A control that was clicked has the focus only by the way, so it has no claim to the keys. */
let cameByPointer = false;
addEventListener("pointerdown", () => (cameByPointer = true));
addEventListener("keydown", ({ key }) => (cameByPointer &&= key !== "Tab"));

/** Whether the focused control has a use of its own for this shortcut. */
function claims(control: Element, shortcut: string): boolean {
  if (control.matches("textarea")) return true;
  if (control.matches("input[inputmode]")) return shortcut !== " " && !control.matches("[data-entered]");
  if (control.matches("[role=gridcell]") && !shortcut.startsWith("Ctrl+")) return true;
  if (cameByPointer || shortcut.startsWith("Ctrl+")) return false;
  return control.matches(
    shortcut === " " ? "button, input, select, summary" : "input:not([type=checkbox]), select",
  );
}

/** Shortcuts for a whole view, named like `ArrowLeft` or `Ctrl+z`. */
export function useKeys(actions: Record<string, () => void>): void {
  const live = useRef(actions);
  live.current = actions;
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const command = event.ctrlKey || event.metaKey;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const shortcut = `${command ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`;
      const control = event.target instanceof HTMLElement ? event.target : document.body;
      if (!live.current[shortcut] || event.altKey || claims(control, shortcut)) return;
      event.preventDefault();
      // A button would still fire as the space bar comes up.
      if (key === " ") leave(control);
      const act = () => live.current[shortcut]?.();
      // A field that was just left must first hand in its number.
      if (key === " " && control.matches("input[inputmode]")) setTimeout(act);
      else act();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
