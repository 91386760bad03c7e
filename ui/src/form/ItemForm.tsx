import { useState } from "react";

import type { Field, ItemKind, ItemView, Typed } from "../api/generated";
import { Button } from "../components/controls";
import { FIELD_LABELS } from "../format/item";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { FieldInput } from "./FieldInput";
import { Form } from "./Form";
import { ThisAndLater } from "./ThisAndLater";
import { LAYOUTS, NEEDS, SORTS, TIMES, type Values, changes, labelFor, toValues } from "./fields";
import { useUnsaved } from "./unsaved";

interface Props {
  item: ItemView;
  /** A draft's item can become any kind, and a record only the other direction of its own. */
  purpose: "draft" | "new" | "record";
  /** Names what is being edited, so that unsaved changes are still there on coming back to it. */
  subject: string;
  doubts?: Field[];
  startIn?: Field | undefined;
  /** `series` is whether the later days of a repeat move too. */
  onSave: (fields: Typed[], series: boolean) => Promise<void>;
  onCancel: () => void;
}

export function ItemForm({ item, purpose, subject, doubts = [], startIn, onSave, onCancel }: Props) {
  const formats = useFormats();
  const { overview, say } = useShell();
  const [start] = useState(() => toValues(item, formats, overview.currency));
  const [typed, setTyped] = useUnsaved(subject);
  const values = { ...start, ...typed };
  const [isUnfolded, setUnfolded] = useState(false);
  const [isSeries, setSeries] = useState(false);
  const movesRepeat =
    purpose === "record" &&
    item.rrule !== undefined &&
    !item.done &&
    values.rrule === start.rrule &&
    TIMES.some((field) => values[field] !== start[field]);

  const followsStart = (field: Field) =>
    start[field] !== "" &&
    values[field] === start[field] &&
    ((field === "end_date" && values.date !== start.date) ||
      (field === "end_time" && values.time !== start.time));

  const kind = values.kind as ItemKind;
  const { main } = LAYOUTS[kind];
  const isTerm = (field: Field) => field === "scope" || field === "proof";
  // An ordinary action shows nothing of jobs, and a job shows all its terms.
  const more = LAYOUTS[kind].more.filter((field) => values[NEEDS[kind]?.[field] ?? "kind"] !== "");
  const isOfJob = (field: Field) =>
    values.job !== "" && (isTerm(field) || ["place", "amount", "currency"].includes(field));
  const isWanted = (field: Field) =>
    field === "currency"
      ? start.amount !== ""
      : field === "after_done" ||
        start[field] !== "" ||
        typed?.[field] !== undefined ||
        doubts.includes(field) ||
        field === startIn;
  const fields = [...main, ...more.filter((field) => isUnfolded || isWanted(field) || isOfJob(field))];
  const sorts = SORTS.filter((sort) =>
    purpose === "record" ? sort.kind === item.kind : purpose === "draft" || sort.kind !== "update",
  );
  const sort = sorts.find(
    ({ kind: other, direction = "" }) => other === kind && direction === values.direction,
  );

  function changeSort(label: string) {
    const next = SORTS.find((other) => other.label === label);
    if (!next) return;
    // The day that money moved is not the day that a debt is due, unless words gave it.
    const isAssumed =
      item.evidence?.date !== undefined && !item.evidence.date.span && values.date === start.date;
    const own: Partial<Values> = next.kind === kind ? {} : { nature: "", ...(isAssumed && { date: "" }) };
    setTyped({ ...typed, ...own, kind: next.kind, direction: next.direction ?? "" });
  }

  function leave() {
    if (typed)
      say({ text: "Your changes are not saved. Edit the note again to go on with them.", staysInView: true });
    onCancel();
  }

  const isMoney = main.includes("amount") && kind !== "update";
  const first =
    startIn ?? (purpose !== "new" && isMoney ? (item.thing ? "thing" : "amount") : main[0]) ?? "kind";
  const [startField, setStartField] = useState<Field>(first === "direction" ? "kind" : first);
  const folded = more.filter((field) => !fields.includes(field));
  return (
    <Form
      label={purpose === "new" ? "New item" : "Edit"}
      saveLabel={purpose === "draft" ? "Save and accept" : "Save"}
      startIn={startField}
      fields={fields}
      onSave={() =>
        onSave(
          changes(values, purpose === "new" ? { currency: start.currency } : start),
          movesRepeat && isSeries,
        ).then(() => setTyped(undefined))
      }
      onCancel={() => {
        // This replaces what `leave` may have said.
        if (typed && kind === "note") say({ text: "Discarded your changes." });
        setTyped(undefined);
        onCancel();
      }}
      onLeave={kind === "note" ? leave : undefined}
      foot={
        folded.length > 0 && (
          <Button
            look="link"
            onClick={() => {
              setUnfolded(true);
              setStartField(folded[0] ?? startField);
            }}
          >
            More fields
          </Button>
        )
      }
    >
      {(failure) => (
        <>
          {sorts.length > 1 && (
            <label
              className="field wide"
              data-field="kind"
              data-doubt={doubts.includes("kind") || doubts.includes("direction") || undefined}
            >
              <span>{FIELD_LABELS.kind}</span>
              <select value={sort?.label ?? ""} onChange={(event) => changeSort(event.target.value)}>
                {!sort && <option value="">Choose…</option>}
                {sorts.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </select>
            </label>
          )}
          {fields.map((field) => (
            <FieldInput
              key={field}
              field={field}
              kind={kind}
              label={labelFor(field, values)}
              value={values[field]}
              isChanged={values[field] !== start[field]}
              isDoubted={doubts.includes(field)}
              note={followsStart(field) ? "Moves with the start." : undefined}
              problem={failure?.field === field ? failure.message : undefined}
              onChange={(value) => setTyped({ ...typed, [field]: value })}
            />
          ))}
          {movesRepeat && <ThisAndLater isChosen={isSeries} onChange={setSeries} />}
        </>
      )}
    </Form>
  );
}
