// What rows, columns and regions are called. The library words the steps of hints.

import type { Group } from "../../engine/protocol";
import { letter } from "../../squares";

/** They are all of one kind. */
export function groups(list: readonly Group[]): string {
  const kind = list[0]?.[0];
  const names = list.map(([, index]) => (kind === "region" ? letter(index) : index + 1)).join("、");
  return kind === "region" ? `${names} 区` : `第 ${names} ${kind === "row" ? "行" : "列"}`;
}
