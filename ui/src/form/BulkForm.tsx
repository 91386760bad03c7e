import { useState } from "react";

import type { Field, ItemView, Typed } from "../api/generated";
import { FieldInput } from "./FieldInput";
import { Form } from "./Form";
import { ThisAndLater } from "./ThisAndLater";

interface Props {
  fields: Field[];
  /** What they will be set on, which decides how they are read. */
  items: ItemView[];
  /** `series` is whether the later days of repeats move too. */
  onSave: (fields: Typed[], series: boolean) => Promise<void>;
  /** Whether any of them is a repeat that is in the ledger. */
  hasRepeats?: boolean;
  onCancel: () => void;
}

/** Sets the same values on many suggestions or records. */
export function BulkForm({ fields, items, hasRepeats, onSave, onCancel }: Props) {
  const [values, setValues] = useState<Partial<Record<Field, string>>>({});
  const [isSeries, setSeries] = useState(false);
  const kinds = [...new Set(items.map(({ kind }) => kind))];
  const filled = fields
    .map((field) => ({ field, value: values[field] ?? "" }))
    .filter(({ value }) => value.trim());
  return (
    <Form
      label="Fields to set"
      saveLabel="Apply"
      fields={fields}
      foot="An empty field is left as it is."
      onSave={async () => (filled.length > 0 ? onSave(filled, isSeries) : onCancel())}
      onCancel={onCancel}
    >
      {(failure) => (
        <>
          {fields.map((field) => (
            <FieldInput
              key={field}
              field={field}
              kinds={kinds}
              value={values[field] ?? ""}
              problem={failure?.field === field ? failure.message : undefined}
              onChange={(value) => setValues({ ...values, [field]: value })}
            />
          ))}
          {hasRepeats && values.date?.trim() && <ThisAndLater isChosen={isSeries} onChange={setSeries} />}
        </>
      )}
    </Form>
  );
}
