import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { asFailure, quick } from "../engine/engine";
import type { Failure, Picture } from "../engine/protocol";
import { widthOf } from "../puzzle";
import { useText } from "../text";
import { Button, FailureNote } from "./controls";

interface Props {
  /** Several are saved side by side. */
  pictures?: Picture[];
  /** Instead of pictures: one that the library has drawn already. */
  drawn?: { name: string; svg: string };
  /** Whether another picture is on its way. A press then waits for it. */
  pending?: boolean;
}

function sideBySide(svgs: string[]): string {
  if (svgs.length === 1) return svgs[0]!;
  let [width, height] = [0, 0];
  const placed = svgs.map((svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    root.setAttribute("x", String(width));
    width += Number(root.getAttribute("width"));
    height = Math.max(height, Number(root.getAttribute("height")));
    return new XMLSerializer().serializeToString(root);
  });
  const box = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${box}>\n${placed.join("\n")}\n</svg>\n`;
}

async function draw(pictures: Picture[]): Promise<{ name: string; svg: string }> {
  const svgs = await Promise.all(pictures.map((picture) => quick.ask("svg", { picture })));
  const sides = new Set([pictures[0]!.size, widthOf(pictures[0]!)]);
  return { name: [...sides].join("x"), svg: sideBySide(svgs) };
}

function download({ name, svg }: { name: string; svg: string }): void {
  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  link.download = `queens-${name}.svg`;
  link.click();
}

/** Downloads the picture that the program would draw. */
export function SaveButton({ pictures = [], drawn, pending }: Props): VNode {
  const text = useText();
  const [failure, setFailure] = useState<Failure>();
  const [isWanted, setIsWanted] = useState(false);
  useEffect(() => {
    if (!isWanted || pending) return;
    setIsWanted(false);
    if (drawn) download(drawn);
    else if (pictures.length > 0) draw(pictures).then(download, (error) => setFailure(asFailure(error)));
  }, [isWanted, pending, drawn, pictures]);
  return (
    <div class="save">
      <Button
        icon="save"
        label={text.save}
        disabled={pictures.length === 0 && !drawn && !pending}
        onClick={() => setIsWanted(true)}
      />
      <FailureNote failure={failure} />
    </div>
  );
}
