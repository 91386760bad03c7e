import { useState } from "react";

import { MoveSheet } from "../actions/MoveSheet";
import { write } from "../api/engine";
import type { Field, RecordView, Typed } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { BulkForm } from "../form/BulkForm";
import { counted } from "../format/words";
import { RecordLinks } from "../ledger/RecordLinks";
import { useShell } from "../shell/context";

interface Props {
  ids: string[];
  /** The rows that have been paged in, which may be only some of those selected. */
  rows: RecordView[];
  /** For a list that has nothing but actions. */
  isOfActions?: boolean;
  onDone: () => void;
}

const OF_ACTIONS: Field[] = ["date", "start", "priority", "labels", "people", "thread", "section", "bucket"];
const OF_ANY: Field[] = ["category", "account", "thread", "bucket"];

/** The selected records, and what can be done to them all in one step. */
export function BulkRecords({ ids, rows, isOfActions = false, onDone }: Props) {
  const { say, report } = useShell();
  const [isEditing, setEditing] = useState(false);
  const [isMoving, setMoving] = useState(false);
  const chosen = new Set(ids);
  const records = rows.filter(({ id }) => chosen.has(id));
  const areActions =
    isOfActions || (records.length === ids.length && records.every(({ kind }) => kind === "action"));
  const areDone = records.every(({ done }) => done);
  const set = (fields: Typed[], series = false) => write("edit_many", { ids, fields, series });
  const finish = (step: Promise<{ step: string }>) => report(step.then((done) => (onDone(), done)));
  const moves = [
    { label: "Delete", key: "#", run: () => finish(write("delete_many", { ids })) },
    areActions && !areDone && { label: "Move", key: "h", run: () => setMoving(true) },
    { label: "Edit", key: "enter", run: () => setEditing(true) },
    areActions && {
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
        <h2>{counted(ids.length, areActions ? "action" : "record")} selected</h2>
        {isEditing && (
          <BulkForm
            fields={areActions ? OF_ACTIONS : OF_ANY}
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
