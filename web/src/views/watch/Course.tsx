import type { VNode } from "preact";

import type { Lane } from "../../engine/protocol";
import { Thumbnail } from "../../parts/Board";
import { Card } from "../../parts/controls";
import { useText } from "../../text";
import { Chart } from "./Chart";
import { Tree } from "./Tree";

/** The course of a search: its tree, or its attacks and its population. */
export function Course({ lane, titled }: { lane: Lane; titled: (title: string) => string }): VNode {
  const text = useText().watch;
  const { run, local } = lane;
  if (!local) {
    return (
      <Card title={titled(text.tree)}>
        <Tree lane={lane} />
      </Card>
    );
  }
  return (
    <Card title={titled(text.chart)}>
      <Chart history={local.history} />
      {local.population.length > 0 && (
        <ol class="population">
          {local.population.map(([queens, attacks]) => (
            <li>
              <Thumbnail picture={{ ...run, queens }} />
              {attacks}
            </li>
          ))}
        </ol>
      )}
      <p class="aside">{lane.algorithm === "genetic" ? text.populationHelp : text.costsHelp}</p>
    </Card>
  );
}
