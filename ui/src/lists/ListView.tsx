import { useState } from "react";

import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Progress } from "../components/Progress";
import { Problem } from "../components/controls";
import { capitalised } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useRecordActions } from "../ledger/useRecordActions";
import { placeOf, useShell } from "../shell/context";
import { Checklist } from "./Checklist";
import { useSteps } from "./useSteps";

/** One action's steps, with the whole width. */
export function ListView() {
  const { place } = useShell();
  const { data: record, error } = useRead("show_record", { id: place.id ?? "" });
  return (
    <main className="list-page">
      {error && <Problem>{error.message}</Problem>}
      {record?.status === "deleted" ? (
        <Problem>This list has been deleted.</Problem>
      ) : (
        record && <List key={record.id} record={record} />
      )}
    </main>
  );
}

function List({ record }: { record: RecordView }) {
  const { go } = useShell();
  const { togglePin } = useRecordActions(record);
  const list = useSteps(record);
  const [wanted, setCursor] = useState(0);
  const [isRenaming, setRenaming] = useState(false);
  const [all, done] = [list.steps.length, list.steps.filter((step) => step.done).length];
  const cursor = Math.max(0, Math.min(wanted, all - 1));
  const step = (by: number) => () => setCursor(cursor + by);
  const move = (by: number) => () =>
    list.steps[cursor + by] && (list.move(cursor, cursor + by), setCursor(cursor + by));
  useKeys({
    j: step(1),
    arrowdown: step(1),
    k: step(-1),
    arrowup: step(-1),
    "shift+j": move(1),
    "shift+arrowdown": move(1),
    "shift+k": move(-1),
    "shift+arrowup": move(-1),
    space: () => list.tick(cursor),
    x: () => list.tick(cursor),
    enter: () => setRenaming(all > 0),
    "#": () => list.remove(cursor),
    delete: () => list.remove(cursor),
  });
  const moves = [
    { label: "Details", key: "o", run: () => go(placeOf(record)) },
    { label: record.pinned ? "Unpin" : "Pin", key: "shift+p", run: togglePin },
    { label: "Use again", key: "shift+u", run: list.untickAll, isDisabled: done === 0 },
    { label: "Clear the ticked", key: "shift+c", run: list.clearTicked, isDisabled: done === 0 },
  ];
  return (
    <>
      <div className="review-scroll">
        <header>
          <h1 dir="auto">{capitalised(record.title)}</h1>
          {all > 0 && <Progress done={done} all={all} />}
        </header>
        <Checklist
          list={list}
          cursor={cursor}
          onCursor={setCursor}
          onRenamed={isRenaming ? () => setRenaming(false) : undefined}
        />
      </div>
      <div className="review-bar">
        <p>Space ticks. Shift ↑ and ↓ move a step.</p>
        <Moves moves={moves} />
      </div>
    </>
  );
}
