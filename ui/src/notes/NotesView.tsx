import { StickyNote } from "lucide-react";

import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { Ledger } from "../ledger/Ledger";

export function NotesView() {
  return (
    <Ledger
      title="Notes"
      pages={usePages("list", { kind: "note" })}
      blank={{ kind: "note" }}
      empty={
        <Empty
          icon={StickyNote}
          title="No notes yet"
          examples={[["idea: a bike rack in the hall", "A note"]]}
        >
          Whatever is not something to do, and not money, is kept as a note. You can edit it as Markdown.
        </Empty>
      }
    />
  );
}
