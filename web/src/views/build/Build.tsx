import type { VNode } from "preact";
import { useId } from "preact/hooks";

import { quick } from "../../engine/engine";
import { LIMITS, type Answer } from "../../engine/protocol";
import { useAnswer, type Pending } from "../../engine/useAnswer";
import { MAX_FACTOR_LENGTH, METHODS, type ViewProps } from "../../link";
import { Board, Thumbnail } from "../../parts/Board";
import { Button, Card, Choice, FailureNote, Note } from "../../parts/controls";
import { SizeField } from "../../parts/NumberField";
import { SaveButton } from "../../parts/SaveButton";
import { Verdict } from "../../parts/Verdict";
import { useText } from "../../text";

const SIZES = [13, 16, 21, 32, 63, 200];
const PRODUCTS = [
  ["4", "4"],
  ["4", "5"],
  ["5", "4"],
  ["5", "5"],
  ["8", "7"],
] as const;

/** A size in ordinary digits. The reader has its own rules for those of a board. */
function plain(typed: string): string {
  const narrow = typed.normalize("NFKC");
  return Number.isFinite(+narrow) ? narrow : typed;
}

export function Build({ state, onChange }: ViewProps<"build">): VNode {
  const text = useText().build;
  const { method, size, outer, inner } = state;
  const divided = useAnswer(quick, "divide", method === "divide" ? { size } : null);
  const product = useAnswer(
    quick,
    "product",
    method === "product" ? { outer: plain(outer), inner: plain(inner) } : null,
  );
  const { value, latest, failure } = method === "divide" ? divided : product;
  const built = failure ? undefined : latest?.value;
  const blank = {
    size: failure?.kind === "noSolution" ? failure.size : (latest?.value.picture.size ?? size),
    queens: [],
  };

  return (
    <div class="view build">
      <div class="stage">
        <div class="bar top">
          <Choice
            label={text.method}
            options={METHODS.map((value) => ({ value, label: text.methods[value] }))}
            value={method}
            onChange={(method) => onChange({ ...state, method })}
          />
          <SaveButton pictures={built && [built.picture]} pending={!value && !failure} />
        </div>
        <Board picture={built?.picture ?? blank} report={built?.report} />
      </div>

      <div class="side">
        {method === "divide" ? (
          <div class="card controls">
            <SizeField value={size} most={LIMITS.build} onChange={(size) => onChange({ ...state, size })} />
            <div class="buttons examples">
              {text.examples}
              {SIZES.map((size) => (
                <Button label={String(size)} onClick={() => onChange({ ...state, size })} />
              ))}
            </div>
            <FailureNote failure={failure} />
          </div>
        ) : (
          <Factors state={state} onChange={onChange} product={product} />
        )}
        <div class="stack words" role="status">
          {built && <Verdict report={built.report} />}
          {built && "flaw" in built && built.flaw && <Note>{text.flaws[built.flaw]}</Note>}
          {built && "method" in built && <Note>{explain(built, text)}</Note>}
        </div>
        <Card title={text.how}>
          <ol class="prose">
            {text.steps[method].map((step) => (
              <li>{step}</li>
            ))}
          </ol>
        </Card>
      </div>
    </div>
  );
}

function explain(
  { method, division, picture: { size } }: Answer<"divide">,
  text: ReturnType<typeof useText>["build"],
): string {
  if (!division) return text.onePiece(size);
  const [tile, corner] = division;
  if (method === "formula") return text.fails(size, tile, corner);
  return corner > 0 ? text.cornered(size, tile, corner) : text.tiled(size, tile);
}

function Factors({ state, onChange, product }: ViewProps<"build"> & { product: Pending<"product"> }): VNode {
  const text = useText().build;
  const outer = useAnswer(quick, "factor", { text: plain(state.outer) });
  const inner = useAnswer(quick, "factor", { text: plain(state.inner) });
  return (
    <div class="card controls">
      <div class="factors">
        <Factor
          label={text.outer}
          typed={state.outer}
          factor={outer}
          onInput={(outer) => onChange({ ...state, outer })}
        />
        <Factor
          label={text.inner}
          typed={state.inner}
          factor={inner}
          onInput={(inner) => onChange({ ...state, inner })}
        />
      </div>
      <p class="aside">{text.factorHelp}</p>
      <div class="buttons examples">
        {text.examples}
        {PRODUCTS.map(([outer, inner]) => (
          <Button label={`${outer} × ${inner}`} onClick={() => onChange({ ...state, outer, inner })} />
        ))}
      </div>
      <FailureNote failure={outer.failure ?? inner.failure ?? product.failure} />
    </div>
  );
}

interface FactorProps {
  label: string;
  typed: string;
  factor: Pending<"factor">;
  onInput: (typed: string) => void;
}

function Factor({ label, typed, factor, onInput }: FactorProps): VNode {
  const text = useText().build;
  const id = useId();
  const checked = factor.failure ? undefined : factor.latest?.value;
  return (
    <div class="factor">
      <Thumbnail picture={checked?.picture ?? { size: 4, queens: [] }} />
      <div>
        <label for={id}>{label}</label>
        <textarea
          id={id}
          rows={1}
          value={typed}
          maxLength={MAX_FACTOR_LENGTH}
          spellcheck={false}
          aria-invalid={!!factor.failure}
          onInput={(event) => onInput(event.currentTarget.value.toWellFormed())}
        />
        <p class="aside">{checked && text.factor(checked.report)}</p>
      </div>
    </div>
  );
}
