import { type Formats, addMonths } from "../format/locale";

/** Both days are in it. */
export interface Period {
  from: string;
  to: string;
}

export type Length = "month" | "year" | "dates";

const DAY_MS = 86_400_000;

function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

export function monthOf(day: string): Period {
  return { from: addMonths(day, 0), to: addDays(addMonths(day, 1), -1) };
}

/** This year ends today, so that it stands beside as much of the year before. */
export function yearOf(day: string, today: string): Period {
  const year = day.slice(0, 4);
  return { from: `${year}-01-01`, to: today.startsWith(year) ? today : `${year}-12-31` };
}

/** The period of the same length just after or before. Whole months stay whole. */
export function beside({ from, to }: Period, by: 1 | -1): Period {
  if (from === monthOf(from).from && to === monthOf(to).to) {
    const number = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
    const months = by * (number(to) - number(from) + 1);
    return { from: addMonths(from, months), to: monthOf(addMonths(to, months)).to };
  }
  const days = by * ((Date.parse(to) - Date.parse(from)) / DAY_MS + 1);
  return { from: addDays(from, days), to: addDays(to, days) };
}

/** Whether any of the month that starts on `month` is in it. */
export function touches({ from, to }: Period, month: string): boolean {
  return monthOf(from).from <= month && month <= to;
}

export function periodWords({ from, to }: Period, length: Length, formats: Formats): string {
  if (length === "month") return formats.month(from);
  if (length === "year") return from.slice(0, 4) + (to.endsWith("12-31") ? "" : " so far");
  return `${formats.typedDay(from)} – ${formats.typedDay(to)}`;
}
