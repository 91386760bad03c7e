import "./budgets.css";

import { PiggyBank, TriangleAlert } from "lucide-react";
import { useState } from "react";

import type { BudgetView } from "../api/generated";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { Button } from "../components/controls";
import { useCurrent } from "../components/useCurrent";
import { addMonths, useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { AddByHand } from "../ledger/AddByHand";
import { isZero } from "../money/sum";
import { TABS } from "../money/tabs";
import { Split } from "../panes/Split";
import { Stepper } from "../reports/Stepper";
import { monthOf } from "../reports/period";
import { useShell } from "../shell/context";
import { BudgetPane } from "./BudgetPane";
import { CategoriesSheet } from "./CategoriesSheet";
import { Meter } from "./Meter";
import { NotItemised } from "./NotItemised";
import { isOver, leftWords, subjectOf } from "./standing";
import { useMonth } from "./useMonth";

/** What is spent and left of each budget, a month at a time. */
export function Budgets() {
  const { place } = useShell();
  const formats = useFormats();
  const { month, setMonth, isThisMonth, data, error } = useMonth();
  const { rows, current } = useCurrent(data, place);
  const [isOrganising, setOrganising] = useState(false);
  useKeys({ o: () => setOrganising(true) });
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane
        title="Money"
        tabs={TABS}
        error={error}
        tool={<AddByHand blank={{ kind: "budget" }} />}
        filters={
          <div className="budget-filters">
            <Stepper
              title={formats.month(month)}
              unit="month"
              onStep={(by) => setMonth(addMonths(month, by))}
            />
            <Button look="link" hint="O" onClick={() => setOrganising(true)}>
              Categories
            </Button>
            <NotItemised period={monthOf(month)} />
          </div>
        }
      >
        {rows && current && (
          <RowList
            label="Budgets"
            rows={rows}
            current={current.id}
            section={({ category }) => (category === null ? "Threads, in all" : "")}
          >
            {(budget) => <BudgetRow budget={budget} />}
          </RowList>
        )}
      </ListPane>
      {current && <BudgetPane key={current.id} budget={current} month={month} />}
      {rows?.length === 0 && (
        <Empty
          icon={PiggyBank}
          title={isThisMonth ? "No budgets yet" : `No budgets in ${formats.month(month)}`}
        >
          Add a monthly limit for a category, or a total for a thread. Of a shared bill, only your share
          counts.
        </Empty>
      )}
      {isOrganising && <CategoriesSheet onClose={() => setOrganising(false)} />}
    </Split>
  );
}

function BudgetRow({ budget }: { budget: BudgetView }) {
  const formats = useFormats();
  const money = (amount: string) => formats.money(amount, budget.currency);
  const details = [
    `${money(budget.spent)} of ${money(budget.limit)}`,
    !isZero(budget.carried) && `${money(budget.carried)} carried over`,
    !isZero(budget.to_come) && `${money(budget.to_come)} still to come`,
    budget.without_rate.length > 0 && "some has no exchange rate",
  ];
  return (
    <div className="budget-row" data-over={isOver(budget) || undefined}>
      <div className="row-line">
        <span className="clipped" dir="auto">
          {subjectOf(budget)}
        </span>
        {isOver(budget) && <TriangleAlert aria-hidden />}
        <span className="figure">{leftWords(budget, formats)}</span>
      </div>
      <Meter budget={budget} />
      <p className="quiet clipped">{details.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
