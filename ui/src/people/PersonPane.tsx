import { User } from "lucide-react";
import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { RecordDock } from "../dock/Dock";
import { RecordHead } from "../ledger/RecordHead";
import { History, LinkedPart, RecordLinks } from "../ledger/RecordLinks";
import { WhyHere } from "../ledger/WhyHere";
import { useRecordActions } from "../ledger/useRecordActions";
import { Balances } from "../money/Balances";
import { SettleSheet } from "../money/SettleSheet";
import { StatementSheet } from "../money/StatementSheet";
import { useShell } from "../shell/context";

/** One person's page: the balance, what is open, their threads and their history. */
export function PersonPane({ record }: { record: RecordView }) {
  const { remove } = useRecordActions(record);
  const { data: account } = useRead("show_subject", { id: record.id });
  const { data: history } = useRead("related", { id: record.id, limit: 1 });
  const [open, setOpen] = useState<"form" | "merge" | "statement" | "settle">();
  const close = () => setOpen(undefined);
  const owesMoney = account?.debts.some(({ remaining }) => remaining !== undefined);
  const moves = [
    history?.length === 0 && { label: "Delete", key: "#", run: remove },
    { label: "Merge", key: "m", run: () => setOpen("merge") },
    { label: "Statement", key: "b", run: () => setOpen("statement") },
    { label: "Edit", key: "enter", run: () => setOpen("form") },
    owesMoney && { label: "Settle up", key: "s", run: () => setOpen("settle"), isMain: true },
  ];
  return (
    <Pane
      label="Person"
      bar={<Moves moves={moves} />}
      dock={<RecordDock record={record} placement="beside" />}
    >
      <RecordHead record={record} onEdited={open === "form" && close} />
      <Part title="Balance">
        <Balances person={record} />
        <RecordLinks records={account?.debts ?? []} look="owed" />
      </Part>
      <LinkedPart title="Open actions" records={account?.actions ?? []} />
      <LinkedPart title="Threads" records={account?.linked ?? []} />
      <History id={record.id} title="History" />
      <RecordDock record={record} placement="inline" />
      <WhyHere id={record.id} />
      {open === "merge" && <MergeSheet person={record} onClose={close} />}
      {open === "statement" && <StatementSheet person={record} onClose={close} />}
      {open === "settle" && account && <SettleSheet account={account} onClose={close} />}
    </Pane>
  );
}

function MergeSheet({ person, onClose }: { person: RecordView; onClose: () => void }) {
  const { place, go, report } = useShell();
  const [text, setText] = useState("");
  const { data: places = [] } = useRead("places", {});
  const others = places.filter(
    ({ kind, id, name }) =>
      kind === "person" && id !== person.id && name.toLowerCase().includes(text.trim().toLowerCase()),
  );
  const merge = (into: string) => () => {
    onClose();
    report(write("merge", { from: person.id, into }).finally(() => go({ ...place, id: into })));
  };
  const picks = others
    .slice(0, 50)
    .map(({ id, name }) => ({ id, icon: <User aria-hidden />, label: name, run: merge(id) }));
  return (
    <Sheet label="Merge" onClose={onClose}>
      <Picker
        label="Merge into"
        placeholder={`Merge ${person.title} into…`}
        text={text}
        onText={setText}
        picks={picks}
        needsChoice
      >
        <p className="quiet">
          {picks.length > 0
            ? `They get all that ${person.title} has, and that name as an alias. Undo parts them again.`
            : "There is nobody else by that name."}
        </p>
      </Picker>
    </Sheet>
  );
}
