import { useState } from "react";

import { write } from "../api/engine";
import type { ItemView, RecordView, Typed } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button } from "../components/controls";
import { ItemForm } from "../form/ItemForm";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { placeOf, useShell } from "../shell/context";
import { nameOf } from "./nameOf";

export type Blank = Omit<ItemView, "title" | "confidence"> & { title?: string };

/** Goes on to what was added, unless that will show where the owner is. */
export function AddByHand({ blank, staysHere }: { blank: Blank; staysHere?: boolean }) {
  const { place, go } = useShell();
  const [isAdding, setAdding] = useState(false);
  useKeys({ n: () => setAdding(true) });
  return (
    <>
      <Button look="link" hint="N" onClick={() => setAdding(true)}>
        Add by hand
      </Button>
      {isAdding && (
        <AddSheet
          title="Add by hand"
          blank={blank}
          onAdded={(record) => go(staysHere ? { ...place, id: record.id } : placeOf(record))}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

interface Props {
  title: string;
  blank: Blank;
  onAdded?: (record: RecordView) => void;
  onClose: () => void;
}

export function AddSheet({ title, blank, onAdded, onClose }: Props) {
  const { say } = useShell();
  const formats = useFormats();

  async function add(fields: Typed[]) {
    const record = await write("create", { fields, toward: blank.target_id });
    say({ text: `Added ${nameOf(record, formats)}`, then: "undo" });
    onClose();
    onAdded?.(record);
  }

  return (
    <Sheet label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
      </header>
      <ItemForm
        item={{ title: "", ...blank, confidence: 100 }}
        purpose="new"
        subject={JSON.stringify(blank)}
        startIn={blank.amount ? "amount" : undefined}
        onSave={add}
        onCancel={onClose}
      />
    </Sheet>
  );
}
