import "./inbox.css";

import { useLayoutEffect } from "react";

import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { Button, Problem } from "../components/controls";
import { useCurrent } from "../components/useCurrent";
import { useSelection } from "../components/useSelection";
import { BatchReview } from "../imports/BatchReview";
import { useMoves } from "../menu/useMoves";
import { Split } from "../panes/Split";
import { Review } from "../review/Review";
import { isReady } from "../review/cards";
import { useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";
import { BulkReview } from "./BulkReview";
import { EmptyInbox } from "./EmptyInbox";
import { BatchRow, InboxRow } from "./InboxRow";
import { PhoneInboxRow } from "./PhoneInboxRow";
import { useDecisions } from "./useDecisions";

export function InboxView() {
  const { place, go, select, overview } = useShell();
  const { captures, error, more } = useCaptures(place.id);
  const decisions = useDecisions();

  const rows = (captures ?? []).filter(({ id }) => !decisions.leaving.includes(id));
  const { data: batches } = useRead("batches", {});
  const { rows: all = [], current: shown } = useCurrent([...(batches ?? []), ...rows], place);
  const current = shown && "draft" in shown ? shown : undefined;
  const { selected: checked, ids: checkedIds, choose, toggle, clear } = useSelection(captures && rows);
  const ready = rows.filter(({ draft }) => isReady(draft));

  // After a decision made here, a phone goes on to the next capture.
  const next = IS_PHONE && place.id && decisions.leaving.includes(place.id) ? shown?.id : undefined;
  useLayoutEffect(() => {
    if (next) select("inbox", next);
  }, [next, select]);

  const checkReady = () => choose(ready);
  useMoves("select", [
    current && {
      label: checkedIds.includes(current.id) ? "Deselect" : "Select",
      key: "x",
      run: () => toggle(current),
    },
    { label: "Select those that are ready", key: "shift+x", run: checkReady, isDisabled: ready.length === 0 },
    checked.length > 0 && { label: "Clear the selection", key: "escape", run: clear },
  ]);

  return (
    <Split kind="queue" isEmpty={all.length === 0}>
      <ListPane
        title="Inbox"
        error={error}
        tool={
          ready.length > 1 &&
          !IS_PHONE && (
            <Button look="link" onClick={checkReady}>
              Review {more && "the first "}
              {ready.length} ready
            </Button>
          )
        }
      >
        {overview.folder_problems.map((problem) => (
          <Problem key={problem}>In the watched folder: {problem}</Problem>
        ))}
        {all.length > 0 && (
          <RowList
            label="Inbox"
            rows={all}
            current={shown?.id}
            onEnd={more}
            checked={{ ids: checkedIds, clear }}
          >
            {(row) =>
              !("draft" in row) ? (
                <BatchRow batch={row} />
              ) : IS_PHONE ? (
                <PhoneInboxRow capture={row} decisions={decisions} />
              ) : (
                <InboxRow capture={row} onToggle={() => toggle(row)} />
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
      {checked.length > 0 && <BulkReview captures={checked} decisions={decisions} onDone={clear} />}
      {checked.length === 0 && current && (
        <Review key={current.draft.id} capture={current} decisions={decisions} />
      )}
      {checked.length === 0 && shown && !("draft" in shown) && <BatchReview key={shown.id} batch={shown} />}
      {captures && batches && !shown && checked.length === 0 && <EmptyInbox />}
    </Split>
  );
}

/** A capture reached from a search or a link may be far down the list, and is then put at the top. */
function useCaptures(wanted: string | undefined) {
  const { rows, error, more } = usePages("inbox", { tab: "waiting" });
  const isBeyond = wanted !== undefined && more !== undefined && !rows?.some(({ id }) => id === wanted);
  const { data: far } = useRead("show_capture", { id: wanted ?? "" }, { enabled: isBeyond });
  // An imported row waits in its batch, and has no line of its own in the inbox.
  const belongs =
    isBeyond && far?.status === "pending" && !far.draft.snoozed_until && far.source !== "import";
  return { captures: rows && belongs ? [far, ...rows] : rows, error, more };
}
