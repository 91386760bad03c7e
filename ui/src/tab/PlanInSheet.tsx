import { useId, useState } from "react";

import { call } from "../api/call";
import { useRead } from "../api/engine";
import type { Tab } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { FieldInput } from "../form/FieldInput";
import { Form } from "../form/Form";
import { ratesOf } from "../format/item";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";

interface Props {
  tab: Tab;
  /** Those that the plan can be in. The owner's own is among them. */
  currencies: string[];
  /** Given nothing, there is a plan for each currency again. */
  onChoose: (tab: Tab | undefined) => void;
  onClose: () => void;
}

/** Chooses the one currency of a plan, and asks for any rate that is missing. */
export function PlanInSheet({ tab, currencies, onChoose, onClose }: Props) {
  const id = useId();
  const formats = useFormats();
  const { overview } = useShell();
  const [currency, setCurrency] = useState(tab.plan_in ?? overview.currency);
  const [rates, setRates] = useState(tab.rates ?? "");
  const request = currency ? { thread: tab.thread, plan_in: currency, rates } : undefined;
  const { data: planned, error } = useRead("tab", request ?? { thread: tab.thread });

  async function choose() {
    if (request) await call("tab", request);
    onChoose(request);
    onClose();
  }

  return (
    <Sheet label="Plan in one currency" onClose={onClose}>
      <header>
        <h2>Plan in one currency</h2>
      </header>
      <Form
        label="Plan in one currency"
        saveLabel="Show the plan"
        startIn="rate"
        fields={["rate"]}
        onSave={choose}
        onCancel={onClose}
      >
        {(failure) => (
          <>
            <div className="field">
              <label htmlFor={id}>Pay in</label>
              <select id={id} value={currency} onChange={({ target }) => setCurrency(target.value)}>
                {currencies.map((code) => (
                  <option key={code}>{code}</option>
                ))}
                <option value="">Each currency apart</option>
              </select>
            </div>
            {request && (
              <FieldInput
                field="rate"
                value={rates}
                problem={failure?.field === "rate" ? error?.message : undefined}
                note={planned ? ratesOf(planned, formats) : failure ? undefined : error?.message}
                onChange={setRates}
              />
            )}
          </>
        )}
      </Form>
    </Sheet>
  );
}
