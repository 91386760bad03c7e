import { createContext, use } from "react";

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

  // Next week needs no year, even when it is in the next one.
  const yearOf = (date: Date) => (Math.abs(daysFromToday(date)) < 150 ? undefined : "numeric");

  function calendar(date: Date): string {
    const near = { "-1": "Yesterday", "0": "Today", "1": "Tomorrow" }[String(daysFromToday(date))];
    const year = yearOf(date);
    return near ?? show(date, { weekday: "short", day: "numeric", month: "short", year });
  }
  const dated = (date: Date) => show(date, { day: "numeric", month: "short", year: yearOf(date) });
  function briefly(date: Date): string {
    const days = Math.abs(daysFromToday(date));
    if (days <= 1) return calendar(date);
    return days < 7 ? show(date, { weekday: "short" }) : dated(date);
  }
  const time = (wall: string) => clock(new Date(`2000-01-01T${wall}`));
  const dayOf = (date: Date) =>
    new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

  return {
    time,
    /** `3pm`, where there is little room. */
    briefTime: (wall: string) =>
      time(wall).replace(/(?::00)?\s([AP]M)$/i, (_, half: string) => half.toLowerCase()),
    weekday: (day: string) => show(noon(day), { weekday: "short" }),
    minutesNow: () => now().getHours() * 60 + now().getMinutes(),
    today: () => dayOf(now()),
    dayOf: (instant: string) => dayOf(new Date(instant)),
    daysUntil: (day: string) => daysFromToday(noon(day)),
    clock: (instant: string) => clock(new Date(instant)),
    fullDay: (day: string) =>
      show(noon(day), { weekday: "long", day: "numeric", month: "long", year: yearOf(noon(day)) }),
    dayOfMonth: (day: string) => show(noon(day), { day: "numeric", month: "short" }),
    /** For a column of days, in which any other year must show. */
    tableDay: (day: string) =>
      show(noon(day), {
        day: "numeric",
        month: "short",
        year: noon(day).getFullYear() === now().getFullYear() ? undefined : "numeric",
      }),
    /** A sentence of the engine's, with its days as the window writes them. */
    withDays: (text: string) =>
      text.replace(/\b\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])\b/g, (day) =>
        show(noon(day), { dateStyle: "medium" }),
      ),
    month: (day: string) => show(noon(day), { month: "long", year: "numeric" }),
    briefMonth: (day: string) => show(noon(day), { month: "short" }),
    day: (day: string) => calendar(noon(day)),
    when: (day: string | undefined, wall: string | undefined) =>
      [day && calendar(noon(day)), wall && time(wall)].filter(Boolean).join(", "),
    isPast: (day: string) => daysFromToday(noon(day)) < 0,
    moment: (instant: string) => `${calendar(new Date(instant))}, ${clock(new Date(instant))}`,

    /** As short as it can be: a time today, and otherwise the day. */
    brief: (instant: string) => (daysFromToday(new Date(instant)) === 0 ? clock : briefly)(new Date(instant)),
    /** A bare weekday is always one to come. */
    briefDay: (day: string) => (daysFromToday(noon(day)) < -1 ? dated(noon(day)) : briefly(noon(day))),

    /** The decimal string goes in whole, with as many places as the engine gave it. */
    money(amount: string, currency: string): string {
      const places = amount.split(".")[1]?.length ?? 0;
      const options = { currency, minimumFractionDigits: places, maximumFractionDigits: places };
      const make = () => new Intl.NumberFormat(locale, { style: "currency", ...options });
      return cached(`${currency}${places}`, make).format(amount as `${number}`);
    },

    /** For a chart's axis. */
    roughly(amount: number, currency: string): string {
      const make = () =>
        new Intl.NumberFormat(locale, {
          style: "currency",
          currency,
          notation: "compact",
          maximumSignificantDigits: 3,
        });
      return cached(`roughly ${currency}`, make).format(amount);
    },

    // What a field starts with, spelled so that the engine reads it back the same after a small change.
    typedDay: (day: string) =>
      noon(day).toLocaleDateString(locale === "en-US" ? locale : "en-GB", { dateStyle: "medium" }),
    typedMonth: (day: string) => noon(day).toLocaleDateString("en-GB", { month: "long", year: "numeric" }),
    typedTime: (wall: string) => (locale.startsWith("en") ? time(wall).replace(/\s/g, " ") : wall),
    typedAmount: (amount: string) =>
      amount.replace(".", (1.5).toLocaleString(locale).includes(",") ? "," : "."),
  };
}

/** The first day of the month that is `count` after that of `day`. */
export function addMonths(day: string, count: number): string {
  return new Date(Date.UTC(Number(day.slice(0, 4)), Number(day.slice(5, 7)) - 1 + count))
    .toISOString()
    .slice(0, 10);
}

export type Formats = ReturnType<typeof formatsFor>;

export const FormatsContext = createContext(formatsFor("en-US"));

export function useFormats(): Formats {
  return use(FormatsContext);
}
