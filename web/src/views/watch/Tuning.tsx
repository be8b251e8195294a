import type { VNode } from "preact";

import type { State } from "../../link";
import { Button } from "../../parts/controls";
import { NumberField } from "../../parts/NumberField";
import { queensWanted } from "../../puzzle";
import { useText } from "../../text";
import { MAX_SEED, SETTINGS, settingsOf } from "./settings";

interface Props {
  state: State["watch"];
  onChange: (news: Partial<State["watch"]>) => void;
}

/** The seed and the settings of the local searches in sight. */
export function Tuning({ state: { puzzle, algorithm, versus, seed, settings }, onChange }: Props): VNode {
  const text = useText().watch;
  const shuffle = () => onChange({ seed: 1 + Math.floor(Math.random() * MAX_SEED) });
  return (
    <>
      <div class="buttons">
        <NumberField
          label={text.seed}
          value={seed}
          least={0}
          most={MAX_SEED}
          onChange={(seed) => onChange({ seed })}
        />
        <Button icon="dice" label={text.shuffle} bare onClick={shuffle} />
      </div>
      {settingsOf(algorithm, versus).map((name) => (
        <NumberField
          key={name}
          {...SETTINGS[name]}
          label={text.settings[name]}
          usual={SETTINGS[name].usual(queensWanted(puzzle))}
          value={settings[name]}
          onChange={(value) => onChange({ settings: { ...settings, [name]: value } })}
          onEmpty={() => onChange({ settings: { ...settings, [name]: undefined } })}
        />
      ))}
      {versus === algorithm && settingsOf(algorithm).length > 0 && <p class="aside">{text.twice}</p>}
    </>
  );
}
