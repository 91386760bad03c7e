import type { Grid } from "../bills/grid";
import { isKept, useKept } from "../components/useKept";
import type { Values } from "./fields";

/** What was typed in the form of `subject` and not yet saved. */
export function useUnsaved(subject: string) {
  return useKept<Partial<Values> & { grid?: Grid }>(`form ${subject}`);
}

export function hasUnsaved(subject: string): boolean {
  return isKept(`form ${subject}`);
}
