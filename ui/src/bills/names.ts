// Turning what is typed in the box for names into rows.

import { call } from "../api/call";
import type { PartView, Typed } from "../api/generated";
import { amountFields } from "../form/currency";
import type { Formats } from "../format/locale";
import { OWNER } from "../format/parties";
import { type Grid, partsOf, withShares, withoutShares } from "./grid";

/** The rest of the bill, which decides what `everyone` and a bare figure mean. */
export interface Basis {
  amount: string;
  /** What `amount` is in unless it says otherwise. */
  currency: string;
  thread: string;
}

export function isRefund({ amount }: Basis): boolean {
  return /^\D*[-−]/.test(amount);
}

export function basisFields({ amount, currency, thread }: Basis): Typed[] {
  return [...amountFields(amount, currency), { field: "thread", value: thread }];
}

const LEAVING_OUT = /(^|\s)(except|without|minus|excluding|but|not)\s/i;

/** `except Dev` by itself starts from those who share it now. */
export async function readNames(grid: Grid, basis: Basis): Promise<PartView[]> {
  const text = grid.names.trim();
  const present = partsOf(grid, "shares").map(({ name, figure }) => `${name} ${figure}`);
  const value = text.search(LEAVING_OUT) === 0 ? `${present.join(", ")} ${text}` : text;
  const fields: Typed[] = [...basisFields(basis), { field: "shares", value }];
  return (await call("try_bill", { fields })).shares;
}

/** A list that has the owner in it, or leaves someone out, is the whole split. Any other adds to it. */
export function withNames(grid: Grid, text: string, parts: PartView[], formats: Formats): Grid {
  const isWhole = LEAVING_OUT.test(text) || (parts.length > 1 && parts.some(({ name }) => name === OWNER));
  // More may have been typed while the engine read it.
  const names = grid.names.startsWith(text) ? grid.names.slice(text.length) : grid.names;
  return { ...withShares(isWhole ? withoutShares(grid) : grid, parts, formats), names };
}

/** For saving, which must not drop names that are still in the box. */
export async function withPendingNames(grid: Grid, basis: Basis, formats: Formats): Promise<Grid> {
  return grid.names.trim() ? withNames(grid, grid.names, await readNames(grid, basis), formats) : grid;
}
