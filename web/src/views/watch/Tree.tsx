import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { Lane } from "../../engine/protocol";
import { isEmptyClassic, queensWanted } from "../../puzzle";
import { named, range } from "../../squares";
import { useText } from "../../text";
import { layOut, type Node } from "./layout";
import { useWidth } from "./useWidth";

const GUTTER = 26;
const MARGIN = 10;
/** A node is large enough for a label of 11 pixels. */
const RADIUS = 8;
const NARROWEST_SLOT = 2 * RADIUS + 1;
const WIDEST_SLOT = 46;

/** One node for each queen placed, labelled with her column. Older branches leave at the left. */
export function Tree({
  lane: { run, algorithm, tree = [], queens, event, counters },
}: {
  lane: Lane;
}): VNode {
  const text = useText().watch;
  // Given queens are no part of the tree.
  const size = Math.max(1, queensWanted(run) - run.given.length);
  const placed = Math.max(0, queens.length - run.given.length);
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);

  const room = width - GUTTER - MARGIN;
  // The tree is laid out without the square on trial, so that it does not shift at every step.
  const { root, nodes, slots } = layOut(tree, Math.max(2, Math.floor(room / NARROWEST_SLOT) - 1));
  const slot = Math.min(WIDEST_SLOT, room / (slots + 1));
  const level = Math.min(44, Math.max(2 * RADIUS + 4, 180 / size));
  const x = (node: Node) => GUTTER + (room - (slots + 1) * slot) / 2 + (node.x + 0.5) * slot;
  const y = (depth: number) => MARGIN + (depth + 1) * level;

  // The queens on the board are the latest node of each level that has one.
  const path = [
    root,
    ...range(placed).flatMap((depth) => nodes.findLast((node) => node.depth === depth) ?? []),
  ];
  const parent = path.at(-1) ?? root;
  const trial: Node | undefined =
    event.step === "try" || event.step === "reject"
      ? {
          depth: placed,
          square: [event.row, event.column],
          parent,
          children: [],
          x: parent.children.length > 0 ? slots : parent.x,
        }
      : undefined;
  const drawn = trial ? [...nodes, trial] : nodes;

  function kind(node: Node): string {
    if (node === trial) return event.step;
    if (node.depth === size - 1) return "solved";
    if (path.includes(node)) return "current";
    return node.children.length === 0 ? "dead" : "left";
  }

  const hidden = counters.steps - nodes.length;
  // A full board is drawn as a solution a step or two before it is counted as one.
  const uncounted = placed === size && event.step !== "solution" ? 1 : 0;
  const hiddenSolutions =
    counters.solutions + uncounted - nodes.filter((node) => kind(node) === "solved").length;

  return (
    <div ref={holder} class="tree">
      <svg
        viewBox={`0 0 ${width} ${y(size - 1) + MARGIN + 2}`}
        role="img"
        aria-label={text.treeName(counters.steps, placed)}
      >
        {range(size).map((depth) => (
          <g class="level">
            <text x={8} y={y(depth)}>
              {depth + 1}
            </text>
            <path d={`M${GUTTER} ${y(depth)}H${width}`} />
          </g>
        ))}
        {hidden > 0 && <path class="edge trial" d={`M${x(root)} ${y(-1)}L${GUTTER} ${y(-0.5)}`} />}
        {drawn.map((node) => (
          <path
            class={`edge ${path.includes(node) ? "current" : node === trial ? "trial" : ""}`}
            d={`M${x(node.parent ?? root)} ${y(node.depth - 1)}L${x(node)} ${y(node.depth)}`}
          />
        ))}
        <circle cx={x(root)} cy={y(-1)} r="4" />
        {drawn.map((node) => (
          <g class={`node ${kind(node)}`} transform={`translate(${x(node)} ${y(node.depth)})`}>
            <title>{named(node.square!)}</title>
            <Shape kind={kind(node)} radius={RADIUS} />
            {kind(node) !== "solved" && <text>{node.square![1] + 1}</text>}
          </g>
        ))}
      </svg>
      {hidden > 0 && <p class="hidden">← {text.hidden(hidden, hiddenSolutions)}</p>}
      <ul class="legend">
        {(["current", "left", "dead", "solved"] as const).map((kind) => (
          <li>
            <svg class={`node ${kind}`} viewBox="-8 -8 16 16" aria-hidden="true">
              <Shape kind={kind} radius={5.5} />
            </svg>
            {text.legend[kind]}
          </li>
        ))}
        <li>{text.treeHelp(algorithm === "mrv" || !isEmptyClassic(run))}</li>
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
