import { useState } from "react";

import type { Field, Typed } from "../api/generated";
import { FieldInput } from "./FieldInput";
import { Form } from "./Form";

interface Props {
  onSave: (fields: Typed[]) => Promise<void>;
  onCancel: () => void;
}

const FIELDS: Field[] = ["thread", "bucket", "category", "date", "priority"];

/** Sets the same values on many suggestions, which stay suggestions. */
export function BulkForm({ onSave, onCancel }: Props) {
  const [values, setValues] = useState<Partial<Record<Field, string>>>({});
  const filled = FIELDS.map((field) => ({ field, value: values[field] ?? "" })).filter(({ value }) =>
    value.trim(),
  );
  return (
    <Form
      label="Fields to set"
      saveLabel="Apply"
      startIn="thread"
      fields={FIELDS}
      foot="An empty field is left as it is."
      onSave={async () => (filled.length > 0 ? onSave(filled) : onCancel())}
      onCancel={onCancel}
    >
      {(failure) =>
        FIELDS.map((field) => (
          <FieldInput
            key={field}
            field={field}
            value={values[field] ?? ""}
            problem={failure?.field === field ? failure.message : undefined}
            onChange={(value) => setValues({ ...values, [field]: value })}
          />
        ))
      }
    </Form>
  );
}
