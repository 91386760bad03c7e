import { useState } from "react";

import { call } from "../api/call";
import { useRead, write } from "../api/engine";
import type { AccountView, RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { useFormats } from "../format/locale";
import { quoted } from "../format/words";
import { RecordHead } from "../ledger/RecordHead";
import { WhyHere } from "../ledger/WhyHere";
import { useRecordActions } from "../ledger/useRecordActions";
import { signedMoney } from "../money/signs";
import { isZero } from "../money/sum";
import { useShell } from "../shell/context";
import { DeleteSheet } from "./DeleteSheet";
import { ReconcileSheet } from "./ReconcileSheet";
import { Register } from "./Register";
import { Verdict } from "./Verdict";

export interface Account extends AccountView {
  /** One for each currency that it has. */
  balances: AccountView[];
}

/** One account's page: its fields, its balance beside the bank's, and its register. */
export function AccountPane({ account }: { account: Account }) {
  const { data: record } = useRead("show_record", { id: account.id });
  return record && <Opened account={account} record={record} />;
}

function Opened({ account, record }: { account: Account; record: RecordView }) {
  const { say, complain } = useShell();
  const { remove } = useRecordActions(record);
  const [open, setOpen] = useState<"form" | "reconcile">();
  const close = () => setOpen(undefined);
  const { id, is_default: isDefault } = account;
  const [held, setHeld] = useState(0);

  function askToDelete() {
    call("find_totals", { filter: `kind:money account:${id}` }).then(
      ({ count }) => (count > 0 ? setHeld(count) : remove()),
      complain,
    );
  }

  function toggleDefault() {
    const text = isDefault
      ? "There is no default account now."
      : `New payments that name no account now go to ${quoted(record.title)}.`;
    write("set", { name: "default_account", value: isDefault ? "" : id }).then(() => say({ text }), complain);
  }

  const moves = [
    { label: "Delete", key: "#", run: askToDelete },
    { label: isDefault ? "Clear default" : "Make default", key: "d", run: toggleDefault },
    { label: "Edit", key: "enter", run: () => setOpen("form") },
    { label: "Reconcile", key: "r", run: () => setOpen("reconcile"), isMain: true },
  ];
  return (
    <Pane label="Account" bar={<Moves moves={moves} />}>
      <RecordHead record={record} onEdited={open === "form" && close} />
      <Part title="Balance">
        {account.balances.map((own) => (
          <Balance key={own.currency} of={own} />
        ))}
      </Part>
      <Register account={account} />
      <WhyHere id={id} />
      {open === "reconcile" && <ReconcileSheet account={account} onClose={close} />}
      {held > 0 && (
        <DeleteSheet name={record.title} count={held} onDelete={remove} onClose={() => setHeld(0)} />
      )}
    </Pane>
  );
}

function Balance({ of: { balance, currency, bank, uncleared } }: { of: AccountView }) {
  const formats = useFormats();
  return (
    <>
      <p className="balance">{formats.money(balance, currency)}</p>
      {uncleared && !isZero(uncleared) && (
        <p className="quiet">
          It includes {signedMoney(uncleared, currency, formats)} that is not cleared yet.
        </p>
      )}
      {bank && (
        <Verdict day={bank.day} bank={bank.balance} difference={bank.difference} currency={currency} />
      )}
    </>
  );
}
