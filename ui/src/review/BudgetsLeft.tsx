import { PiggyBank } from "lucide-react";

import type { BudgetLeft } from "../api/generated";
import { useFormats } from "../format/locale";
import { isNegative, unsigned } from "../money/signs";

/** What each budget that covers an expense would have left once it is accepted. */
export function BudgetsLeft({ budgets }: { budgets: BudgetLeft[] }) {
  const formats = useFormats();
  return budgets.map(({ name, month, left, currency }) => {
    const isOver = isNegative(left);
    const figure = formats.money(unsigned(left), currency);
    const isThisMonth = month?.slice(0, 7) === formats.today().slice(0, 7);
    const when = !month ? "" : isThisMonth ? " this month" : ` in ${formats.month(month)}`;
    return (
      <p className={isOver ? "budget-left doubt" : "budget-left quiet"} key={`${name} ${month}`}>
        <PiggyBank aria-hidden />
        {isOver ? `Goes ${figure} over` : `Leaves ${figure} of`} the {name} budget{when}.
      </p>
    );
  });
}
