import { Check } from "lucide-react";
import type { MouseEvent } from "react";

import type { RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { PriorityMark } from "../components/PriorityMark";
import { RowCheck } from "../components/RowList";
import { Swipe } from "../components/Swipe";
import { amountOf, details, headline, isPartPaid, kindLabel } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { ESCROW_LABELS } from "../jobs/useJob";
import { standingWords } from "../money/Balances";
import { unsigned } from "../money/signs";
import { IS_PHONE } from "../shell/device";
import { sumOf } from "../threads/progress";
import { useRecordActions } from "./useRecordActions";

interface Props {
  record: RecordView;
  onSelect?: (() => void) | undefined;
  /** Leaves out a day that the row's heading already gives. */
  knownDay?: string | undefined;
}

export function RecordRow({ record, onSelect, knownDay }: Props) {
  const formats = useFormats();
  const { toggleDone } = useRecordActions(record);
  const isOverdue =
    record.status === "open" && record.date !== undefined && formats.isPast(record.end_date ?? record.date);
  const isDebt = record.kind === "obligation" || record.kind === "repayment";
  const shown = record.date === knownDay ? { ...record, date: undefined } : record;
  const values = details(shown, formats).filter(
    ({ field }) => !["amount", "bucket", "priority", "incurred", "drafts_itself"].includes(field),
  );
  const under = [
    standing(record, formats),
    ...standingWords(record, formats),
    ...values.map(({ text }) => text),
  ].filter(Boolean);
  // The figure has a column of its own.
  const withoutAmount = headline(record, formats).filter(({ field }) => field !== "amount");
  const title = isDebt
    ? withoutAmount.map(({ text }) => text).join("")
    : capitalised(firstLine(record.title));
  const canTick = record.kind === "action" && !record.job && record.status !== "deleted";
  function tick(click: MouseEvent) {
    // Or a phone would leave the list for the row.
    if (IS_PHONE) click.stopPropagation();
    toggleDone();
  }
  return (
    <Swipe right={canTick && { label: record.done ? "Reopen" : "Done", icon: Check, run: toggleDone }}>
      <div className="record-row" data-status={record.status}>
        {canTick ? (
          <span className="tick" role="presentation" title="Done (D)" onClick={tick}>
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
            <PriorityMark priority={record.priority} />
            <span className="figure">{figure(record, formats)}</span>
            {onSelect && <RowCheck onToggle={onSelect} />}
          </div>
          {under.length > 0 && (
            <div className={isOverdue ? "row-line doubt" : "row-line quiet"}>
              <span className="clipped">{under.join(" · ")}</span>
            </div>
          )}
        </div>
      </div>
    </Swipe>
  );
}

/** What sets it apart from the rest of its list. */
function standing(record: RecordView, formats: Formats): string | undefined {
  if (record.status === "settled") return "Settled";
  if (isPartPaid(record)) return `Left of ${amountOf(record, formats)}`;
  if (record.job) return record.escrow ? ESCROW_LABELS[record.escrow] : "Job";
  if (record.kind === "bucket") return record.notes;
  if (record.kind === "thread" && record.status !== "done") {
    return record.next_action ? `Next: ${record.next_action}` : "No next action";
  }
  return record.waiting || (record.kind === "transaction" && record.nature) ? kindLabel(record) : undefined;
}

/** An open debt shows what is left of it, and only money that came in has a sign. */
function figure(record: RecordView, formats: Formats): string | undefined {
  if (record.kind === "note") return formats.brief(record.created_at);
  if (record.sections) return `${sumOf(record.sections, "done")} of ${sumOf(record.sections, "all")}`;
  const [only, another] = record.balances ?? [];
  if (only && !another) return formats.money(unsigned(only.amount), only.currency);
  const left = record.kind === "obligation" ? record.remaining : undefined;
  const amount = amountOf({ ...record, amount: left ?? record.amount }, formats);
  return amount && (record.direction === "in" && record.kind === "transaction" ? `+${amount}` : amount);
}
