import type { VNode } from "preact";

import { LEVELS, type Puzzle, type Recipe } from "../../engine/protocol";
import { usePreference, useSwitch, work } from "../../kept";
import { Toggle } from "../../parts/controls";
import { Select } from "../../parts/Select";
import { isSet, starsOf } from "../../puzzle";
import { useText } from "../../text";

const CHOICES = [undefined, ...LEVELS];
/** The stars of a board of regions. With none, the puzzle has given queens. */
const KINDS = [0, 1, 2, 3];
/** Star Battle needs room, so a smaller board grows to this size. */
const LEAST_SIZES: Record<number, number> = { 2: 9, 3: 14 };

/** What kind of new puzzle is wanted, and the fields that choose it. At first it is the kind last played. */
export function useRecipe(inPlay: Puzzle): [Recipe, VNode] {
  const text = useText().play;
  // Choosing a size empties the board, and must not change the kind.
  if (isSet(inPlay)) work.set("kindPlayed", inPlay.regions ? Math.min(starsOf(inPlay), KINDS.at(-1)!) : 0);
  const [stars, setStars] = usePreference("kind", KINDS, work.get<number>("kindPlayed") ?? 0);
  const [level, setLevel] = usePreference("level", CHOICES, undefined);
  const [isSymmetric, setIsSymmetric] = useSwitch("symmetric", false);
  const fields = (
    <div class="buttons spread recipe">
      <span class="aside">{text.recipe}</span>
      <Select
        label={text.kind}
        options={KINDS.map((value) => ({ value, label: text.kinds(value) }))}
        value={stars}
        onChange={setStars}
      />
      <Select
        label={text.levelName}
        options={CHOICES.map((value) => ({ value, label: text.level(value) }))}
        value={level}
        onChange={setLevel}
      />
      {stars > 0 && <Toggle label={text.symmetric} value={isSymmetric} onChange={setIsSymmetric} />}
    </div>
  );
  return [
    {
      size: Math.max(inPlay.size, LEAST_SIZES[stars] ?? 1),
      regions: stars > 0,
      rules: stars > 0 ? undefined : inPlay.rules,
      stars: stars || undefined,
      level,
      symmetry: stars > 0 && isSymmetric ? "half-turn" : undefined,
    },
    fields,
  ];
}
