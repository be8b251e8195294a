import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { errands, searching } from "../../engine/engine";
import { LIMITS } from "../../engine/protocol";
import { useAnswer, type Pending } from "../../engine/useAnswer";
import { LAYOUTS, START, toLink, type ViewProps } from "../../link";
import { Board } from "../../parts/Board";
import { Button, Choice, FailureNote, Note, SaveButton, SizeField, Stepper } from "../../parts/controls";
import { pictureOf, spelled } from "../../squares";
import { useText } from "../../text";
import { Gallery, membersOf, type Pick } from "./Gallery";

/** Each shows all of the board of 8 on one page. */
const PAGE_LENGTHS = { all: 96, grouped: 12, unique: 48 };

export function Solutions({ state, onChange }: ViewProps<"solutions">): VNode {
  const { solutions: text, number } = useText();
  const { size, layout, page } = state;
  const [cancelledSize, setCancelledSize] = useState<number>();
  const [pick, setPick] = useState<Pick>();
  const cancelled = cancelledSize === size;
  const count = useAnswer(searching, "count", cancelled ? null : { size });
  const length = PAGE_LENGTHS[layout];
  const unique = layout !== "all";
  const total = unique ? count.value?.unique : count.value?.solutions;
  const pages = total === undefined ? undefined : Math.max(1, Math.ceil(total / length));
  const pastTheEnd = pages !== undefined && page > pages;
  const listing = useAnswer(
    errands,
    "page",
    pastTheEnd ? null : { size, unique, start: (page - 1) * length, length },
  );

  const shown = !pastTheEnd && listing.latest?.request.size === size ? listing.latest : undefined;
  const first = shown?.value[0];
  const picked =
    pick?.columns.length === size ? pick : first && { columns: first[0], members: membersOf(first) };
  const picture = picked && pictureOf(picked.columns);
  const labelled = (name: string, figure?: number) =>
    figure === undefined || figure > 9999 ? name : `${name} ${number(figure)}`;

  return (
    <div class="view solutions">
      <div class="stage">
        <div class="bar">
          <SizeField
            value={size}
            limit={LIMITS.solutions}
            onChange={(size) => onChange({ size, layout, page: 1 })}
          />
          <SaveButton picture={picture} />
        </div>
        <Board picture={picture ?? { size, queens: [] }} />
        {picked && picture && (
          <div class="picked" role="status">
            <code>{spelled(picked.columns)}</code>
            <SymmetryOf pick={picked} />
            <a
              href={toLink({ ...START, view: "play", play: { ...START.play, size, queens: picture.queens } })}
            >
              {text.open}
            </a>
          </div>
        )}
      </div>

      <div class="side">
        <Count
          count={count}
          cancelled={cancelled}
          onCancel={(cancel) => setCancelledSize(cancel ? size : undefined)}
        />
        <FailureNote failure={count.failure ?? listing.failure} />
        <div class="bar">
          <Choice
            label={text.layout}
            options={LAYOUTS.map((value) => ({
              value,
              label: labelled(
                text.layouts[value],
                { all: count.value?.solutions, grouped: undefined, unique: count.value?.unique }[value],
              ),
            }))}
            value={layout}
            onChange={(layout) => onChange({ size, layout, page: 1 })}
          />
          {(page > 1 || (pages ? pages > 1 : shown?.value.length === length)) && (
            <Stepper
              label={text.page}
              value={page}
              limit={pages ?? page + 1}
              suffix={pages ? `/ ${number(pages)}` : undefined}
              complaint={text.badPage(pages ?? page + 1)}
              onChange={(page) => onChange({ ...state, page })}
            />
          )}
        </div>
        {pastTheEnd ? (
          <Note tone="bad">{text.badPage(pages)}</Note>
        ) : (
          total !== 0 && <p class="aside">{text.explain[layout]}</p>
        )}
        {!pastTheEnd && !listing.value && <progress class="late" aria-label={text.listing} />}
        {shown && shown.value.length > 0 && (
          <Gallery
            page={shown.value}
            start={shown.request.start}
            grouped={shown.request.length === PAGE_LENGTHS.grouped}
            large={shown.request.unique}
            picked={picked?.columns}
            onPick={setPick}
          />
        )}
      </div>
    </div>
  );
}

function SymmetryOf({ pick }: { pick: Pick }): VNode {
  return <p>{useText().verdict.symmetry(pick.members)}</p>;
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
              <strong class="figure" data-counter="solutions">
                {number(value.solutions)}
              </strong>{" "}
              <span>{text.total(value.solutions)}</span>{" "}
              <strong class="figure" data-counter="unique">
                {number(value.unique)}
              </strong>{" "}
              <span>{text.unique}</span>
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
