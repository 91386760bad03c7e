import type { RecordView } from "../api/generated";
import { amountOf, kindLabel, purposeOf } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { placeOf, useShell } from "../shell/context";

/** A short list of records, each a way to it. */
export function RecordLinks({ records }: { records: RecordView[] }) {
  const { go } = useShell();
  const formats = useFormats();
  if (records.length === 0) return null;
  return (
    <ul className="record-links">
      {records.map((record) => {
        const isRepayment = record.kind === "repayment";
        const amount = amountOf(record, formats);
        const day = record.date && formats.briefDay(record.date);
        return (
          <li key={record.id}>
            <button type="button" data-status={record.status} onClick={() => go(placeOf(record))}>
              <span className="clipped">{isRepayment && amount ? `Paid back · ${day}` : label(record)}</span>
              <span className="quiet">{amount ? `${isRepayment ? "−" : ""}${amount}` : day}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function label(record: RecordView): string {
  if (record.kind !== "obligation") return capitalised(record.title.slice(0, 200));
  return record.thing
    ? `${capitalised(record.thing)} · ${record.direction === "i_owe" ? "borrowed" : "lent"}`
    : (purposeOf(record) ?? kindLabel(record));
}
