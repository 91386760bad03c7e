// How the people of a bill or a tab are put into words.

import type { ItemView } from "../api/generated";
import type { Formats } from "./locale";
import { capitalised, listed } from "./words";

/** What the engine calls the owner, and someone who was counted but not named. */
export const OWNER = "me";
export const OTHERS = "others";

/** Within a sentence. */
export function partyWord(name: string): string {
  return name === OWNER ? "you" : name;
}

/** By itself, or at the start of a sentence. */
export function partyName(name: string): string {
  return name === OWNER || name === OTHERS ? capitalised(partyWord(name)) : name;
}

export function payersOf({ paid, paid_as = [], nature }: ItemView): string | undefined {
  const names = [...new Set(paid_as.map(({ name }) => name))].filter((name) => !paid || name in paid);
  const words = names.map((name, at) => (at === 0 ? partyName(name) : partyWord(name)));
  return names.length > 0 ? `${listed(words)} ${nature === "refund" ? "got it back" : "paid"}` : undefined;
}

export function myShareOf(item: ItemView, formats: Formats): string | undefined {
  if (item.my_share_unknown) return "Your share is not known";
  if (!item.shares || !item.currency) return undefined;
  const mine = item.shares[OWNER];
  return mine ? `Your share ${formats.money(mine, item.currency)}` : "No share of yours";
}

/** `You $50.00, Ana $50.00`, for where a table has no room. */
export function partsText(
  parts: Record<string, string> | undefined,
  currency: string | undefined,
  formats: Formats,
): string | undefined {
  if (!parts || !currency) return undefined;
  return Object.entries(parts)
    .map(([name, amount]) => `${partyName(name)} ${formats.money(amount, currency)}`)
    .join(", ");
}
