import type { VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

import { usePage } from "./address";
import { useRedraw } from "./kept";
import type { Fault } from "./link";
import { Button } from "./parts/controls";
import { Header } from "./parts/Header";
import { Shapes } from "./parts/icons";
import { isEmptyClassic } from "./puzzle";
import { TEXTS, TextContext, useText } from "./text";
import { Build } from "./views/build/Build";
import { Play } from "./views/play/Play";
import { useIncoming } from "./views/play/useIncoming";
import { Solutions } from "./views/solutions/Solutions";
import { Watch } from "./views/watch/Watch";

export function App(): VNode {
  const { state, faults, visit, change, dismissFaults } = usePage();
  const lang = state.lang ?? (navigator.language.startsWith("zh") ? "zh" : "en");
  const text = TEXTS[lang];
  const { view } = state;
  // What these two views say of the problem is true only of the classic one.
  const hasLead = (view !== "watch" && view !== "solutions") || isEmptyClassic(state[view].puzzle);
  useRedraw();
  const isDropping = useIncoming(view === "play", () => change({ view: "play" }));

  useLayoutEffect(() => {
    document.documentElement.lang = text.locale;
    document.documentElement.dataset.theme = state.theme ?? "";
  }, [text, state.theme]);

  useEffect(() => {
    document.title = `${text.views[view].name} · Queenly`;
  }, [text, view]);

  return (
    <TextContext.Provider value={text}>
      <Shapes />
      <Header state={state} lang={lang} onChange={change} />
      <main key={visit}>
        {faults.length > 0 && <Faults faults={faults} onClose={dismissFaults} />}
        <div class="lead">
          <h1>{text.views[view].title}</h1>
          {hasLead && <p>{text.views[view].lead}</p>}
        </div>
        {view === "watch" && (
          <Watch played={state.play} state={state.watch} onChange={(watch) => change({ watch })} />
        )}
        {view === "play" && <Play state={state.play} onChange={(play) => change({ play })} />}
        {view === "solutions" && (
          <Solutions
            played={state.play}
            state={state.solutions}
            onChange={(solutions) => change({ solutions })}
          />
        )}
        {view === "build" && <Build state={state.build} onChange={(build) => change({ build })} />}
        {isDropping && <p class="dropping">{text.paste.drop}</p>}
      </main>
    </TextContext.Provider>
  );
}

function Faults({ faults, onClose }: { faults: Fault[]; onClose: () => void }): VNode {
  const text = useText();
  return (
    <div class="note bad banner" role="alert">
      <div>
        <p>{text.badLink}</p>
        <ul>
          {faults.slice(0, 4).map(({ part, limit }) => (
            <li>
              <code>{part.length > 60 ? `${part.slice(0, 60)}…` : part}</code> {limit && text.badSize(limit)}
            </li>
          ))}
        </ul>
      </div>
      <Button icon="cross" label={text.close} bare onClick={onClose} />
    </div>
  );
}
