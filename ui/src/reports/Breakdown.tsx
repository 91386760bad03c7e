import { useState } from "react";

import { useRead } from "../api/engine";
import type { BreakdownView, By, FlowKind } from "../api/generated";
import { Part } from "../components/Pane";
import { Button } from "../components/controls";
import { useKept } from "../components/useKept";
import { type Formats, useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { isZero } from "../money/sum";
import { Counted } from "./Counted";
import type { Figures, Question } from "./useFigures";

const ROWS = 25;
const KINDS = { spending: "Spending", income: "Income" };

/** One figure of the breakdown. A row with no name has an empty one, and the total has none. */
interface Figure {
  kind: FlowKind;
  name?: string;
  isBefore: boolean;
}

interface Props {
  question: Question;
  figures: Figures;
  /** Whether the year before stands beside it. */
  compares: boolean;
}

/** A period taken apart, and the records behind it. Choosing a figure narrows them. */
export function Breakdown({ question, figures, compares }: Props) {
  const formats = useFormats();
  // Kept, so that Back from a record returns to the same list.
  const [kept, choose] = useKept<Figure>(`figure ${JSON.stringify(question)}`);
  const chosen = kept?.isBefore && !compares ? undefined : kept;
  const spent = useRecords(question, "spending", chosen);
  const earned = useRecords(question, "income", chosen);
  const records = [...(spent ?? []), ...(earned ?? [])].toSorted((a, b) => b.date.localeCompare(a.date));
  const subject =
    chosen && (chosen.name === undefined ? KINDS[chosen.kind] : nameOf(chosen.name, question.by, formats));
  const rowsOf = (kind: FlowKind) => figures[kind].rows.filter((row) => compares || !isZero(row.amount));
  if (!chosen && records.length + rowsOf("spending").length + rowsOf("income").length === 0)
    return spent && earned && <p className="quiet">Nothing was spent or earned in this period.</p>;
  return (
    <div className="breakdown" data-compares={compares || undefined}>
      <div>
        {(["spending", "income"] as const).map((kind) => (
          <Bars
            key={kind}
            kind={kind}
            by={question.by}
            view={{ ...figures[kind], rows: rowsOf(kind) }}
            compares={compares}
            chosen={chosen}
            onChoose={choose}
          />
        ))}
      </div>
      {spent && earned && (
        <Counted
          title={subject ? subject + (chosen.isBefore ? ", the year before" : "") : "What counted"}
          rows={records}
          isConverted={question.currency === undefined}
        />
      )}
    </div>
  );
}

function useRecords(question: Question, kind: FlowKind, chosen: Figure | undefined) {
  const enabled = !chosen || chosen.kind === kind;
  const request = { of: { ...question, kind }, name: chosen?.name, year_before: chosen?.isBefore ?? false };
  const { data } = useRead("breakdown_records", request, { enabled, keep: true });
  return enabled ? data : [];
}

function nameOf(name: string, by: By, formats: Formats): string {
  if (name === "") return `No ${by === "group" ? "category" : by}`;
  return by === "month" ? formats.month(name) : by === "payee" ? capitalised(name) : name;
}

interface BarsProps {
  kind: FlowKind;
  by: By;
  view: BreakdownView;
  compares: boolean;
  chosen: Figure | undefined;
  onChoose: (figure: Figure | undefined) => void;
}

function Bars({ kind, by, view, compares, chosen, onChoose }: BarsProps) {
  const formats = useFormats();
  const [limit, setLimit] = useState(ROWS);
  const { rows, currency } = view;
  if (rows.length === 0) return null;
  const largest = rows.reduce(
    (most, row) => Math.max(most, Number(row.amount), compares ? Number(row.year_before) : 0),
    0,
  );
  const width = (amount: string) => `${(Math.max(0, Number(amount) / largest) || 0) * 100}%`;

  function line(name: string | undefined, amount: string, before: string) {
    const label = name === undefined ? "Total" : nameOf(name, by, formats);
    const choosing = (isBefore: boolean) => {
      const isChosen = chosen?.kind === kind && chosen.name === name && chosen.isBefore === isBefore;
      return {
        "aria-pressed": isChosen,
        onClick: () => onChoose(isChosen ? undefined : { kind, name, isBefore }),
      };
    };
    return (
      <div className="report-line" key={name} data-kind={kind} data-total={name === undefined || undefined}>
        <button type="button" className="category" {...choosing(false)}>
          <bdi className="clipped" title={label}>
            {label}
          </bdi>
          <span className="bars">
            {name !== undefined && <span className="bar" style={{ width: width(amount) }} />}
            {name !== undefined && compares && (
              <span className="bar before" style={{ width: width(before) }} />
            )}
          </span>
          <span className="figure">{formats.money(amount, currency)}</span>
        </button>
        {compares && (
          <button
            type="button"
            className="year-before figure"
            aria-label={`${label}, the year before: ${formats.money(before, currency)}`}
            {...choosing(true)}
          >
            {formats.money(before, currency)}
          </button>
        )}
      </div>
    );
  }

  return (
    <Part title={`${KINDS[kind]} by ${by}`} tool={compares && <span className="quiet">Year before</span>}>
      {rows.slice(0, limit).map(({ name, amount, year_before: before }) => line(name ?? "", amount, before))}
      {rows.length > limit && (
        <Button look="link" onClick={() => setLimit(limit + 4 * ROWS)}>
          Show more of the {rows.length}
        </Button>
      )}
      {rows.length > 1 && line(undefined, view.total, view.year_before)}
    </Part>
  );
}
