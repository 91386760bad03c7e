import "./budgets.css";

import { useRead } from "../api/engine";
import { useKept } from "../components/useKept";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { isOver, leftWords, subjectOf } from "./standing";
import { KEPT_MONTH } from "./useMonth";

/** One line of what is left this month, which leads to the budgets. Those that are over come first, as its end may be cut off. */
export function BudgetsLeft() {
  const { go } = useShell();
  const formats = useFormats();
  const { data: budgets = [] } = useRead("budgets", {});
  const [, keepMonth] = useKept<string>(KEPT_MONTH);
  function open() {
    keepMonth(undefined);
    go({ view: "money", tab: "budgets" });
  }
  if (budgets.length === 0) return null;
  return (
    <button type="button" className="budgets-left quiet clipped" onClick={open}>
      Budgets:{" "}
      {budgets
        .toSorted((a, b) => Number(isOver(b)) - Number(isOver(a)))
        .map((budget, at) => (
          <span key={budget.id}>
            {at > 0 && " · "}
            <span className={isOver(budget) ? "doubt" : undefined}>
              <bdi>{subjectOf(budget)}</bdi> {leftWords(budget, formats)}
            </span>
          </span>
        ))}
    </button>
  );
}
