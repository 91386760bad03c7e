import { CircleCheck, CircleHelp, TriangleAlert } from "lucide-react";

import type { ImportReport } from "../api/generated";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { ItemLine } from "./ItemLine";
import { Totals } from "./Totals";
import { isFromBank } from "./formats";

/** The engine has this among its remarks too. */
const MATCHES = "It matches the bank's balance.";

/** What a dry run found. */
export function Preview({ report }: { report: ImportReport }) {
  const { rows, known, skipped, skipped_rows, totals, remarks, items } = report;
  const counts = [
    totals.some(({ like }) => like.kind === "update")
      ? `${counted(rows, "row")} to review`
      : counted(rows, "new row"),
    known > 0 && `${known} imported before`,
    skipped_rows > 0 && `${skipped_rows} skipped`,
  ];
  return (
    <>
      {isFromBank(report.format) && (report.has_news || known > 0) && <Proof report={report} />}
      <p>
        <strong>{counts.filter(Boolean).join(" · ")}</strong>
      </p>
      <Totals totals={totals} />
      {remarks
        .filter((remark) => remark !== MATCHES)
        .map((remark) => (
          <p className="doubt" key={remark}>
            {remark}
          </p>
        ))}
      {items.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus
        <section className="previewed" tabIndex={0} aria-label="The first rows">
          {items.map((item, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- equal rows are two rows
            <ItemLine key={index} item={item} />
          ))}
        </section>
      )}
      {skipped.length > 0 && (
        <details open={skipped.length <= 3}>
          <summary className="quiet">Skipped</summary>
          {skipped.map(({ line, reason }) => (
            <p className="quiet" key={line}>
              Line {line}: {reason}
            </p>
          ))}
          {skipped_rows > skipped.length && (
            <p className="quiet">And {skipped_rows - skipped.length} more.</p>
          )}
        </details>
      )}
    </>
  );
}

/** Whether the rows, as they were read, lead to the balances that the file states. */
function Proof({ report: { matches_balance: matches, accounts, rows, known } }: { report: ImportReport }) {
  const formats = useFormats();
  const [Icon, verdict] =
    matches === null
      ? [
          CircleHelp,
          rows + known > 0
            ? "The file has too few balances to check its rows against."
            : "The file has only balances.",
        ]
      : matches
        ? [CircleCheck, "The rows match the bank’s balance."]
        : [TriangleAlert, "The rows do not match the bank’s balance."];
  const lines = accounts
    .filter(({ statement }) => statement || accounts.length > 1)
    .map(({ name, is_new, statement }) =>
      [name && (is_new ? `${name} (new)` : name), statement && formats.withDays(statement)]
        .filter(Boolean)
        .join(": "),
    );
  return (
    <div className="balance-proof" data-matches={matches}>
      <Icon aria-hidden />
      <div>
        <p>{verdict}</p>
        {lines.map((line) => (
          <p className="quiet" key={line}>
            {line}
          </p>
        ))}
      </div>
    </div>
  );
}
