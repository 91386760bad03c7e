import type { BudgetView } from "../api/generated";
import { isOver } from "./standing";

/** For the eye only: how much of a budget is spent, and how much more is due. */
export function Meter({ budget }: { budget: BudgetView }) {
  const whole = Number(budget.limit) + Number(budget.carried);
  const share = (amount: string) => `${Math.min(1, Math.max(0, Number(amount) / whole) || 0) * 100}%`;
  return (
    <div className="budget-meter" data-over={isOver(budget) || undefined} aria-hidden>
      <span style={{ width: share(budget.spent) }} />
      <span style={{ width: share(budget.to_come) }} />
    </div>
  );
}
