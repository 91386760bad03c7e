import type { Totals } from "../api/generated";
import { useFormats } from "../format/locale";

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
