import type { VNode } from "preact";

import type { Lane, Local, Picture, Square } from "../../engine/protocol";
import { Board, Cross, Outline, Queen, Ray } from "../../parts/Board";
import { Captions } from "../../parts/figures";
import { widthOf } from "../../puzzle";
import { cover, has, range } from "../../squares";
import { useText } from "../../text";

export const pictureOf = ({ run, queens }: Lane): Picture => ({ ...run, queens, blocks: run.barred });

export function SearchBoard({ lane }: { lane: Lane }): VNode {
  return lane.local ? <LocalBoard lane={lane} local={lane.local} /> : <SystematicBoard lane={lane} />;
}

/** The queens so far, the squares that are done with or struck out, and what is happening now. */
function SystematicBoard({ lane }: { lane: Lane }): VNode {
  const { run, algorithm, queens, event, struck = [] } = lane;
  const square: Square | undefined = "column" in event ? [event.row, event.column] : undefined;
  const reached = square && !has(queens, square) ? [...queens, square] : queens;
  const passed = reached
    .filter((queen) => !has(run.given, queen))
    .flatMap(([row, column]) => range(column).map((left): Square => [row, left]))
    .filter((square) => !has(queens, square) && (algorithm === "backtracking" || !has(struck, square)));
  const fresh = event.step === "strike" ? event.squares.map(({ row, column }): Square => [row, column]) : [];
  const attacker: Square | undefined =
    event.step === "reject" && event.attacker ? [event.attacker.row, event.attacker.column] : undefined;

  const under = (
    <>
      {"row" in event && (
        <rect class={`row-in-hand ${event.step}`} y={event.row} width={widthOf(run)} height="1" />
      )}
      <path class="shade struck" d={cover(struck)} />
      {struck.map((square) => (
        <Cross square={square} kind={has(fresh, square) ? "struck fresh" : "struck"} reach={0.17} />
      ))}
      {passed.map((square) => (
        <Cross square={square} kind="passed" reach={0.08} />
      ))}
      {attacker && square && event.step === "reject" && (
        <Ray attack={{ ...event, queens: [attacker, square] }} setup={run} />
      )}
    </>
  );
  const over = (
    <>
      {square && event.step === "try" && <Queen square={square} setup={run} kind="ghost" />}
      {square && event.step === "backtrack" && <Queen square={square} setup={run} kind="lifted" />}
      {attacker && <Queen square={attacker} setup={run} kind="attacked" />}
      {event.step === "reject" && square && <Cross square={square} kind="rejected" reach={0.22} />}
      {square && <Outline square={square} kind={event.step} />}
      {(event.step === "choose" || event.step === "dead-end") && "row" in event && (
        <Outline square={[event.row, 0]} width={widthOf(run)} kind={event.step} />
      )}
      {event.step === "solution" && queens.map((queen) => <Outline square={queen} kind="place" />)}
    </>
  );
  return <Board picture={pictureOf(lane)} given={run.given} under={under} over={over} />;
}

/** The queens with their attacks, the latest move, and on each other square the cost of moving there. */
function LocalBoard({ lane, local }: { lane: Lane; local: Local }): VNode {
  const { run, algorithm, queens, event } = lane;
  const text = useText().watch;
  // A genetic search makes no moves, and a solved board needs none.
  const costs = algorithm === "genetic" || event.step === "solution" ? [] : local.costs;
  const costAt = new Map(costs.map(([square, cost]) => [String(square), String(cost)]));
  const least = Math.min(...costs.map(([, cost]) => cost));
  const from: Square | undefined = "column" in event ? [event.row, event.column] : undefined;
  const to: Square | undefined = "to" in event ? [event.to_row ?? event.row, event.to] : undefined;

  const under = (
    <>
      <path
        class="cheapest"
        d={cover(costs.filter(([, cost]) => cost === least).map(([square]) => square))}
      />
      {from && event.step === "move" && <Queen square={from} setup={run} kind="lifted" />}
    </>
  );
  const over = (
    <>
      {from && <Outline square={from} kind={event.step === "move" ? "backtrack" : "try"} />}
      {to && <Outline square={to} kind={event.step === "move" ? "try" : "reject"} />}
      {event.step === "solution" && queens.map((queen) => <Outline square={queen} kind="place" />)}
    </>
  );
  const captions = costs.length > 0 && (
    <Captions setup={run} label={text.costs} at={(square) => costAt.get(String(square))} />
  );
  return (
    <Board
      picture={pictureOf(lane)}
      given={run.given}
      report={local.report}
      under={under}
      over={over}
      captions={captions}
    />
  );
}
