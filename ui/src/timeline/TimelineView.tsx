import { Clock, History, Quote } from "lucide-react";
import { useMemo } from "react";

import { useRead } from "../api/engine";
import type { TimelineRow, TimelineTab } from "../api/generated";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useTab } from "../components/Tabs";
import { useCurrent } from "../components/useCurrent";
import { useFormats } from "../format/locale";
import { firstLine } from "../format/words";
import { summary } from "../inbox/InboxRow";
import { Detail } from "../ledger/Detail";
import { RecordRow } from "../ledger/RecordRow";
import { Split } from "../panes/Split";
import { ReviewOf } from "../review/ReviewOf";
import { useShell } from "../shell/context";
import { PastImports } from "./PastImports";
import { TABS } from "./tabs";

const EMPTY: Record<TimelineTab, [title: string, says: string]> = {
  everything: [
    "Nothing has happened yet",
    "Every capture is kept here for good, whatever you decide about it.",
  ],
  decisions: [
    "No decisions yet",
    "What you accept, reject, change and delete on this device is listed here.",
  ],
  rejected: [
    "Nothing rejected",
    "A rejected capture keeps its words, and can go back to the inbox from here.",
  ],
  snoozed: ["Nothing snoozed", "A snoozed capture waits here until its time, and can be woken early."],
  deleted: ["Nothing deleted", "A record that you delete can be restored from here."],
};

export function TimelineView() {
  const tab = useTab(TABS);
  return tab === "imports" ? <PastImports /> : <List key={tab} tab={tab} />;
}

function List({ tab }: { tab: TimelineTab }) {
  const { place } = useShell();
  const formats = useFormats();
  const { rows: page, error, more } = usePages("timeline", { tab });
  // A capture reached from a search or a record may be years down the list.
  const isBeyond =
    tab === "everything" &&
    place.id !== undefined &&
    more !== undefined &&
    !page?.some(({ id }) => id === place.id);
  const { data: far } = useRead("show_capture", { id: place.id ?? "" }, { enabled: isBeyond });
  // `useCurrent` takes a new object for a changed row.
  const farRow = useMemo((): TimelineRow | undefined => far && { event: "capture", ...far }, [far]);
  const { rows, current } = useCurrent(page && farRow && isBeyond ? [farRow, ...page] : page, place);
  const [title, says] = EMPTY[tab];
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane title="Timeline" tabs={TABS} error={error}>
        {rows && current && (
          <RowList
            label="Timeline"
            rows={rows}
            current={current.id}
            onEnd={more}
            section={(row) => formats.day(formats.dayOf(timeOf(row)))}
          >
            {(row) =>
              tab === "deleted" && row.event === "step" && row.record ? (
                <RecordRow record={row.record} />
              ) : (
                <Row moment={row} />
              )
            }
          </RowList>
        )}
      </ListPane>
      {current && <Subject key={current.id} moment={current} />}
      {rows?.length === 0 && (
        <Empty
          icon={Clock}
          title={title}
          examples={tab === "everything" ? [["slept badly", "A capture, kept as a note"]] : []}
        >
          {says}
        </Empty>
      )}
    </Split>
  );
}

function timeOf(moment: TimelineRow): string {
  return moment.event === "capture" ? moment.written_at : moment.at;
}

function Row({ moment }: { moment: TimelineRow }) {
  const formats = useFormats();
  const wakes = moment.event === "capture" && moment.status === "pending" && moment.draft.snoozed_until;
  return (
    <div className="record-row">
      {moment.event === "capture" ? <Quote aria-hidden /> : <History aria-hidden />}
      <div>
        <div className="row-line">
          <span className="clipped" dir="auto">
            {moment.event === "capture" ? firstLine(moment.text) : moment.label}
          </span>
          <span className="quiet">{formats.clock(timeOf(moment))}</span>
        </div>
        {moment.event === "capture" && (
          <div className="row-line quiet">
            <span className="clipped">
              {wakes
                ? `Snoozed until ${formats.moment(wakes)}`
                : [STATES[moment.status], summary(moment)].filter(Boolean).join(" · ")}
            </span>
          </div>
        )}
      </div>
    </div>
  );
}

const STATES: Record<string, string> = {
  pending: "In the inbox",
  accepted: "Accepted",
  rejected: "Rejected",
};

function Subject({ moment }: { moment: TimelineRow }) {
  if (moment.event === "capture") return <ReviewOf id={moment.id} />;
  if (moment.capture) return <ReviewOf id={moment.capture} />;
  if (moment.record) return <Detail record={moment.record} />;
  return (
    <Empty icon={History} title={moment.label}>
      This step changed no record.
    </Empty>
  );
}
