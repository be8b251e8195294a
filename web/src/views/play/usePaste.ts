import { useLayoutEffect, useRef } from "preact/hooks";

import { asFailure, helping, Refusal } from "../../engine/engine";
import {
  LIMITS,
  type Failure,
  type Message,
  type Position,
  type Reading,
  type Scan,
} from "../../engine/protocol";
import { useKept, useRemembered } from "../../kept";
import { emptyPuzzle, keyOf, longerSide, unplayed } from "../../puzzle";
import { letterOf, range } from "../../squares";
import { samePosition } from "./moves";
import { MAX_LENGTH, opened, pixelsOf } from "./sources";
import { useArrival, type Source } from "./useIncoming";

/** Laying out a longer text in the field would stall the page, so it is held without being shown. */
const MAX_SHOWN = 20_000;

/** A link to this page says more than the reader could tell. */
const OWN_LINK = /^\S*#(play\?\S+)$/;

interface Result {
  /** It holds until the board changes. */
  about: Position;
  /** What was read, if it was a text or if it was a picture. */
  text?: string;
  picture?: ImageBitmap;
  reading?: Reading;
  notes?: Message[];
  /** Whether the board in play is the one that was read. */
  loaded?: boolean;
  failure?: Failure;
}

export interface Pasted {
  result?: Result & { isUntouched: boolean };
  /** The field's text, and one that is too long to show there. */
  typed: string;
  held?: string;
  setText: (text: string) => void;
  /** It takes the place of what is in the field. */
  read: (source: Source | Promise<Source>, index?: number) => void;
  clear: () => void;
}

/** A puzzle's queens are given, unless they break the rules or solve it: then the player must be able to move them. */
function toPosition({ picture, report, puzzle }: Reading): Position | undefined {
  if (!picture || longerSide(picture) > LIMITS.play) return undefined;
  const { queens, blocks = [] } = picture;
  const isSound = report.attacking_pairs + report.forbidden_queens.length === 0 && !report.valid;
  if (puzzle && isSound) return unplayed({ ...picture, given: queens, barred: blocks });
  return { ...unplayed({ ...picture, given: [], barred: [] }), queens, blocks };
}

/** A guess with many regions too many is not worth correcting. */
function toDraft({ regions, colours }: Scan): Position | undefined {
  if (!regions) return undefined;
  const [size, count] = [regions.length, 1 + Math.max(...regions.flat())];
  if (size > LIMITS.play) throw new Refusal({ kind: "size", limit: LIMITS.play });
  if (count > 1.5 * size) return undefined;
  const all = range(Math.max(size, count));
  return unplayed({
    ...emptyPuzzle(size),
    regions,
    letters: all.map((region) => letterOf({}, region)),
    colours: colours ? all.map((region) => colours[region] ?? [255, 255, 255]) : undefined,
  });
}

interface Table {
  position: Position;
  move: (position: Position) => void;
  /** Called first, to free the worker that reads. */
  onStart: () => void;
  /** For a picture that could be read only nearly right. */
  onDraft: (draft: Position) => void;
}

export function usePaste(table: Table): Pasted {
  const { position } = table;
  const [result, setResult] = useRemembered<Result>("read");
  const [typed, setTyped] = useKept("pasted", "");
  const [held, setHeld] = useRemembered<string>("held");
  const live = useRef(table);
  live.current = table;
  const turns = useRef(0);

  function setText(text: string): void {
    setTyped(text.length > MAX_SHOWN ? "" : text);
    setHeld(text.length > MAX_SHOWN ? text : undefined);
  }

  async function readText(text: string, index?: number): Promise<Result> {
    if (text.length > MAX_LENGTH) throw new Refusal({ kind: "tooLong", limit: MAX_LENGTH });
    const reading = await helping.ask("read", { text: text.toWellFormed(), index });
    const loaded = toPosition(reading);
    return { about: loaded ?? live.current.position, text, reading, notes: reading.notes, loaded: !!loaded };
  }

  async function readPicture(picture: ImageBitmap): Promise<Result> {
    const { width, height, data } = pixelsOf(picture);
    const scan = await helping.ask("scan", { width, height }, { pixels: data });
    const draft = toDraft(scan);
    if (draft && !scan.fault) return { about: draft, picture, notes: scan.notes, loaded: true };
    const failure = { kind: "unreadable", line: 0, message: scan.fault! } as const;
    if (draft) live.current.onDraft(draft);
    return { about: live.current.position, picture, failure };
  }

  async function read(source: Source | Promise<Source>, index?: number): Promise<void> {
    const turn = ++turns.current;
    table.onStart();
    try {
      const content = await opened(await source);
      if (turn !== turns.current) return;
      const link = typeof content === "string" && OWN_LINK.exec(content.trim());
      if (link) return void (location.hash = link[1]!);
      setText(typeof content === "string" ? content : "");
      const result = await (typeof content === "string" ? readText(content, index) : readPicture(content));
      if (turn !== turns.current) return;
      setResult(result);
      if (!result.loaded) return;
      live.current.move(result.about);
      // On a phone the field is far below the board and its verdict. Several boards are chosen down there.
      if (!result.reading || result.reading.boards === 1) scrollTo({ top: 0 });
    } catch (error) {
      if (turn === turns.current) setResult({ about: live.current.position, failure: asFailure(error) });
    }
  }

  const [arrival, setArrival] = useArrival();
  useLayoutEffect(() => {
    if (!arrival) return;
    setArrival();
    void read(arrival);
  });

  // The list of several boards stays while one of them is being mended, and a picture while its board is played.
  const isUntouched = samePosition(result?.about, position);
  const lasts = result?.loaded && result.reading?.boards !== 1;
  const holds = result && (isUntouched || (lasts && keyOf(result.about) === keyOf(position)));
  return {
    result: holds ? { ...result, isUntouched } : undefined,
    typed,
    held,
    setText,
    read: (source, index) => void read(source, index),
    clear: () => (setText(""), setResult()),
  };
}
