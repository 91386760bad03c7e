import { Sun } from "lucide-react";

import { useRead } from "../api/engine";
import type { RecordView, Section, Suggestion, TodayRow } from "../api/generated";
import { TodaysEvents } from "../calendars/TodaysEvents";
import { Empty } from "../components/Empty";
import { KindIcon } from "../components/KindIcon";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { whenOf } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { AddByHand } from "../ledger/AddByHand";
import { Detail } from "../ledger/Detail";
import { RecordRow } from "../ledger/RecordRow";
import { Split } from "../panes/Split";
import { ReviewOf } from "../review/ReviewOf";
import { useShell } from "../shell/context";
import { MoveOverdue } from "./MoveOverdue";
import { useOrder } from "./useOrder";

const HEADINGS: Record<Section, string> = {
  live_jobs: "Live jobs",
  overdue: "Overdue",
  due: "Due today",
  suggested: "Due, and still in the inbox",
  scheduled: "Scheduled",
  debts: "Debts falling due",
  waiting: "Waiting on",
  week_ahead: "The week ahead",
  happened: "What happened today",
};

const asRecord = (row: TodayRow & RecordView): RecordView => ({ ...row, section: row.thread_section });

export function TodayView() {
  const { place } = useShell();
  const formats = useFormats();
  const { data, error } = useRead("today", {});
  const { rows, current } = useCurrent(data, place);
  const reorder = useOrder(rows ?? [], current);
  const isOfToday = ({ section }: TodayRow) => section === "due" || section === "happened";
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane
        title="Today"
        error={error}
        tool={<AddByHand blank={{ kind: "action", date: formats.today() }} staysHere />}
        filters={<MoveOverdue rows={data ?? []} />}
      >
        <TodaysEvents />
        {rows && current && (
          <RowList
            label="Today"
            rows={rows}
            current={current.id}
            reorder={reorder}
            section={({ section }) => HEADINGS[section]}
          >
            {(row) =>
              "suggested_in" in row ? (
                <SuggestionRow suggestion={row} />
              ) : (
                <RecordRow record={asRecord(row)} knownDay={isOfToday(row) ? formats.today() : undefined} />
              )
            }
          </RowList>
        )}
      </ListPane>
      {current &&
        ("suggested_in" in current ? (
          <ReviewOf key={current.id} id={current.suggested_in} />
        ) : (
          <Detail key={current.id} record={asRecord(current)} />
        ))}
      {rows?.length === 0 && (
        <Empty
          icon={Sun}
          title="A clear day"
          examples={[["call the bank today 4pm", "An action for today, with a reminder"]]}
        >
          What is overdue or due, what you are waiting on, debts falling due and the week ahead show here.
        </Empty>
      )}
    </Split>
  );
}

function SuggestionRow({ suggestion }: { suggestion: Suggestion }) {
  const formats = useFormats();
  return (
    <div className="record-row suggestion">
      <KindIcon item={suggestion} />
      <div>
        <div className="row-line">
          <span className="clipped" dir="auto">
            {capitalised(firstLine(suggestion.title))}
          </span>
          <span className="chip">Suggested</span>
        </div>
        <div className="row-line quiet">
          <span className="clipped">{whenOf(suggestion, formats)}</span>
        </div>
      </div>
    </div>
  );
}
