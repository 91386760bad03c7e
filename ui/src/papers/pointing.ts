import { createContext } from "react";

import type { Field, MarkView } from "../api/generated";

/** A value of a card, or of a paper, that the owner is pointing at. */
export interface Pointed {
  field: Field;
  values: string[];
  /** Only a card's value brings its place on the paper into view. */
  isOnCard: boolean;
}

interface Pointing {
  pointed?: Pointed | undefined;
  point: (at: Pointed | undefined) => void;
}

export const PointingContext = createContext<Pointing>({ point: () => undefined });

/** A card's title may say more than the name that is printed, as `Pay Bay Water` does. */
export function isSame(field: Field, onCard: string | undefined, printed: string[]): boolean {
  return printed.some((value) => (field === "title" ? onCard?.includes(value) : onCard === value));
}

/** Where a card's value came from. An amount that is printed several times came from the total's row. */
export function sourcesOf(marks: MarkView[], field: Field, value: string | undefined): MarkView[] {
  const all = marks.filter((mark) => mark.field === field && isSame(field, value, mark.values));
  return all.some((mark) => mark.is_total) ? all.filter((mark) => mark.is_total) : all;
}
