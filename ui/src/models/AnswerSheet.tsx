import { X } from "lucide-react";

import { useRead } from "../api/engine";
import { Sheet } from "../components/Sheet";
import { IconButton, Problem } from "../components/controls";
import { RecordLinks } from "../ledger/RecordLinks";
import { RunStatus } from "./RunStatus";

/** A model's answer to a free question, with the records that it cites. */
export function AnswerSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: run, error } = useRead("show_run", { id });
  return (
    <Sheet label="Answer" onClose={onClose}>
      <header>
        <h2 dir="auto">{run?.preservedInput}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      {error && <Problem>{error.message}</Problem>}
      {run && (
        <div className="sheet-body">
          {run.output.text && <p className="card suggested model-answer">{run.output.text}</p>}
          {run.output.records.length > 0 && <RecordLinks records={run.output.records} />}
          <RunStatus run={run} />
        </div>
      )}
    </Sheet>
  );
}
