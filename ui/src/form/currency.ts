// An amount and the currency box beside it. Whichever was typed last decides, and the other follows.

import { call } from "../api/call";
import { useRead } from "../api/engine";
import type { Typed } from "../api/generated";

const CODES = new Set(Intl.supportedValuesOf("currency"));

function isCode(currency: string): boolean {
  return CODES.has(currency.trim().toUpperCase());
}

function isBare(amount: string): boolean {
  return /^[-−\d\s.,'’]*$/.test(amount);
}

/** `€600` as `600`, for when another currency is typed beside it. */
export function withoutCurrency(amount: string): string {
  const [, before = "", figure] = /^(\D*?)([.,]?\d(?:[\d\s.,'’]*\d)?(?:k\b)?)\D*$/i.exec(amount) ?? [];
  return figure ? (/[-−]/.test(before) ? "-" : "") + figure : amount;
}

/** A bare figure with its currency, so that `12.50` is not first read as yen. */
export function withCurrency(amount: string, currency: string): string {
  const isFigure = isBare(amount) && amount.trim() !== "";
  return isFigure && isCode(currency) ? `${amount.trim()} ${currency.trim().toUpperCase()}` : amount;
}

/** Fields that read `amount` in `currency`, unless it names another. The first amount only sets the currency. */
export function amountFields(amount: string, currency: string): Typed[] {
  const own: Typed = { field: "amount", value: amount };
  if (isCode(currency)) return [{ field: "amount", value: withCurrency("1", currency) }, own];
  return isBare(amount) && amount.trim() ? [own, { field: "currency", value: currency }] : [own];
}

const reading = (amount: string, currency: string) =>
  ({ kind: "bill", fields: amountFields(amount, currency) }) as const;

/** What the currency box shows: the currency that `amount` names, or else what was typed there. */
export function useCurrencyOf(amount: string, typed: string): string {
  const enabled = !isBare(amount);
  const { data } = useRead("try_fields", reading(amount, typed), { enabled, keep: true });
  return (enabled && data?.currency) || typed;
}

/** The same for saving, which can come before the box has caught up. */
export async function currencyOf(amount: string, typed: string): Promise<string> {
  if (isBare(amount)) return typed;
  // Saving says what is wrong with an amount that cannot be read.
  const read = await call("try_fields", reading(amount, typed)).catch(() => undefined);
  return read?.currency ?? typed;
}
