import { createContext } from "preact";
import { useContext } from "preact/hooks";

import { en, type Text } from "./en";
import { zh } from "./zh";

export const TEXTS = { en, zh };
export const TextContext = createContext(en);
export const useText = (): Text => useContext(TextContext);
