import type { ActivityFilter } from "../api/generated";
import { addMonths } from "../format/locale";

/** The first month and the number of months of each period, counted from today. */
const SPANS = {
  "This month": (today: string) => [addMonths(today, 0), 1],
  "Last month": (today: string) => [addMonths(today, -1), 1],
  "Last 12 months": (today: string) => [addMonths(today, -11), 12],
  "This year": (today: string) => [january(today), 12],
  "Last year": (today: string) => [january(addMonths(today, -12)), 12],
} satisfies Record<string, (today: string) => [first: string, months: number]>;

export const BETWEEN = "Between days";
export type Period = keyof typeof SPANS | typeof BETWEEN;
export const PERIODS = [...Object.keys(SPANS), BETWEEN] as Period[];

/** What the owner has set. The period is kept by name, so that "This month" moves on with the calendar. */
export interface Chosen extends ActivityFilter {
  period?: Period;
}

function january(day: string): string {
  return `${day.slice(0, 4)}-01-01`;
}

export function filterOf({ period, from, to, ...rest }: Chosen, today: string): ActivityFilter {
  if (!period) return rest;
  if (period === BETWEEN) return { ...rest, from, to };
  const [first, months] = SPANS[period](today);
  const last = new Date(addMonths(first, months));
  last.setUTCDate(0);
  return { ...rest, from: first, to: last.toISOString().slice(0, 10) };
}

export function isFiltered(chosen: Chosen): boolean {
  return Object.values(chosen).some((value) => value !== undefined);
}
