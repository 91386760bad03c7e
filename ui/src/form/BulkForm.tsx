import { useState } from "react";

import type { Field, Typed } from "../api/generated";
import { FieldInput } from "./FieldInput";
import { Form } from "./Form";

interface Props {
  fields: Field[];
  onSave: (fields: Typed[]) => Promise<void>;
  onCancel: () => void;
}

/** Sets the same values on many suggestions or records. */
export function BulkForm({ fields, onSave, onCancel }: Props) {
  const [values, setValues] = useState<Partial<Record<Field, string>>>({});
  const filled = fields
    .map((field) => ({ field, value: values[field] ?? "" }))
    .filter(({ value }) => value.trim());
  return (
    <Form
      label="Fields to set"
      saveLabel="Apply"
      fields={fields}
      foot="An empty field is left as it is."
      onSave={async () => (filled.length > 0 ? onSave(filled) : onCancel())}
      onCancel={onCancel}
    >
      {(failure) =>
        fields.map((field) => (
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
