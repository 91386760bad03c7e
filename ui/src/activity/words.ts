// What a row of the table says in each column.

import type { FoundRecord, MoneyKind } from "../api/generated";
import { amountOf, headline, isPartPaid, isPurchase, kindLabel, purposeOf } from "../format/item";
import type { Formats } from "../format/locale";
import { capitalised, firstLine, listed } from "../format/words";
import { signedMoney, unsigned } from "../money/signs";

export const MONEY_KINDS: Record<MoneyKind, string> = {
  spending: "Spending",
  income: "Income",
  debt: "Debts",
  transfer: "Transfers",
};

export function dayOf(row: FoundRecord, formats: Formats): string {
  return (row.kind === "obligation" ? row.incurred : row.date) ?? formats.dayOf(row.created_at);
}

export function titleOf(row: FoundRecord, formats: Formats): string {
  if (isPurchase(row)) return capitalised(firstLine(row.title));
  // Money between two other people is nothing to the owner, so its figure is not in the column.
  const phrases = headline(row, formats).filter(({ field }) => field !== "amount" || row.from);
  return phrases.map(({ text }) => text).join("");
}

/** What follows the title, and has no column. */
export function asideOf(row: FoundRecord, formats: Formats): string {
  const whole = amountOf(row, formats);
  const isPart = isPurchase(row) && unsigned(row.signed ?? "") !== unsigned(row.amount ?? "");
  return [
    !isPurchase(row) && row.nature !== "forgiven" && row.nature !== "netted" && purposeOf(row),
    row.status === "settled"
      ? "Settled"
      : isPartPaid(row) &&
        row.kind === "obligation" &&
        `${amountOf({ ...row, amount: row.remaining }, formats)} left`,
    row.my_share_unknown
      ? "Your share is not known"
      : isPart && `${row.shares ? "Your share" : "Part"} of ${whole}`,
    row.kind === "transaction" && row.people && listed(row.people),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function kindOf(row: FoundRecord): string {
  if (row.thing && !row.amount) return "Thing";
  if (row.kind === "obligation") return "Debt";
  return row.kind === "bill" ? "Bill" : kindLabel(row);
}

export function categoriesOf({ category, parts = [] }: FoundRecord): string {
  return [...new Set([category, ...parts.map((part) => part.category)])].filter(Boolean).join(", ");
}

export function figureOf({ signed, currency, from }: FoundRecord, formats: Formats): string | undefined {
  return signed && currency && !from ? signedMoney(signed, currency, formats) : undefined;
}
