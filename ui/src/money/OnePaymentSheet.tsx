import { useId, useState } from "react";

import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { FieldInput } from "../form/FieldInput";
import { Form } from "../form/Form";
import { ratesOf } from "../format/item";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { balanceWords } from "./Balances";
import { isNegative, unsigned } from "./signs";

interface Props {
  person: RecordView;
  /** Those that the payment can be in. */
  currencies: string[];
  onClose: () => void;
}

/** Settles every currency with one payment. */
export function OnePaymentSheet({ person, currencies, onClose }: Props) {
  const { say } = useShell();
  const formats = useFormats();
  const id = useId();
  const [currency, setCurrency] = useState(currencies[0] ?? "");
  const [rates, setRates] = useState("");
  const request = { person: person.id, currency, rates };
  const { data: payment, error } = useRead("try_settle_in", request);

  async function settle() {
    say({ text: (await write("settle_in", request)).step, then: "undo" });
    onClose();
  }

  const who = payment && isNegative(payment.amount) ? `You pay ${person.title}` : `${person.title} pays you`;
  return (
    <Sheet label="Settle with one payment" onClose={onClose}>
      <header>
        <h2>Settle with one payment</h2>
      </header>
      <Form
        label="Settle with one payment"
        saveLabel="It was paid"
        startIn="rate"
        fields={["rate"]}
        foot={(person.balances ?? []).map((balance) => balanceWords(balance, formats)).join(" · ")}
        onSave={settle}
        onCancel={onClose}
      >
        {(failure) => (
          <>
            <div className="field">
              <label htmlFor={id}>Paid in</label>
              <select id={id} value={currency} onChange={({ target }) => setCurrency(target.value)}>
                {currencies.map((code) => (
                  <option key={code}>{code}</option>
                ))}
              </select>
            </div>
            <FieldInput
              field="rate"
              value={rates}
              problem={failure?.field === "rate" && error ? error.message : undefined}
              onChange={setRates}
            />
            <div className="wide" aria-live="polite">
              {payment && (
                <p className="balance one-payment">
                  {who} {formats.money(unsigned(payment.amount), currency)}
                </p>
              )}
              {payment && <p className="quiet">{ratesOf(payment, formats)}</p>}
              {error && failure?.field !== "rate" && <p className="quiet">{error.message}</p>}
            </div>
          </>
        )}
      </Form>
    </Sheet>
  );
}
