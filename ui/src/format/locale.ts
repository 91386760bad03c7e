import { createContext, use } from "react";

import { describeRepeat } from "./repeat";

const DAY_MS = 86_400_000;

/** Dates and money in the owner's locale. Days are `2026-03-13`, times `15:00`, instants RFC 3339. */
export function formatsFor(locale: string, now: () => Date = () => new Date()) {
  const formats = new Map<string, Intl.DateTimeFormat | Intl.NumberFormat>();
  function cached<F extends Intl.DateTimeFormat | Intl.NumberFormat>(key: string, make: () => F): F {
    if (!formats.has(key)) formats.set(key, make());
    return formats.get(key) as F;
  }
  const show = (date: Date, options: Intl.DateTimeFormatOptions) =>
    cached(JSON.stringify(options), () => new Intl.DateTimeFormat(locale, options)).format(date);
  const noon = (day: string) => new Date(`${day}T12:00`);
  const daysFromToday = (date: Date) =>
    Math.round((new Date(date).setHours(12, 0, 0, 0) - now().setHours(12, 0, 0, 0)) / DAY_MS);
  const clock = (date: Date) => show(date, { hour: "numeric", minute: "2-digit" });

  function calendar(date: Date): string {
    const near = { "-1": "Yesterday", "0": "Today", "1": "Tomorrow" }[String(daysFromToday(date))];
    const year = date.getFullYear() === now().getFullYear() ? undefined : "numeric";
    return near ?? show(date, { weekday: "short", day: "numeric", month: "short", year });
  }
  const time = (wall: string) => clock(new Date(`2000-01-01T${wall}`));

  return {
    time,
    day: (day: string) => calendar(noon(day)),
    when: (day: string | undefined, wall: string | undefined) =>
      [day && calendar(noon(day)), wall && time(wall)].filter(Boolean).join(", "),
    isPast: (day: string) => daysFromToday(noon(day)) < 0,
    moment: (instant: string) => `${calendar(new Date(instant))}, ${clock(new Date(instant))}`,
    repeat: (rule: string) => describeRepeat(rule, (day) => calendar(noon(day))),

    /** As short as it can be: a time today, a weekday this week, and otherwise a date. */
    brief(instant: string): string {
      const date = new Date(instant);
      const days = daysFromToday(date);
      if (days === 0) return clock(date);
      if (Math.abs(days) === 1) return calendar(date);
      if (Math.abs(days) < 7) return show(date, { weekday: "short" });
      const year = date.getFullYear() === now().getFullYear() ? undefined : "numeric";
      return show(date, { day: "numeric", month: "short", year });
    },

    /** The decimal string goes in whole, with as many places as the engine gave it. */
    money(amount: string, currency: string): string {
      const places = amount.split(".")[1]?.length ?? 0;
      const options = { currency, minimumFractionDigits: places, maximumFractionDigits: places };
      const make = () => new Intl.NumberFormat(locale, { style: "currency", ...options });
      return cached(`${currency}${places}`, make).format(amount as `${number}`);
    },

    // What a field starts with, spelled so that the engine reads it back the same after a small change.
    typedDay: (day: string) =>
      noon(day).toLocaleDateString(locale === "en-US" ? locale : "en-GB", { dateStyle: "long" }),
    typedTime: (wall: string) => (locale.startsWith("en") ? time(wall).replace(/\s/g, " ") : wall),
    typedAmount: (amount: string) =>
      amount.replace(".", (1.5).toLocaleString(locale).includes(",") ? "," : "."),
  };
}

export type Formats = ReturnType<typeof formatsFor>;

export const FormatsContext = createContext(formatsFor("en-US"));

export function useFormats(): Formats {
  return use(FormatsContext);
}
