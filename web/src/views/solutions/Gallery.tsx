import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Images, Queens, Setup } from "../../engine/protocol";
import { Thumbnail } from "../../parts/Board";
import { spelled } from "../../squares";
import { useText } from "../../text";
import { useGlide } from "./useGlide";

const TRANSFORMS = ["0°", "90°", "180°", "270°", "↔", "↕", "⤡", "⤢"];

export const membersOf = (images: Images): number => new Set(images.map(String)).size;

interface Props {
  setup: Setup;
  /** Missing while it is being found. */
  page?: Images[];
  /** How many come before this page. */
  start: number;
  /** Each solution gets a row, with all its images. */
  grouped: boolean;
  large: boolean;
  /** The picked board is one of this entry's images. */
  entry?: Images;
  picked?: Queens;
  onPick: (pick: number, image: number) => void;
}

export function Gallery({ setup, page, start, grouped, large, entry, picked, onPick }: Props): VNode {
  const { solutions: text, number } = useText();
  const holder = useRef<HTMLDivElement>(null);
  const live = useRef(entry);
  live.current = entry;
  // A pick that was carried over from another layout, or came by a link, may be far down the page.
  useLayoutEffect(() => {
    if (page?.[0] !== live.current)
      holder.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [page]);
  useGlide(holder, page);
  // It keeps its room meanwhile, so that the window does not scroll.
  if (!page) return <div ref={holder} style={{ minHeight: holder.current?.offsetHeight }} />;

  const thumbnail = (queens: Queens, images: Images, caption?: string) => (
    <button
      type="button"
      class="pick"
      data-glide={String(queens)}
      aria-label={`${caption ? `${caption}: ` : ""}${spelled(queens)}`}
      aria-pressed={grouped ? String(queens) === String(picked) : images === entry}
      onClick={() => onPick(page.indexOf(images) + 1, images.indexOf(queens) + 1)}
    >
      <Thumbnail picture={{ ...setup, queens }} />
      {caption}
    </button>
  );

  function imageCell(queens: Queens, index: number, images: readonly Queens[]): VNode {
    const first = images.findIndex((other) => String(other) === String(queens));
    return (
      <td>
        {first === index ? (
          thumbnail(queens, images as Images)
        ) : (
          <span class="repeat" title={text.repeat(text.transforms[first] ?? "")}>
            = {TRANSFORMS[first]}
          </span>
        )}
      </td>
    );
  }

  return (
    <div ref={holder}>
      {grouped && page.length > 0 ? (
        <table class="classes" style={{ "--letters": number(start + page.length).length }}>
          <thead>
            <tr>
              <th scope="col">{text.class}</th>
              {TRANSFORMS.map((sign, index) => (
                <th scope="col" title={text.transforms[index]}>
                  <span aria-hidden="true">{sign}</span>
                  <span class="unseen">{text.transforms[index]}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.map((images, index) => (
              <tr aria-current={images === entry}>
                <th scope="row">
                  {number(start + index + 1)}
                  <small>×{membersOf(images)}</small>
                </th>
                {images.map(imageCell)}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <div
          class={large ? "gallery large" : "gallery"}
          style={{ "--letters": number(start + page.length).length }}
        >
          {page.map((images, index) =>
            thumbnail(
              images[0],
              images,
              `${number(start + index + 1)}${large ? ` (×${membersOf(images)})` : ""}`,
            ),
          )}
        </div>
      )}
    </div>
  );
}
