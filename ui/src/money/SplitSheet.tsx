import { useState } from "react";

import { write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { FieldInput } from "../form/FieldInput";
import { Form } from "../form/Form";
import { useShell } from "../shell/context";

export function SplitSheet({ expense, onClose }: { expense: RecordView; onClose: () => void }) {
  const { say } = useShell();
  const [people, setPeople] = useState(expense.people?.join(", ") ?? "");

  async function split() {
    const { step } = await write("split", { id: expense.id, with: people });
    say({ text: step, then: "undo" });
    onClose();
  }

  return (
    <Sheet label="Split" onClose={onClose}>
      <header>
        <h2>Split it equally</h2>
      </header>
      <Form
        label="Split"
        saveLabel="Split"
        fields={["people"]}
        foot="Each will owe you a share, which you can then edit."
        onSave={split}
        onCancel={onClose}
      >
        {(failure) => (
          <div className="wide">
            <FieldInput
              field="people"
              kind="transaction"
              label="With (people or a group)"
              value={people}
              problem={failure?.field === "people" ? failure.message : undefined}
              onChange={setPeople}
            />
          </div>
        )}
      </Form>
    </Sheet>
  );
}
