import { useState } from "react";

import type { ConvertedView, ReportRow } from "../api/generated";
import { Part } from "../components/Pane";
import { Button } from "../components/controls";
import { rateWords } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { useShell } from "../shell/context";

const ROWS = 40;

interface Props {
  title: string;
  rows: ReportRow[];
  /** Whether other currencies show in the home currency, as they are in the figure. */
  isConverted: boolean;
}

/** The records behind a figure, each with how much of it counts. */
export function Counted({ title, rows, isConverted }: Props) {
  const { go, overview } = useShell();
  const formats = useFormats();
  const [limit, setLimit] = useState(ROWS);
  const spansYears = rows[0]?.date.slice(0, 4) !== rows.at(-1)?.date.slice(0, 4);
  return (
    <Part title={title}>
      {rows.length === 0 && <p className="quiet">No records.</p>}
      <ul className="record-links">
        {rows.slice(0, limit).map((row) => {
          const { id, date, kind, amount, currency } = row;
          const converted = isConverted ? row.converted : undefined;
          return (
            <li key={`${id} ${row.title} ${row.category} ${amount}`}>
              <button type="button" onClick={() => go({ view: "money", tab: "activity", id })}>
                <span className="quiet day">
                  {(spansYears ? formats.typedDay : formats.dayOfMonth)(date)}
                </span>
                <span className="clipped">{capitalised(firstLine(row.title))}</span>
                {converted && (
                  <span className="quiet converted" title={sourceWords(converted, formats)}>
                    {formats.money(amount, currency)} at {rateWords(converted.rate, formats)}
                  </span>
                )}
                <span className="figure">
                  {converted && "≈ "}
                  {kind === "income" && "+"}
                  {converted
                    ? formats.money(converted.amount, overview.currency)
                    : formats.money(amount, currency)}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      {rows.length > limit && (
        <Button look="link" onClick={() => setLimit(limit + 5 * ROWS)}>
          Show more of the {rows.length}
        </Button>
      )}
    </Part>
  );
}

function sourceWords({ source }: ConvertedView, formats: Formats): string {
  if (source.from === "reference")
    return `The European Central Bank’s rate of ${formats.typedDay(source.day)}`;
  return source.from === "thread" ? "Its thread’s rate" : "Its own rate";
}
