import type { RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Markdown } from "../components/Markdown";
import { ItemForm } from "../form/ItemForm";
import { headlineText, kindLabel, purposeOf } from "../format/item";
import { useFormats } from "../format/locale";
import { facts } from "./facts";
import { useRecordActions } from "./useRecordActions";

interface Props {
  record: RecordView;
  /** While set, the fields are a form, and this is called when it closes. */
  onEdited?: (() => void) | false;
  /** Whether that form makes a bill of an expense. */
  isSplitting?: boolean;
  /** Whether it starts in the division among categories. */
  isDividing?: boolean;
}

const STATES: Partial<Record<RecordView["status"], string>> = {
  done: "Done",
  settled: "Settled",
  paused: "Paused",
  deleted: "Deleted",
};

/** What a record is, and its fields. */
export function RecordHead({ record, onEdited, isSplitting, isDividing }: Props) {
  const formats = useFormats();
  const { edit } = useRecordActions(record);
  const isNote = record.kind === "note";
  // These have a place of their own.
  const shown = facts(record, formats).filter(({ field }) =>
    field === "title"
      ? record.kind === "obligation" && purposeOf(record)
      : !["notes", "stage", "paid", "shares"].includes(field),
  );
  const text = isNote ? record.title : record.notes;
  const amount = record.kind === "obligation" && record.status === "open" ? record.remaining : record.amount;
  const Kind = isNote ? "h2" : "p";
  return (
    <section className="record-head" data-kind={record.kind}>
      <Kind className="kind">
        <KindIcon item={record} />
        {[kindLabel(record), STATES[record.status]].filter(Boolean).join(" · ")}
      </Kind>
      {!isNote && <h2 dir="auto">{headlineText({ ...record, amount }, formats)}</h2>}
      {onEdited ? (
        <ItemForm
          item={record}
          purpose="record"
          subject={record.id}
          {...(isSplitting && { preset: { kind: "bill", direction: "" }, startIn: "shares" })}
          {...(isDividing && { startIn: "parts" })}
          onSave={async (fields, series) => {
            if (fields.length > 0) await edit(fields, series);
            onEdited();
          }}
          onCancel={onEdited}
        />
      ) : (
        <>
          {text && <Markdown text={text} />}
          {shown.length > 0 && (
            <dl className="facts">
              {shown.map(({ label, text: value }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
          )}
        </>
      )}
    </section>
  );
}
