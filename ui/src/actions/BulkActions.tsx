import { useState } from "react";

import { write } from "../api/engine";
import type { RecordView, Typed } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { BulkForm } from "../form/BulkForm";
import { counted } from "../format/words";
import { RecordLinks } from "../ledger/RecordLinks";
import { useShell } from "../shell/context";
import { MoveSheet } from "./MoveSheet";

/** The ticked actions, and what can be done to them all in one step. */
export function BulkActions({ records, onDone }: { records: RecordView[]; onDone: () => void }) {
  const { say, report } = useShell();
  const [isEditing, setEditing] = useState(false);
  const [isMoving, setMoving] = useState(false);
  const ids = records.map(({ id }) => id);
  const areDone = records.every(({ done }) => done);
  const set = (fields: Typed[], series = false) => write("edit_many", { ids, fields, series });
  const finish = (step: Promise<{ step: string }>) => report(step.then((done) => (onDone(), done)));
  const moves = [
    { label: "Delete", key: "#", run: () => finish(write("delete_many", { ids })) },
    !areDone && { label: "Move", key: "h", run: () => setMoving(true) },
    { label: "Edit", key: "enter", run: () => setEditing(true) },
    {
      label: areDone ? "Reopen" : "Done",
      key: "d",
      run: () => finish(set([{ field: "done", value: String(!areDone) }])),
      isMain: !areDone,
    },
  ];
  const bar = (
    <>
      <p>Esc clears the selection.</p>
      <Moves moves={moves} />
    </>
  );
  return (
    <Pane label="Selection" bar={bar}>
      <section className="record-head">
        <h2>{counted(records.length, "action")} selected</h2>
        {isEditing && (
          <BulkForm
            fields={["date", "start", "priority", "people", "thread", "bucket"]}
            items={records}
            hasRepeats={!areDone && records.some(({ rrule }) => rrule)}
            onSave={async (fields, series) => {
              say({ text: (await set(fields, series)).step, then: "undo" });
              onDone();
            }}
            onCancel={() => setEditing(false)}
          />
        )}
        <RecordLinks records={records.slice(0, 100)} />
      </section>
      {isMoving && <MoveSheet records={records} onClose={() => setMoving(false)} />}
    </Pane>
  );
}
