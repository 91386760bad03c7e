import type { ItemView } from "../api/generated";
import type { Formats } from "../format/locale";
import { isZero } from "./sum";

export function isNegative(amount: string): boolean {
  return amount.startsWith("-");
}

export function unsigned(amount: string): string {
  return amount.replace("-", "");
}

/** Money that moved, with a plus when it came in. */
export function signedMoney(amount: string, currency: string, formats: Formats): string {
  return (isNegative(amount) || isZero(amount) ? "" : "+") + formats.money(amount, currency);
}

/** A transaction's amount, signed by its direction. */
export function signedAmountOf(
  { amount, currency, direction }: ItemView,
  formats: Formats,
): string | undefined {
  return amount && currency && signedMoney(direction === "in" ? amount : `-${amount}`, currency, formats);
}
