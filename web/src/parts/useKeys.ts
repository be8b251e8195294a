import { useLayoutEffect } from "preact/hooks";

/** Shortcuts for a whole view, named like `ArrowLeft` or `Ctrl+z`. Fields and buttons keep their own keys. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const command = event.ctrlKey || event.metaKey;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const action = actions[`${command ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`];
      const owners = key === " " ? "input, textarea, button" : "input:not([type=checkbox]), textarea";
      if (!action || event.altKey || (event.target instanceof Element && event.target.closest(owners)))
        return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
