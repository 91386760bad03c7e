import { Check } from "lucide-react";

import type { BalanceView, RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { amountOf, details, headline, kindLabel } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { ESCROW_LABELS } from "../jobs/useJob";
import { balanceWords } from "./Balances";
import { useRecordActions } from "./useRecordActions";

interface Props {
  record: RecordView;
  balances: BalanceView[] | undefined;
}

export function RecordRow({ record, balances = [] }: Props) {
  const formats = useFormats();
  const { toggleDone } = useRecordActions(record);
  const isOverdue = record.status === "open" && record.date !== undefined && formats.isPast(record.date);
  const isDebt = record.kind === "obligation" || record.kind === "repayment";
  const values = details(record, formats).filter(({ field }) => field !== "amount" && field !== "bucket");
  const under = [
    standing(record),
    ...values.map(({ text }) => text),
    ...balances.map((own) => balanceWords(own, formats)),
  ].filter(Boolean);
  // The figure has a column of its own.
  const withoutAmount = headline(record, formats).filter(({ field }) => field !== "amount");
  const title = isDebt
    ? withoutAmount.map(({ text }) => text).join("")
    : capitalised(record.title.slice(0, 200));
  return (
    <div className="record-row" data-status={record.status}>
      {record.kind === "action" && !record.job ? (
        <span className="tick" role="presentation" title="Done (D)" onClick={toggleDone}>
          <Check aria-hidden />
        </span>
      ) : (
        <KindIcon item={record} />
      )}
      <div>
        <div className="row-line">
          <span className="clipped" dir="auto">
            {title}
          </span>
          <span className="figure">{figure(record, formats)}</span>
        </div>
        {under.length > 0 && (
          <div className={isOverdue ? "row-line doubt" : "row-line quiet"}>
            <span className="clipped">{under.join(" · ")}</span>
          </div>
        )}
      </div>
    </div>
  );
}

/** What sets it apart from the rest of its list. */
function standing(record: RecordView): string | undefined {
  if (record.status === "settled") return "Settled";
  if (record.job) return record.escrow ? ESCROW_LABELS[record.escrow] : "Job";
  return record.waiting || (record.kind === "transaction" && record.nature) ? kindLabel(record) : undefined;
}

/** An open debt shows what is left of it, and money that moved shows which way. */
function figure(record: RecordView, formats: Formats): string | undefined {
  if (record.kind === "note") return formats.brief(record.created_at);
  const amount = amountOf({ ...record, amount: record.remaining ?? record.amount }, formats);
  const sign = { in: "+", out: "−" }[record.direction as string] ?? "";
  return amount && sign + amount;
}
