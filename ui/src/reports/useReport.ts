import type { By } from "../api/generated";
import { useKept } from "../components/useKept";
import { addMonths, useFormats } from "../format/locale";
import { type Length, type Period, beside, monthOf, yearOf } from "./period";

interface Report {
  length: Length;
  period: Period;
  /** The chart's last month. */
  last: string;
  by: By;
  /** Whether the year before stands beside it. Until the owner says, it does so for a year. */
  compares?: boolean;
}

/** What the owner has asked to see. It is kept while they look at a record or another view. */
export function useReport() {
  const today = useFormats().today();
  const now = monthOf(today);
  const [kept, keep] = useKept<Report>("report");
  const report = kept ?? { length: "month", period: now, last: now.from, by: "category" };
  const { length, period, last } = report;
  const compares = report.compares ?? length === "year";

  function show(next: Length, days: Period) {
    const end = monthOf(days.to).from;
    // For a month, the chart moves only when the month would leave it.
    const following = end > last ? end : end < addMonths(last, -11) ? addMonths(end, 11) : last;
    const lasts = { month: following, year: `${end.slice(0, 4)}-12-01`, dates: end };
    keep({ ...report, length: next, period: days, last: lasts[next] });
  }
  const showMonth = (day = period.to) => show("month", monthOf(day));
  const showYear = (day = period.to) => show("year", yearOf(day, today));
  return {
    ...report,
    compares,
    isThisMonth: length === "month" && period.from === now.from,
    showMonth,
    showYear,
    showDates: (days: Period) => show("dates", days),
    step: (by: 1 | -1) =>
      length === "year" ? showYear(addMonths(period.from, 12 * by)) : show(length, beside(period, by)),
    setBy: (by: By) => keep({ ...report, by }),
    toggleComparing: () => keep({ ...report, compares: !compares }),
  };
}
