import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { errands, searching } from "../../engine/engine";
import { LIMITS } from "../../engine/protocol";
import { useAnswer, type Pending } from "../../engine/useAnswer";
import { LAYOUTS, PAGE_LENGTHS, START, toLink, type ViewProps } from "../../link";
import { Board } from "../../parts/Board";
import { Button, Choice, FailureNote, Note, SaveButton, SizeField, Stepper } from "../../parts/controls";
import { pictureOf, spelled } from "../../squares";
import { useText } from "../../text";
import { Gallery, membersOf } from "./Gallery";

/** Browsers optimise only code that has run, so a short count now makes the first long one faster. */
const WARM_UP_SIZE = 15;
/** Up to here the count is so short that the gallery waits for it, and does not compete for the processor. */
const MAX_BRIEF_SIZE = 16;

export function Solutions({ state, onChange }: ViewProps<"solutions">): VNode {
  const { solutions: text, number, verdict } = useText();
  const { size, layout, page } = state;
  const [cancelledSize, setCancelledSize] = useState<number>();
  const details = useRef<HTMLDivElement>(null);
  const cancelled = cancelledSize === size;
  const count = useAnswer(searching, "count", cancelled ? null : { size });
  const counted = !!count.latest;
  useEffect(() => {
    if (counted) searching.ask("count", { size: WARM_UP_SIZE }).catch(() => undefined);
  }, [counted]);
  const length = PAGE_LENGTHS[layout];
  const unique = layout !== "all";
  const total = unique ? count.value?.unique : count.value?.solutions;
  const pages = total === undefined ? undefined : Math.max(1, Math.ceil(total / length));
  const pastTheEnd = pages !== undefined && page > pages;
  const waits = size <= MAX_BRIEF_SIZE && !count.value && !count.failure && !cancelled;
  const listing = useAnswer(
    errands,
    "page",
    pastTheEnd || waits ? null : { size, unique, start: (page - 1) * length, length },
  );

  const shown = !pastTheEnd && listing.latest?.request.size === size ? listing.latest : undefined;
  const images = shown?.value[state.pick - 1] ?? shown?.value[0];
  const picked = images?.[state.image - 1];
  const picture = picked && pictureOf(picked);
  const show = (news: Partial<typeof state>) => onChange({ ...START.solutions, size, layout, ...news });
  const totals = { all: count.value?.solutions, grouped: undefined, unique: count.value?.unique };
  const labelled = (name: string, figure?: number) =>
    figure === undefined || figure > 9999 ? name : `${name} ${number(figure)}`;

  return (
    <div class="view solutions">
      <div class="stage">
        <div class="bar">
          <SizeField value={size} limit={LIMITS.solutions} onChange={(size) => show({ size })} />
          <SaveButton picture={picture} />
        </div>
        <Board picture={picture ?? { size, queens: [] }} />
        {images && picked && picture && (
          <div ref={details} class="picked" role="status">
            <code>{spelled(picked)}</code>
            <p>{verdict.symmetry(membersOf(images))}</p>
            <a
              href={toLink({ ...START, view: "play", play: { ...START.play, size, queens: picture.queens } })}
            >
              {text.open}
            </a>
          </div>
        )}
      </div>

      <div class="side">
        {!count.failure && (
          <Count
            count={count}
            cancelled={cancelled}
            onCancel={(cancel) => setCancelledSize(cancel ? size : undefined)}
          />
        )}
        <FailureNote failure={count.failure ?? listing.failure} />
        <div class="bar">
          <Choice
            label={text.layout}
            options={LAYOUTS.map((value) => ({
              value,
              label: labelled(text.layouts[value], totals[value]),
            }))}
            value={layout}
            onChange={(layout) => show({ layout })}
          />
          {(page > 1 || (pages ? pages > 1 : shown?.value.length === length)) && (
            <Stepper
              label={text.page}
              value={page}
              limit={pages ?? page + 1}
              suffix={pages ? `/ ${number(pages)}` : undefined}
              complaint={text.badPage(pages ?? page + 1)}
              onChange={(page) => show({ page })}
            />
          )}
        </div>
        {pastTheEnd ? (
          <Note tone="bad">{text.badPage(pages)}</Note>
        ) : (
          total !== 0 && <p class="aside">{text.explain[layout]}</p>
        )}
        {!pastTheEnd && !waits && !listing.value && <progress class="late" aria-label={text.listing} />}
        {shown && shown.value.length > 0 && (
          <Gallery
            page={shown.value}
            start={shown.request.start}
            grouped={shown.request.length === PAGE_LENGTHS.grouped}
            large={shown.request.unique}
            picked={picked}
            onPick={(pick, image) => {
              show({ page, pick, image });
              details.current?.scrollIntoView({ block: "nearest" });
            }}
          />
        )}
      </div>
    </div>
  );
}

interface CountProps {
  count: Pending<"count">;
  cancelled: boolean;
  onCancel: (cancel: boolean) => void;
}

function Count({ count: { value, progress = 0 }, cancelled, onCancel }: CountProps): VNode {
  const { solutions: text, number, cancel, counting } = useText();
  return (
    <div class="card census">
      <div role="status">
        {value ? (
          <>
            <p class="tally">
              <span>
                <strong class="figure" data-counter="solutions">
                  {number(value.solutions)}
                </strong>{" "}
                <span>{text.total(value.solutions)}</span>
              </span>{" "}
              <span>
                <strong class="figure" data-counter="unique">
                  {number(value.unique)}
                </strong>{" "}
                <span>{text.unique}</span>
              </span>
            </p>
            <p>{value.solutions > 0 ? text.sum(value) : text.none}</p>
          </>
        ) : (
          <p>{cancelled ? text.cancelled : counting}</p>
        )}
      </div>
      {!value && (
        <div class="bar">
          {!cancelled && <progress value={progress} aria-label={counting} />}
          <Button label={cancelled ? text.again : cancel} onClick={() => onCancel(!cancelled)} />
        </div>
      )}
    </div>
  );
}
