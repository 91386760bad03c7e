import "./inbox.css";

import { useState } from "react";

import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { Button } from "../components/controls";
import { useCurrent } from "../components/useCurrent";
import { BatchReview } from "../imports/BatchReview";
import { useKeys } from "../keys/useKeys";
import { Review } from "../review/Review";
import { isReady } from "../review/cards";
import { useShell } from "../shell/context";
import { BulkReview } from "./BulkReview";
import { EmptyInbox } from "./EmptyInbox";
import { BatchRow, InboxRow } from "./InboxRow";
import { useDecisions } from "./useDecisions";

export function InboxView() {
  const { place, go, overview } = useShell();
  const { captures, error, more } = useCaptures(place.id);
  const decisions = useDecisions();
  const [checkedIds, setChecked] = useState<string[]>([]);

  const rows = (captures ?? []).filter(({ id }) => !decisions.leaving.includes(id));
  const { data: batches } = useRead("batches", {});
  const all = [...(batches ?? []), ...rows];
  const shown = useCurrent(all, place);
  const current = shown && "draft" in shown ? shown : undefined;
  const checked = rows.filter(({ id }) => checkedIds.includes(id));
  const ready = rows.filter(({ draft }) => isReady(draft));

  const toggle = (id: string) =>
    setChecked(checkedIds.includes(id) ? checkedIds.filter((other) => other !== id) : [...checkedIds, id]);
  const checkReady = () => setChecked(ready.map(({ id }) => id));
  useKeys({
    x: current && (() => toggle(current.id)),
    "shift+x": checkReady,
    escape: checked.length > 0 ? () => setChecked([]) : undefined,
  });

  return (
    <main className="split inbox" data-empty={all.length === 0 || undefined}>
      <ListPane
        title="Inbox"
        error={error}
        tool={
          ready.length > 1 && (
            <Button look="link" onClick={checkReady}>
              Review {more && "the first "}
              {ready.length} ready
            </Button>
          )
        }
      >
        {all.length > 0 && (
          <RowList
            label="Inbox"
            rows={all}
            current={shown?.id}
            onCurrent={(id) => go({ view: "inbox", id })}
            onEnd={more}
            isChecked={(row) => checkedIds.includes(row.id)}
          >
            {(row) =>
              "draft" in row ? (
                <InboxRow capture={row} onToggle={() => toggle(row.id)} />
              ) : (
                <BatchRow batch={row} />
              )
            }
          </RowList>
        )}
        {overview.inbox.snoozed > 0 && (
          <footer>
            <Button look="link" onClick={() => go({ view: "timeline", tab: "snoozed" })}>
              {overview.inbox.snoozed} snoozed
            </Button>
          </footer>
        )}
      </ListPane>
      {checked.length > 0 && (
        <BulkReview captures={checked} decisions={decisions} onDone={() => setChecked([])} />
      )}
      {checked.length === 0 && current && (
        <Review key={current.draft.id} capture={current} decisions={decisions} />
      )}
      {checked.length === 0 && shown && !("draft" in shown) && <BatchReview key={shown.id} batch={shown} />}
      {captures && batches && !shown && <EmptyInbox />}
    </main>
  );
}

/** A capture reached from a search or a link may be far down the list, and is then put at the top. */
function useCaptures(wanted: string | undefined) {
  const { rows, error, more } = usePages("inbox", { shelf: "waiting" });
  const isBeyond = wanted !== undefined && more !== undefined && !rows?.some(({ id }) => id === wanted);
  const { data: far } = useRead("show_capture", { id: wanted ?? "" }, { enabled: isBeyond });
  // An imported row waits in its batch, and has no line of its own in the inbox.
  const belongs =
    isBeyond && far?.status === "pending" && !far.draft.snoozed_until && far.source !== "import";
  return { captures: rows && belongs ? [far, ...rows] : rows, error, more };
}
