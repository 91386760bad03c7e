import { Check, Lock, Pencil } from "lucide-react";

import type { Field, JobView, TermView, Typed } from "../api/generated";
import { Button, IconButton } from "../components/controls";
import { FIELD_LABELS } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";

interface Props {
  job: JobView;
  onEdit: (field: Field) => void;
  onConfirm: (typed: Typed) => void;
}

const THRESHOLD = 85;

/** The four terms and the price. One that was filled in looks like any suggestion until it is confirmed. */
export function Terms({ job, onEdit, onConfirm }: Props) {
  const formats = useFormats();
  const isLocked = job.state === "LOCKED";
  const control = (field: Field, label: string) =>
    isLocked ? (
      <Lock role="img" aria-label="Locked" />
    ) : (
      <IconButton icon={Pencil} label={`Change the ${label.toLowerCase()}`} onClick={() => onEdit(field)} />
    );

  function row({ field, text, date, time, confidence, reason, confirmed }: TermView) {
    const label = field === "date" ? "Deadline" : FIELD_LABELS[field];
    const value = text ?? formats.when(date ?? undefined, time ?? undefined);
    const isFilledIn = !confirmed && confidence >= THRESHOLD;
    return (
      <li key={field} className={isFilledIn ? "suggested" : undefined}>
        <span className="term-name">{label}</span>
        <span>
          {value ? capitalised(value) : <span className="doubt">Not settled</span>}
          {!confirmed && <span className="quiet">{reason}</span>}
        </span>
        <span className="term-controls">
          {!confirmed && <span className={isFilledIn ? "quiet" : "doubt"}>{confidence}%</span>}
          {isFilledIn && (
            <IconButton
              icon={Check}
              label={`Confirm the ${label.toLowerCase()}`}
              onClick={() => onConfirm({ field, value: text ?? date ?? "" })}
            />
          )}
          {control(field, label)}
        </span>
      </li>
    );
  }

  return (
    <>
      <p className="terms-head">
        <span className="eyebrow">Terms</span>
        <span className="quiet">Confidence: {job.confidence}%</span>
        <Button look="link" hint="↵" onClick={() => onEdit("title")}>
          Edit
        </Button>
      </p>
      <ul className="terms">
        {job.terms.map(row)}
        <li>
          <span className="term-name">Price</span>
          <span>
            {job.price ? (
              formats.money(job.price.amount, job.price.currency)
            ) : (
              <span className="doubt">Needed to fund it</span>
            )}
          </span>
          <span className="term-controls">{control("amount", "Price")}</span>
        </li>
      </ul>
    </>
  );
}
