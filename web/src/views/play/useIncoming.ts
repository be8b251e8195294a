import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { useRemembered } from "../../kept";

/** A text, or a file with a text or a picture. */
export type Source = string | Blob;

/** What has been pasted or dropped, until Play reads it. */
export const useArrival = () => useRemembered<Source>("arrival");

/** A copied picture often comes with its address as text, and copied cells of a sheet with a picture of them. */
export const outranksPicture = (text: string): boolean => /[\n\t]/.test(text.trim());

function sourceOf(data: DataTransfer | null): Source | undefined {
  const [text, file] = [data?.getData("text/plain") ?? "", data?.files[0]];
  return outranksPicture(text) ? text : (file ?? (text || undefined));
}

/**
 * Takes a file that is pasted or dropped anywhere on the page, and in Play a text too. `onArrival` opens Play.
 * Gives whether a file is held over the page.
 */
export function useIncoming(isPlaying: boolean, onArrival: () => void): boolean {
  const [isDropping, setIsDropping] = useState(false);
  const [, setArrival] = useArrival();
  const live = useRef({ isPlaying, onArrival, setArrival });
  live.current = { isPlaying, onArrival, setArrival };

  useLayoutEffect(() => {
    function take(event: Event, data: DataTransfer | null): void {
      const source = sourceOf(data);
      const isForField = event.target instanceof Element && event.target.matches("input[inputmode]");
      if (!source || (typeof source === "string" && (isForField || !live.current.isPlaying))) return;
      event.preventDefault();
      live.current.setArrival(source);
      live.current.onArrival();
    }
    addEventListener("paste", (event) => take(event, event.clipboardData));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setIsDropping(true);
    });
    addEventListener("dragleave", (event) => event.relatedTarget || setIsDropping(false));
    addEventListener("drop", (event) => (setIsDropping(false), take(event, event.dataTransfer)));
  }, []);
  return isDropping;
}
