import type { BudgetView } from "../api/generated";
import type { Formats } from "../format/locale";
import { isNegative, unsigned } from "../money/signs";

export function subjectOf({ category, thread }: BudgetView): string {
  return category ?? thread ?? "";
}

export function isOver({ left }: BudgetView): boolean {
  return isNegative(left);
}

/** `$40.00 left`, or `$12.50 over`. */
export function leftWords(budget: BudgetView, formats: Formats): string {
  return `${formats.money(unsigned(budget.left), budget.currency)} ${isOver(budget) ? "over" : "left"}`;
}
