import "./ledger.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { Failure, RecordView, Typed } from "../api/generated";
import { call } from "../api/tauri";
import { Empty } from "../components/Empty";
import { RowList } from "../components/RowList";
import { Sheet } from "../components/Sheet";
import { Button, Problem } from "../components/controls";
import { useCurrent, useLimit } from "../components/useRows";
import { ItemForm } from "../form/ItemForm";
import { useFormats } from "../format/locale";
import { quoted } from "../format/words";
import { JobPane } from "../jobs/JobPane";
import { useKeys } from "../keys/useKeys";
import { type LedgerName, placeOf, useShell } from "../shell/context";
import { VIEWS } from "../shell/views";
import { RecordPane } from "./RecordPane";
import { RecordRow } from "./RecordRow";
import { LEDGERS, byMoneyOrder } from "./ledgers";

/** A list of records, with the open one beside it. */
export function LedgerView({ name }: { name: LedgerName }) {
  const { place, go, say } = useShell();
  const formats = useFormats();
  const { blank, section, empty } = LEDGERS[name];
  const view = VIEWS.find((other) => other.view === name);
  const { records, error, more } = useRecords(name, place.id);
  const current = useCurrent(records ?? [], place);
  const { data: balances } = useRead("balances", {}, { enabled: name === "people" });
  const [isAdding, setAdding] = useState(false);
  useKeys({ n: () => setAdding(true) });

  async function add(fields: Typed[]) {
    const record = await write("create", { fields });
    say({ text: `Added ${quoted(record.title)}`, then: "undo" });
    setAdding(false);
    go(placeOf(record));
  }

  if (!view) return null;
  return (
    <main className="split ledger" data-empty={records?.length === 0 || undefined}>
      <div className="list-pane">
        <header>
          <h1>{view.label}</h1>
          <Button look="link" hint="N" onClick={() => setAdding(true)}>
            Add by hand
          </Button>
        </header>
        {error && <Problem>{error.message}</Problem>}
        {records && current && (
          <RowList
            label={view.label}
            rows={records}
            current={current.id}
            onCurrent={(id) => go({ view: name, id })}
            onEnd={more}
            section={section && ((record) => section(record, formats))}
          >
            {(record) => (
              <RecordRow record={record} balances={balances?.filter((own) => own.person_id === record.id)} />
            )}
          </RowList>
        )}
      </div>
      {current &&
        (current.job ? (
          <JobPane key={current.id} record={current} />
        ) : (
          <RecordPane key={current.id} record={current} />
        ))}
      {records?.length === 0 && (
        <Empty icon={view.icon} title={empty.title} examples={[empty.example]}>
          {empty.says}
        </Empty>
      )}
      {isAdding && (
        <Sheet label="Add by hand" onClose={() => setAdding(false)}>
          <header>
            <h2>Add by hand</h2>
          </header>
          <ItemForm
            item={{ ...blank, title: "", confidence: 100 }}
            purpose="new"
            subject={name}
            onSave={add}
            onCancel={() => setAdding(false)}
          />
        </Sheet>
      )}
    </main>
  );
}

function useRecords(name: LedgerName, wanted: string | undefined) {
  const { limit, more, isBeyond } = useLimit();
  const { data: page, error } = useQuery<RecordView[], Failure>({
    queryKey: ["ledger", name, limit],
    async queryFn() {
      // An open debt comes first however old it is, so debts are not paged.
      const lists = LEDGERS[name].kinds.map((kind) =>
        call("list", kind === "obligation" ? { kind } : { kind, limit }),
      );
      const all = (await Promise.all(lists)).flat();
      return name === "money" ? [...(await fundedJobs()), ...all.sort(byMoneyOrder).slice(0, limit)] : all;
    },
    placeholderData: (last) => last,
  });

  const isOffPage = isBeyond(page, wanted);
  const far = useRead("why", { id: wanted ?? "" }, { enabled: isOffPage }).data?.record;
  const records = page && isOffPage && far && far.status !== "deleted" ? [far, ...page] : page;
  return { records, error, more: () => more(page) };
}

/** The jobs that money is set aside for. */
async function fundedJobs(): Promise<RecordView[]> {
  const held = (await call("open_jobs", {})).filter(
    ({ escrow }) => escrow === "FUNDED" || escrow === "DISPUTED",
  );
  return Promise.all(held.map(async ({ id }) => (await call("why", { id })).record));
}
