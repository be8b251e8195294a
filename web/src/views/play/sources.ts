// Files and the clipboard. The browser decodes pictures, so the page carries no decoder.

import { Refusal } from "../../engine/engine";
import { outranksPicture, type Source } from "./useIncoming";

export const MAX_LENGTH = 2_000_000;
/** A larger picture is scaled down to this. A board's squares stay large enough to read. */
const MAX_PIXELS = 8_000_000;

export async function fromClipboard(): Promise<Source> {
  try {
    const [item] = await navigator.clipboard.read();
    const type = item!.types.find((type) => type.startsWith("image/"));
    const text = item!.types.includes("text/plain") ? await (await item!.getType("text/plain")).text() : "";
    return type && !outranksPicture(text) ? await item!.getType(type) : text;
  } catch {
    throw new Refusal({ kind: "noClipboard" });
  }
}

async function textOf(file: Blob): Promise<string> {
  if (file.size > 2 * MAX_LENGTH + 2) throw new Refusal({ kind: "tooLong", limit: MAX_LENGTH });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  return new TextDecoder(encoding).decode(bytes);
}

/** A file's name may not tell what it holds, so every file is first tried as a picture. */
export async function opened(source: Source): Promise<string | ImageBitmap> {
  if (typeof source === "string") return source;
  const picture = await createImageBitmap(source).catch(() => undefined);
  if (!picture && source.type.startsWith("image/")) throw new Refusal({ kind: "notPicture" });
  if (!picture) return textOf(source);
  const scale = Math.sqrt(MAX_PIXELS / (picture.width * picture.height));
  if (scale >= 1) return picture;
  const [resizeWidth, resizeHeight] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  return createImageBitmap(picture, { resizeWidth, resizeHeight, resizeQuality: "high" });
}

export function pixelsOf(picture: ImageBitmap): ImageData {
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d", {
    willReadFrequently: true,
  })!;
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height);
}
