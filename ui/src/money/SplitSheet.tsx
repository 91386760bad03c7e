import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { FieldInput } from "../form/FieldInput";
import { Form } from "../form/Form";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";

export function SplitSheet({ expense, onClose }: { expense: RecordView; onClose: () => void }) {
  const { say } = useShell();
  const [people, setPeople] = useState(expense.people?.join(", ") ?? "");

  const formats = useFormats();
  const currency = expense.currency ?? "";
  const { data: shares, error } = useRead(
    "try_split",
    { id: expense.id, with: people },
    { enabled: people.trim() !== "", keep: true },
  );

  const [tried, setTried] = useState<string>();

  async function split() {
    setTried(people);
    const { step } = await write("split", { id: expense.id, with: people });
    say({ text: step, then: "undo" });
    onClose();
  }

  return (
    <Sheet label="Split" onClose={onClose}>
      <header>
        <h2>Split {expense.amount && formats.money(expense.amount, currency)}</h2>
      </header>
      <Form
        label="Split"
        saveLabel="Split"
        fields={["people"]}
        foot="For unequal shares, type Ana 20, Ana 40% or Ana 2x."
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
              problem={failure?.field === "people" && tried === people ? failure.message : undefined}
              onChange={setPeople}
            >
              {error && tried !== people && <p className="quiet">{error.message}</p>}
              {shares && !error && people.trim() !== "" && (
                <dl className="shares">
                  {shares.map(({ person, is_new, amount }) => (
                    <div key={person}>
                      <dt className="clipped">
                        {person ?? "Your share"}
                        {is_new && <span className="quiet"> (new)</span>}
                      </dt>
                      <dd className="figure">{formats.money(amount, currency)}</dd>
                    </div>
                  ))}
                </dl>
              )}
            </FieldInput>
          </div>
        )}
      </Form>
    </Sheet>
  );
}
