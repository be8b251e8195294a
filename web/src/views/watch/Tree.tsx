import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Frame, Placement } from "../../engine/protocol";
import { range } from "../../squares";
import { useText } from "../../text";
import { layOut, type Node } from "./layout";

const GUTTER = 26;
const MARGIN = 10;
const NARROWEST_SLOT = 13;
const WIDEST_SLOT = 46;
/** Stands in for the number of a placement, on the square that is only being tried. */
const TRIAL = -1;

/** One node for each queen placed, labelled with her column. Older branches leave at the left. */
export function Tree({ frame: { size, tree, queens, event, placed } }: { frame: Frame }): VNode {
  const text = useText().watch;
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(500);
  useLayoutEffect(() => {
    // The tree is drawn for text of 16 pixels, and grows with the page's.
    const observer = new ResizeObserver(() => {
      const element = holder.current;
      if (element && element.clientWidth > 4 * GUTTER)
        setWidth((element.clientWidth * 16) / parseFloat(getComputedStyle(element).fontSize));
    });
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);

  const trial: Placement[] =
    event.kind === "try" || event.kind === "reject" ? [[TRIAL, ...event.square]] : [];
  const room = width - GUTTER - MARGIN;
  // The tree is laid out without the trial, so that it does not shift at every step.
  const { root, nodes, slots } = layOut(tree, Math.max(2, Math.floor(room / NARROWEST_SLOT) - 1));
  const slot = Math.min(WIDEST_SLOT, room / (slots + 1));
  const level = Math.min(44, Math.max(16, 200 / size));
  const radius = Math.min(9, slot / 2 - 0.5, level / 2 - 2);
  const x = (node: Node) => GUTTER + (room - (slots + 1) * slot) / 2 + (node.x + 0.5) * slot;
  const y = (row: number) => MARGIN + (row + 1) * level;

  // The queens on the board are the latest node of each row that has one.
  const path = [root, ...queens.flatMap(([row]) => nodes.findLast((node) => node.row === row) ?? [])];
  const parent = path.at(-1) ?? root;
  const ghosts = trial.map(([number, row, column]): Node => {
    return { number, row, column, parent, children: [], x: parent.children.length > 0 ? slots : parent.x };
  });

  function kind(node: Node): string {
    if (node.number === TRIAL) return event.kind;
    if (node.row === size - 1) return "solved";
    if (path.includes(node)) return "current";
    return node.children.length === 0 ? "dead" : "left";
  }

  return (
    <div ref={holder} class="tree">
      <svg
        viewBox={`0 0 ${width} ${y(size - 1) + MARGIN + 2}`}
        role="img"
        aria-label={text.treeName(placed, queens.length)}
      >
        {range(size).map((row) => (
          <g class="level">
            <text x={8} y={y(row)}>
              {row + 1}
            </text>
            <path d={`M${GUTTER} ${y(row)}H${width}`} />
          </g>
        ))}
        {[...nodes, ...ghosts].map((node) => (
          <path
            class={`edge ${path.includes(node) ? "current" : node.number === TRIAL ? "trial" : ""}`}
            d={`M${x(node.parent ?? root)} ${y(node.row - 1)}L${x(node)} ${y(node.row)}`}
          />
        ))}
        <circle class="root" cx={x(root)} cy={y(-1)} r="4" />
        {[...nodes, ...ghosts].map((node) => (
          <g class={`node ${kind(node)}`} transform={`translate(${x(node)} ${y(node.row)})`}>
            <Shape kind={kind(node)} radius={radius} />
            {kind(node) !== "solved" && (
              <text font-size={radius * (node.column < 9 ? 1.4 : 1.15)}>{node.column + 1}</text>
            )}
          </g>
        ))}
      </svg>
      <ul class="legend">
        {(["current", "left", "dead", "solved"] as const).map((kind) => (
          <li>
            <svg class={`node ${kind}`} viewBox="-8 -8 16 16" aria-hidden="true">
              <Shape kind={kind} radius={5.5} />
            </svg>
            {text.legend[kind]}
          </li>
        ))}
        <li>{text.treeHelp}</li>
      </ul>
    </div>
  );
}

function Shape({ kind, radius }: { kind: string; radius: number }): VNode {
  if (kind === "solved") {
    return (
      <path
        transform={`scale(${radius / 7})`}
        d="M0-10 3-3.8 9.5-3 4.8 1.6 6 8.2 0 5-6 8.2-4.8 1.6-9.5-3-3-3.8z"
      />
    );
  }
  return (
    <rect x={-radius} y={-radius} width={2 * radius} height={2 * radius} rx={kind === "dead" ? 1 : radius} />
  );
}
