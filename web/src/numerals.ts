// Numbers as people type them.

export interface Bounds {
  least: number;
  most: number;
  /** Otherwise it must be whole. */
  fractional?: boolean;
}

/** It takes full-width digits, digits grouped in threes, and a decimal comma. */
export function parseNumber(text: string, { least, most, fractional }: Bounds): number | undefined {
  const typed = text.normalize("NFKC").trim();
  const isGrouped = /^[1-9]\d{0,2}([, '’]\d{3})+$/.test(typed);
  const digits = isGrouped ? typed.replace(/\D/g, "") : typed.replace(/[,。]/, ".");
  const isNumber = (fractional ? /^(\d+\.?\d*|\.\d+)(e-\d+)?$/ : /^\d+$/).test(digits);
  return isNumber && +digits >= least && +digits <= most ? +digits : undefined;
}

export const parseWhole = (text: string, least: number, most: number): number | undefined =>
  parseNumber(text, { least, most });
