import type { VNode } from "preact";

import type { Report, Setup } from "../engine/protocol";
import { queensWanted, starsOf } from "../puzzle";
import { crowdedGroups } from "../squares";
import { useText } from "../text";
import { Note } from "./controls";

const MAX_LISTED = 6;

/** What the checker says of a board. */
export function Verdict({ report, setup = { size: report.n } }: { report: Report; setup?: Setup }): VNode {
  const text = useText().verdict;
  const [wanted, stars] = [queensWanted(setup), starsOf(setup)];
  if (report.valid) {
    return (
      <Note tone="good">
        <strong>{text.valid(wanted, stars)}</strong> {!report.rules && text.symmetry(report.class_size ?? 8)}{" "}
        {!report.rules && report.toroidal && text.toroidal}
      </Note>
    );
  }
  const [pairs, crowded] = [report.attacking_pairs, crowdedGroups(report, setup)];
  const emptyRows =
    report.empty_row_count > 0 &&
    stars === 1 &&
    text.emptyRows(report.empty_rows.slice(0, 2 * MAX_LISTED), report.empty_row_count);
  const isOverfull = report.queens > wanted;
  if (!isOverfull && pairs + report.forbidden_queens.length + crowded.length === 0) {
    return (
      <Note>
        <strong>{text.partial(report.queens, wanted, stars)}</strong> {report.queens > 0 && emptyRows}
      </Note>
    );
  }
  return (
    <Note tone="bad">
      <strong>{pairs > 0 ? text.pairs(pairs) : text.invalid}</strong>
      <ul>
        {report.attacks.slice(0, MAX_LISTED).map((attack) => (
          <li>{text.attack(attack)}</li>
        ))}
        {pairs > MAX_LISTED && <li>{text.morePairs(pairs - MAX_LISTED)}</li>}
        {crowded.slice(0, MAX_LISTED).map((group) => (
          <li>{text.crowded(group, setup)}</li>
        ))}
        {report.forbidden_queens.slice(0, MAX_LISTED).map((queen) => (
          <li>{text.forbidden(queen)}</li>
        ))}
        {isOverfull && pairs === 0 && <li>{text.tooMany(report.queens, wanted, stars)}</li>}
        {report.queens >= wanted && emptyRows && <li>{emptyRows}</li>}
      </ul>
    </Note>
  );
}
