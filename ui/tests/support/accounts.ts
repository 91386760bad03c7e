import { addMonths } from "../../src/format/locale";
import { ZONE } from "./environment";
import type { Home } from "./home";

/** The first day of the month that is `count` from this one. */
export function month(count: number): string {
  return addMonths(new Date().toLocaleDateString("sv", { timeZone: ZONE }), count);
}

/** An expense, unless its other fields say otherwise. */
export function spend(home: Home, title: string, amount: string, date: string, ...fields: string[]) {
  const way = fields.some((field) => field.startsWith("direction=")) ? [] : ["direction=out"];
  return home.json(
    "add",
    "transaction",
    `title=${title}`,
    `amount=${amount}`,
    `date=${date}`,
    ...way,
    ...fields,
  );
}
