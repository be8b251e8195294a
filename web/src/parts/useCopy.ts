import { useState } from "preact/hooks";

import { useText } from "../text";

const MILLISECONDS_SHOWN = 3000;

/** A way to copy a link to this page, and for a while afterwards the words for how that went. */
export function useCopy(): [copy: (hash: string) => void, outcome?: string] {
  const text = useText();
  const [outcome, setOutcome] = useState<{ link: string; isCopied: boolean }>();
  async function copy(hash: string): Promise<void> {
    const link = new URL(hash, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setOutcome({ link, isCopied: true });
    } catch {
      setOutcome({ link, isCopied: false });
      // The address bar is no help with a link that it does not show.
      if (link !== location.href) return;
    }
    setTimeout(setOutcome, MILLISECONDS_SHOWN, undefined);
  }
  const refused = outcome?.link === location.href ? text.notCopied : outcome?.link;
  return [(hash) => void copy(hash), outcome?.isCopied ? text.copied : refused];
}
