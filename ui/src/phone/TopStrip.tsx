import { ChevronLeft, Search } from "lucide-react";

import { Button, IconButton, Problem } from "../components/controls";
import { counted } from "../format/words";
import { SyncBadge } from "../sync/SyncBadge";
import { useSync } from "../sync/useSync";
import { update } from "./offline";
import { outbox } from "./outbox";
import { useSignal } from "./signal";

interface Props {
  onBack: (() => void) | undefined;
  onSearch: (() => void) | undefined;
}

/** Back, search, and always what has not been sent. */
export function TopStrip({ onBack, onSearch }: Props) {
  const { count, problem } = useSignal(outbox);
  const changeOver = useSignal(update);
  const { data: sync } = useSync();
  return (
    <header className="top-strip">
      <div>
        {onBack && (
          <button type="button" className="back" onClick={onBack}>
            <ChevronLeft aria-hidden /> Back
          </button>
        )}
        {onBack && <h1>QiLife</h1>}
        {count > 0 ? (
          <p className="sync-badge" role="status">
            {counted(count, "capture")} saved, not yet read
          </p>
        ) : (
          <SyncBadge />
        )}
        {onSearch && <IconButton icon={Search} label="Search" onClick={onSearch} />}
      </div>
      {count > 0 && problem && <Problem>{problem}</Problem>}
      {sync && sync.last_success === null && (
        <p className="doubt">Your vault is still arriving. Lists and sums are not whole yet.</p>
      )}
      {changeOver && (
        <p>
          A new version is ready.
          <Button look="link" onClick={changeOver}>
            Update
          </Button>
        </p>
      )}
    </header>
  );
}
