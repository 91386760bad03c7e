import { type ReactNode, useState } from "react";

import type { Field, ItemView, Typed } from "../api/generated";
import { FieldInput } from "../form/FieldInput";
import { Form } from "../form/Form";

interface Props {
  item: ItemView;
  startIn: Field | undefined;
  foot: ReactNode;
  onSave: (fields: Typed[]) => Promise<void>;
  onCancel: () => void;
}

const LABELS = {
  title: "Payee",
  category: "Category",
  nature: "Counts as",
  other_account: "Other account",
  thread: "Thread",
};
type Editable = keyof typeof LABELS;

/** What a bank cannot know of a row. Its day and amount are the bank's to say. */
export function BankForm({ item, startIn, foot, onSave, onCancel }: Props) {
  const [typed, setTyped] = useState<Partial<Record<Editable, string>>>({});
  const valueOf = (field: Editable) => typed[field] ?? item[field] ?? "";
  const isChanged = (field: Editable) => valueOf(field) !== (item[field] ?? "");
  const fields = (Object.keys(LABELS) as Editable[]).filter(
    (field) => field !== "other_account" || valueOf("nature") === "transfer",
  );
  return (
    <Form
      label="Correct this row"
      saveLabel="Save"
      fields={fields}
      startIn={startIn}
      foot={foot}
      onSave={() => onSave(fields.filter(isChanged).map((field) => ({ field, value: valueOf(field) })))}
      onCancel={onCancel}
    >
      {(failure) =>
        fields.map((field) => (
          <FieldInput
            key={field}
            field={field}
            kind="transaction"
            label={LABELS[field]}
            value={valueOf(field)}
            isChanged={isChanged(field)}
            problem={failure?.field === field ? failure.message : undefined}
            onChange={(value) => setTyped({ ...typed, [field]: value })}
          />
        ))
      }
    </Form>
  );
}
