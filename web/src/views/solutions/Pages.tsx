import type { VNode } from "preact";

import type { Census } from "../../engine/protocol";
import { LAYOUTS, MAX_PAGE, type ViewProps } from "../../link";
import { Button, Choice, FailureNote, Note, Waiting } from "../../parts/controls";
import { NumberField } from "../../parts/NumberField";
import { isEmptyClassic } from "../../puzzle";
import { useText } from "../../text";
import { Gallery } from "./Gallery";
import type { Listing } from "./useListing";

interface Props extends ViewProps<"solutions"> {
  census?: Census;
  listing: Listing;
}

/** The gallery, with the choice of its layout and its page. */
export function Pages({ state, onChange, census, listing }: Props): VNode {
  const { solutions: text, number } = useText();
  const { puzzle, layout, page, pick } = state;
  const { waits, start, boards, picked, entry, pages } = listing;
  const pastTheEnd = pages !== undefined && page > pages;
  const show = (news: Partial<typeof state>) => onChange({ ...state, pick: 1, image: 1, ...news });
  const totals = { all: census?.solutions, grouped: undefined, unique: census?.unique };
  const labelled = (name: string, figure?: number) =>
    figure === undefined || figure > 9999 ? name : `${name} ${number(figure)}`;

  return (
    <>
      <div class="bar">
        {isEmptyClassic(puzzle) && (
          <Choice
            label={text.layout}
            options={LAYOUTS.map((value) => ({ value, label: labelled(text.layouts[value], totals[value]) }))}
            value={layout}
            onChange={listing.rearrange}
          />
        )}
        {(page > 1 || (pages ? pages > 1 : !waits)) && (
          <div class="buttons">
            <NumberField
              label={text.page}
              value={page}
              least={1}
              most={pages ?? MAX_PAGE}
              suffix={pages ? `/ ${number(pages)}` : undefined}
              complaint={text.badPage(pages)}
              onChange={(page) => show({ page })}
            />
            <div class="buttons">
              {" "}
              <Button
                icon="restart"
                label={text.first}
                bare
                disabled={page === 1}
                onClick={() => show({ page: 1 })}
              />
              <Button
                icon="last"
                label={text.last}
                bare
                disabled={!pages || page === pages}
                onClick={() => show({ page: pages })}
              />
            </div>{" "}
          </div>
        )}
      </div>
      <FailureNote failure={listing.failure} />
      {pastTheEnd && <Note tone="bad">{text.badPage(pages)}</Note>}
      {!!boards?.length && pick > boards.length && (
        <Note tone="bad">{text.badPick(pick, boards.length)}</Note>
      )}
      {listing.cancelled && <Button label={text.resume} onClick={() => listing.setCancelled(false)} />}
      {!pastTheEnd && !waits && !boards && !listing.cancelled && !listing.failure && (
        <Waiting label={text.listing} onCancel={() => listing.setCancelled(true)} />
      )}
      <Gallery
        setup={puzzle}
        page={boards}
        start={start}
        grouped={layout === "grouped"}
        large={layout !== "all"}
        entry={entry}
        picked={picked}
        onPick={(pick, image) => show({ pick, image, map: false })}
      />
      {!!boards?.length && isEmptyClassic(puzzle) && <p class="aside">{text.explain[layout]}</p>}
    </>
  );
}
