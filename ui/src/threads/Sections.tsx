import { useState } from "react";

import type { RecordView, SectionView } from "../api/generated";
import { Part } from "../components/Pane";
import { Progress } from "../components/Progress";
import { Button } from "../components/controls";
import { AddSheet } from "../ledger/AddByHand";
import { RecordLinks } from "../ledger/RecordLinks";

/** A thread's open actions under each of its headings, with how much of each is done. */
export function Sections({
  thread,
  sections,
  actions,
}: {
  thread: string;
  sections: SectionView[];
  actions: RecordView[];
}) {
  const [adding, setAdding] = useState<SectionView>();
  return (
    <>
      {sections.map((section) => (
        <Part key={section.name} title={section.name ?? "In no section"} tool={<Progress {...section} />}>
          <RecordLinks records={actions.filter((action) => (action.section ?? null) === section.name)} />
          <Button look="link" onClick={() => setAdding(section)}>
            Add an action
          </Button>
        </Part>
      ))}
      {adding && (
        <AddSheet
          title={`Add to ${adding.name ?? thread}`}
          blank={{ kind: "action", thread, section: adding.name ?? undefined }}
          onClose={() => setAdding(undefined)}
        />
      )}
    </>
  );
}
