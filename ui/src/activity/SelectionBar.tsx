import { useState } from "react";

import { write } from "../api/engine";
import { Moves } from "../components/Moves";
import { Button } from "../components/controls";
import { useShell } from "../shell/context";
import { SetSheet, type Settable } from "./SetSheet";
import type { Ticks } from "./useTicks";

/** What can be done to all the selected records, in one step. `count` is how many the table has. */
export function SelectionBar({ ticks, count }: { ticks: Ticks; count: number | undefined }) {
  const { report } = useShell();
  const [field, setField] = useState<Settable>();
  const { ids, clear } = ticks;
  const [one, other] = ids.length === 2 ? ids : [];
  const moves = [
    { label: "Delete", key: "#", run: () => report(write("delete_many", { ids })) },
    one !== undefined &&
      other !== undefined && {
        label: "Join as one payment",
        key: "m",
        run: () => report(write("join", { one, other }).then((done) => (clear(), done))),
      },
    { label: "Set person", key: "p", run: () => setField("people") },
    { label: "Set thread", key: "t", run: () => setField("thread") },
    { label: "Set account", key: "a", run: () => setField("account") },
    { label: "Set category", key: "enter", run: () => setField("category"), isMain: true },
  ];
  return (
    <>
      <p>
        <strong>{ids.length}</strong> of {count} selected
      </p>
      <Button look="link" hint="Esc" onClick={clear}>
        Clear
      </Button>
      <div className="selection-moves">
        <Moves moves={moves} />
      </div>
      {field && <SetSheet ids={ids} field={field} onDone={clear} onClose={() => setField(undefined)} />}
    </>
  );
}
