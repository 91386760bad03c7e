import { type FormEvent, useState } from "react";

import { useRead } from "../api/engine";
import type { AccountView, Explanation, Reconciliation } from "../api/generated";
import { Part } from "../components/Pane";
import { Sheet } from "../components/Sheet";
import { Line } from "../components/StackedForm";
import { Button, Problem, focusOnMount } from "../components/controls";
import { useKept } from "../components/useKept";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { placeOf, useShell } from "../shell/context";
import { Verdict } from "./Verdict";

interface Statement {
  balance: string;
  day: string;
}

const LATEST: Statement = { balance: "", day: "" };

/** Holds the ledger's balance against a statement's. It changes nothing. */
export function ReconcileSheet({ account, onClose }: { account: AccountView; onClose: () => void }) {
  const formats = useFormats();
  // Kept, so that the owner can leave to mend a record and compare again.
  const [asked, ask] = useKept<Statement>(`statement ${account.id}`);
  const [typed, setTyped] = useState(asked ?? LATEST);
  const { bank } = account;
  const { data, error } = useRead(
    "reconcile",
    { account: account.id, ...(asked ?? LATEST) },
    { enabled: asked !== undefined || bank !== null },
  );
  function compare(event: FormEvent) {
    event.preventDefault();
    ask(typed);
  }
  return (
    <Sheet label="Reconcile" onClose={onClose}>
      <header>
        <h2>
          Reconcile <bdi>{account.account}</bdi>
        </h2>
      </header>
      <form className="form stacked" onSubmit={compare}>
        <p className="quiet">
          Type the closing balance from a statement, and its day. Money that you owe is negative.
          {bank && " With both empty, the latest imported statement is used."}
        </p>
        <Line
          ref={focusOnMount}
          label="Balance"
          required={!bank}
          value={typed.balance}
          onText={(balance) => setTyped({ ...typed, balance })}
        />
        <Line
          label="At the end of"
          placeholder={bank && !typed.balance ? formats.typedDay(bank.day) : "Today"}
          value={typed.day}
          onText={(day) => setTyped({ ...typed, day })}
        />
        <footer>
          <Button onClick={onClose}>Close</Button>
          <Button look="primary" type="submit">
            Compare
          </Button>
        </footer>
      </form>
      {error && (
        <div className="reconciled">
          <Problem>{error.message}</Problem>
        </div>
      )}
      <div aria-live="polite">{data && !error && <Outcome of={data} />}</div>
    </Sheet>
  );
}

function Outcome({ of }: { of: Reconciliation }) {
  const formats = useFormats();
  const { currency, explanations } = of;
  const figures = { "Your ledger": of.ledger, "The bank": of.bank, Difference: of.difference };
  return (
    <div className="reconciled">
      <dl className="key-figures">
        {Object.entries(figures).map(([label, amount]) => (
          <div key={label}>
            <dt className="quiet">{label}</dt>
            <dd className="balance">{formats.money(amount, currency)}</dd>
          </div>
        ))}
      </dl>
      <Verdict {...of} />
      <Explanations title="Would explain all of it" all={explanations.filter((own) => own.is_exact)} />
      <Explanations title="Could explain it" all={explanations.filter((own) => !own.is_exact)} />
      {!of.matches && explanations.length === 0 && (
        <p className="quiet">Nothing in the ledger explains it. Check the register against the statement.</p>
      )}
    </div>
  );
}

function Explanations({ title, all }: { title: string; all: Explanation[] }) {
  const { go } = useShell();
  const { data: waiting = [] } = useRead("batches", {});
  if (all.length === 0) return null;
  return (
    <Part title={title}>
      <ul className="explanations">
        {all.map(({ text, record, import: batch }, at) => (
          <li key={at}>
            {record && (
              <Button look="link" onClick={() => go(placeOf(record))}>
                {capitalised(firstLine(record.title))}
              </Button>
            )}
            <p>{text}</p>
            {batch && waiting.some(({ id }) => id === batch) && (
              <Button look="link" onClick={() => go({ view: "inbox", id: batch })}>
                Open the import
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Part>
  );
}
