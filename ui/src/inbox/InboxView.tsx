import "./inbox.css";

import { useState } from "react";

import { useRead } from "../api/engine";
import type { CaptureView } from "../api/generated";
import { RowList } from "../components/RowList";
import { Button, Problem } from "../components/controls";
import { useCurrent, useLimit } from "../components/useRows";
import { useKeys } from "../keys/useKeys";
import { Review } from "../review/Review";
import { isReady } from "../review/cards";
import { type InboxShelf, useShell } from "../shell/context";
import { BulkReview } from "./BulkReview";
import { EmptyInbox } from "./EmptyInbox";
import { InboxRow } from "./InboxRow";
import { ShelfTabs } from "./ShelfTabs";
import { useDecisions } from "./useDecisions";

const TITLES: Record<InboxShelf, string> = { waiting: "Inbox", snoozed: "Snoozed", all: "All captures" };

export function InboxView({ shelf }: { shelf: InboxShelf }) {
  const { place, go } = useShell();
  const { captures, error, more } = useCaptures(shelf, place.id);
  const decisions = useDecisions();
  const [checkedIds, setChecked] = useState<string[]>([]);

  const rows = (captures ?? []).filter(({ id }) => shelf === "all" || !decisions.leaving.includes(id));
  const current = useCurrent(rows, place);
  const checked = rows.filter(({ id, status }) => status === "pending" && checkedIds.includes(id));
  const ready = rows.filter(({ status, draft }) => status === "pending" && isReady(draft));

  const toggle = (id: string) =>
    setChecked(checkedIds.includes(id) ? checkedIds.filter((other) => other !== id) : [...checkedIds, id]);
  const checkReady = () => setChecked(ready.map(({ id }) => id));
  useKeys({
    x: () => current && toggle(current.id),
    "shift+x": checkReady,
    escape: checked.length > 0 ? () => setChecked([]) : undefined,
  });

  return (
    <main className="split inbox" data-empty={rows.length === 0 || undefined}>
      <div className="list-pane">
        <header>
          <h1>{TITLES[shelf]}</h1>
          {shelf === "waiting" && ready.length > 1 && (
            <Button look="link" onClick={checkReady}>
              Review {ready.length} ready
            </Button>
          )}
        </header>
        {error && <Problem>{error.message}</Problem>}
        {rows.length > 0 && (
          <RowList
            label={TITLES[shelf]}
            rows={rows}
            current={current?.id}
            onCurrent={(id) => go({ view: "inbox", shelf, id })}
            onEnd={more}
            isChecked={(row) => checked.includes(row)}
          >
            {(row) => (
              <InboxRow capture={row} checked={checked.includes(row)} onToggle={() => toggle(row.id)} />
            )}
          </RowList>
        )}
        <ShelfTabs shelf={shelf} />
      </div>
      {checked.length > 0 && (
        <BulkReview captures={checked} decisions={decisions} onDone={() => setChecked([])} />
      )}
      {checked.length === 0 && current && (
        <Review key={current.draft.id} capture={current} decisions={decisions} />
      )}
      {captures && !current && <EmptyInbox shelf={shelf} />}
    </main>
  );
}

function useCaptures(shelf: InboxShelf, wanted: string | undefined) {
  const { limit, more, isBeyond } = useLimit();
  const isAll = shelf === "all";
  const inbox = useRead(
    "inbox",
    { shelf: isAll ? "waiting" : shelf, limit },
    { enabled: !isAll, keep: true },
  );
  const all = useRead("captures", { limit }, { enabled: isAll, keep: true });
  const { data: page, error } = isAll ? all : inbox;

  const isOffPage = isBeyond(page, wanted);
  const { data: far } = useRead("show_capture", { id: wanted ?? "" }, { enabled: isOffPage });
  const belongs = (capture: CaptureView) =>
    isAll || (capture.status === "pending" && !capture.draft.snoozed_until);
  const captures = page && isOffPage && far && belongs(far) ? [far, ...page] : page;
  return { captures, error, more: () => more(page) };
}
