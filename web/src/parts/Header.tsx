import type { VNode } from "preact";

import { writeAddress } from "../address";
import { prefer } from "../kept";
import { toLink, VIEWS, type State } from "../link";
import { TEXTS, useText } from "../text";
import { Button } from "./controls";
import { useCopy } from "./useCopy";

interface Props {
  state: State;
  lang: keyof typeof TEXTS;
  onChange: (news: Partial<State>) => void;
}

export function Header({ state, lang, onChange }: Props): VNode {
  const text = useText();
  const [copy, copied] = useCopy();
  const otherLang = lang === "en" ? "zh" : "en";

  function choose<K extends "lang" | "theme">(name: K, value: State[K]): void {
    prefer(name, value);
    onChange({ [name]: value });
  }

  function share(): void {
    writeAddress();
    copy(location.hash);
  }

  function switchTheme(): void {
    const dark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    choose("theme", dark ? "light" : "dark");
  }

  return (
    <header>
      <p class="brand">
        <svg viewBox="-.1 -.08 1.2 1.2" aria-hidden="true">
          <use href="#queen" />
        </svg>
        Queenly
      </p>
      <nav>
        {VIEWS.map((view) => (
          <a
            href={toLink({ ...state, view })}
            aria-current={view === state.view ? "page" : undefined}
            onClick={writeAddress}
          >
            {text.views[view].name}
          </a>
        ))}
      </nav>
      <div class="tools">
        <button
          type="button"
          class="button"
          lang={TEXTS[otherLang].locale}
          onClick={() => choose("lang", otherLang)}
        >
          {TEXTS[otherLang].language}
        </button>
        <Button icon="theme" label={text.theme} bare onClick={switchTheme} />
        <Button icon="link" label={text.share} bare onClick={share} />
        <p class="toast" role="status">
          {copied}
        </p>
      </div>
    </header>
  );
}
