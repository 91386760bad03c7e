import { useState } from "react";

import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Button } from "../components/controls";
import { ItemForm } from "../form/ItemForm";
import { headlineText, kindLabel, purposeOf } from "../format/item";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { Balances } from "./Balances";
import { RecordLinks } from "./RecordLinks";
import { WhyHere } from "./WhyHere";
import { facts } from "./facts";
import { useRecordActions } from "./useRecordActions";

const RELATED = 50;

/** One record: its fields, what belongs to it, and why it is here. */
export function RecordPane({ record }: { record: RecordView }) {
  const formats = useFormats();
  const { edit, toggleDone, handOff, remove } = useRecordActions(record);
  const [isEditing, setEditing] = useState(false);
  const isAction = record.kind === "action";
  const isOpenAction = isAction && !record.done;
  useKeys({
    enter: () => setEditing(true),
    "#": remove,
    delete: remove,
    d: isAction ? toggleDone : undefined,
    o: isOpenAction ? handOff : undefined,
  });

  const state = { done: "Done", settled: "Settled" }[record.status as string];
  const shown = facts(record, formats).filter(
    ({ field }) => field !== "title" || (record.kind === "obligation" && purposeOf(record)),
  );
  return (
    <section className="review record" aria-label="Record">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and may hold nothing else to focus */}
      <div className="review-scroll" tabIndex={0}>
        <div className="record-body">
          <section>
            <p className="kind">
              <KindIcon item={record} />
              {[kindLabel(record), state].filter(Boolean).join(" · ")}
            </p>
            <h2 dir="auto" className={record.kind === "note" ? "prose" : undefined}>
              {headlineText(record, formats)}
            </h2>
            {isEditing ? (
              <ItemForm
                item={record}
                purpose="record"
                subject={record.id}
                onSave={async (fields) => {
                  if (fields.length > 0) await edit(fields);
                  setEditing(false);
                }}
                onCancel={() => setEditing(false)}
              />
            ) : (
              shown.length > 0 && (
                <dl className="facts">
                  {shown.map(({ label, text }) => (
                    <div key={label}>
                      <dt>{label}</dt>
                      <dd>{text}</dd>
                    </div>
                  ))}
                </dl>
              )
            )}
            {(record.kind === "person" || record.kind === "thread") && <Belongings record={record} />}
          </section>
          <WhyHere id={record.id} />
        </div>
      </div>
      <div className="review-bar">
        <p />
        <Button hint="#" onClick={remove}>
          Delete
        </Button>
        {isOpenAction && (
          <Button hint="O" onClick={handOff}>
            Hand off
          </Button>
        )}
        <Button hint="↵" onClick={() => setEditing(true)}>
          Edit
        </Button>
        {isAction && (
          <Button look={record.done ? "plain" : "primary"} hint="D" onClick={toggleDone}>
            {record.done ? "Reopen" : "Done"}
          </Button>
        )}
      </div>
    </section>
  );
}

function Belongings({ record: { id, kind } }: { record: RecordView }) {
  const { data: related } = useRead("related", { id, limit: RELATED });
  const { data: balances } = useRead("balances", {}, { enabled: kind === "person" });
  return (
    <div className="belongings">
      {kind === "person" && balances && (
        <Balances balances={balances.filter((own) => own.person_id === id)} />
      )}
      {related && <RecordLinks records={related} />}
      {related?.length === 0 && <p className="quiet">Nothing in your ledger belongs here yet.</p>}
    </div>
  );
}
