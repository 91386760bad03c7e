import { useState } from "react";

import { useRead } from "../api/engine";
import type { CategoryTotal, ConvertedView, MonthTotals, Totals } from "../api/generated";
import { Part } from "../components/Pane";
import { Button } from "../components/controls";
import { rateWords } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { useShell } from "../shell/context";

const ROWS = 40;

/** The chart's figures. */
export function MonthsTable({ totals: { months, currency } }: { totals: Totals }) {
  const formats = useFormats();
  return (
    <details>
      <summary className="quiet">The chart as a table</summary>
      <table className="figures">
        <thead>
          <tr>
            <th>Month</th>
            <th className="figure">Spent</th>
            <th className="figure">Earned</th>
          </tr>
        </thead>
        <tbody>
          {months.toReversed().map(({ month, spending, income }) => (
            <tr key={month}>
              <td>{formats.month(month)}</td>
              <td className="figure">{formats.money(spending, currency)}</td>
              <td className="figure">{formats.money(income, currency)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

interface Props {
  month: MonthTotals;
  currency: string;
  /** Whether the other currencies are in it too. */
  isConverted: boolean;
  within: string | undefined;
}

/** One month by category, and the records behind it. Choosing a category narrows them. */
export function Breakdown({
  month: { month, categories, without_rate },
  currency,
  isConverted,
  within,
}: Props) {
  const { go } = useShell();
  const formats = useFormats();
  const [chosen, choose] = useState<CategoryTotal>();
  const [limit, setLimit] = useState(ROWS);
  const { data: all = [] } = useRead("report_rows", { month, within });
  const isChosen = ({ kind, category }: Omit<CategoryTotal, "amount">) =>
    kind === chosen?.kind && category === chosen.category;
  const rows = all.filter(
    (row) => (row.currency === currency || (isConverted && row.converted)) && (!chosen || isChosen(row)),
  );
  if (categories.length === 0)
    return !without_rate && <p className="quiet">Nothing was spent or earned in this month.</p>;

  const bars = (kind: CategoryTotal["kind"], title: string) => {
    const totals = categories.filter((total) => total.kind === kind);
    const share = ({ amount }: CategoryTotal) => Math.max(0, Number(amount) / Number(totals[0]?.amount)) || 0;
    return (
      totals.length > 0 && (
        <Part title={title}>
          {totals.map((total) => (
            <button
              type="button"
              className="category"
              data-kind={kind}
              key={total.category ?? ""}
              aria-pressed={isChosen(total)}
              onClick={() => choose(isChosen(total) ? undefined : total)}
            >
              <span className="clipped">{total.category ?? "No category"}</span>
              <span className="bar" style={{ width: `${Math.min(1, share(total)) * 100}%` }} />
              <span className="figure">{formats.money(total.amount, currency)}</span>
            </button>
          ))}
        </Part>
      )
    );
  };
  return (
    <div className="breakdown">
      <div>
        {bars("spending", "Spending by category")}
        {bars("income", "Income")}
      </div>
      <Part title={chosen ? (chosen.category ?? "No category") : "What counted"}>
        <ul className="record-links">
          {rows.slice(0, limit).map(({ id, date, kind, title, amount, currency: own, converted }) => (
            <li key={`${id} ${title} ${amount}`}>
              <button type="button" onClick={() => go({ view: "money", tab: "activity", id })}>
                <span className="quiet day">{formats.dayOfMonth(date)}</span>
                <span className="clipped">{capitalised(firstLine(title))}</span>
                {isConverted && converted && (
                  <span className="quiet converted" title={sourceWords(converted, formats)}>
                    {formats.money(amount, own)} at {rateWords(converted.rate, formats)}
                  </span>
                )}
                <span className="figure">
                  {isConverted && converted && "≈ "}
                  {(kind === "income" ? "+" : "") +
                    formats.money(isConverted && converted ? converted.amount : amount, currency)}
                </span>
              </button>
            </li>
          ))}
        </ul>
        {rows.length > limit && (
          <Button look="link" onClick={() => setLimit(limit + 5 * ROWS)}>
            Show more of the {rows.length}
          </Button>
        )}
      </Part>
    </div>
  );
}

function sourceWords({ source }: ConvertedView, formats: Formats): string {
  if (source.from === "reference")
    return `The European Central Bank’s rate of ${formats.typedDay(source.day)}`;
  return source.from === "thread" ? "Its thread’s rate" : "Its own rate";
}
