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

type Editable = "title" | "category" | "nature" | "other_account" | "thread";

const OF_MOVEMENT: Partial<Record<Editable, string>> = { title: "Payee", other_account: "Other account" };

function fieldsOf({ kind }: ItemView, nature: string): Editable[] {
  if (kind === "bill") return ["title", "category", "thread"];
  if (kind !== "transaction") return ["title", "thread"];
  return [
    "title",
    "category",
    "nature",
    ...(nature === "transfer" ? ["other_account" as const] : []),
    "thread",
  ];
}

/** What a file cannot know of a row. Its day and amount are the file's to say. */
export function RowForm({ item, startIn, foot, onSave, onCancel }: Props) {
  const [typed, setTyped] = useState<Partial<Record<Editable, string>>>({});
  const valueOf = (field: Editable) => typed[field] ?? item[field] ?? "";
  const isChanged = (field: Editable) => valueOf(field) !== (item[field] ?? "");
  const fields = fieldsOf(item, valueOf("nature"));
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
            kind={item.kind}
            label={item.kind === "transaction" ? OF_MOVEMENT[field] : undefined}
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
