import "./actions.css";

import { CircleCheck } from "lucide-react";
import { Suspense, lazy, useState } from "react";

import type { ActionTab, RecordView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { useTab } from "../components/Tabs";
import { useKept } from "../components/useKept";
import { useSelection } from "../components/useSelection";
import { BulkRecords } from "../find/BulkRecords";
import { FilterBox } from "../find/FilterBox";
import { SaveFilter } from "../find/SavedFilters";
import { type Formats, useFormats } from "../format/locale";
import { AddByHand } from "../ledger/AddByHand";
import { Ledger } from "../ledger/Ledger";
import { Split } from "../panes/Split";
import { Week } from "../week/Week";
import { type CalendarTab, TABS, isCalendarTab } from "./tabs";

const Calendar = lazy(() => import("./Calendar").then(({ Calendar: calendar }) => ({ default: calendar })));

type ListTab = ActionTab | "lists";

/** What each tab lists, as a filter. */
const WITHIN: Record<ListTab, string> = {
  open: "kind:action is:open -is:someday",
  waiting: "is:waiting -is:someday",
  someday: "is:someday",
  lists: "kind:list is:open",
  done: "kind:action is:done",
};

const EMPTY: Record<ListTab, [title: string, says: string, example: string, gives: string]> = {
  open: [
    "Nothing to do",
    "Things to do and appointments gather here, soonest first.",
    "dentist fri 3pm",
    "An action with its day and time",
  ],
  waiting: [
    "Not waiting on anything",
    "What someone else must do first is kept here, and flagged if it takes too long.",
    "waiting on Noor for the lease",
    "An action that waits",
  ],
  someday: [
    "Nothing for someday",
    "What you may do one day is kept here, out of Today and the flags.",
    "someday learn the cello",
    "An action with no day",
  ],
  lists: [
    "No lists yet",
    "An action with steps is a list, which you can tick off, clear and use again.",
    "add milk and eggs to the shopping list",
    "A list with two steps",
  ],
  done: [
    "Nothing done yet",
    "What you tick off is kept here, latest first.",
    "buy milk",
    "An action to tick off",
  ],
};

export function ActionsView() {
  const tab = useTab(TABS);
  return isCalendarTab(tab) ? <Calendars tab={tab} /> : <List key={tab} tab={tab} />;
}

/** The tabs are outside what is loaded on first use, so that they take keys meanwhile. */
function Calendars({ tab }: { tab: CalendarTab }) {
  const formats = useFormats();
  const [day, setDay] = useState(() => formats.today());
  return (
    <Split isEmpty>
      <ListPane
        title="Actions"
        tabs={TABS}
        tool={<AddByHand blank={{ kind: "action", date: day }} staysHere />}
      />
      <Suspense>
        {tab === "calendar" ? (
          <Calendar chosen={day} onChoose={setDay} />
        ) : (
          <Week key={tab} isOneDay={tab === "day"} chosen={day} onChoose={setDay} />
        )}
      </Suspense>
    </Split>
  );
}

function List({ tab }: { tab: ListTab }) {
  const formats = useFormats();
  const [filter = "", setFilter] = useKept<string>("action filter");
  // A whole tab is read straight from its index.
  const pages = usePages(
    "actions",
    tab === "lists" || filter ? { filter: `${WITHIN[tab]} ${filter}` } : { tab },
  );
  const { ids, choose, toggle, clear } = useSelection(pages.rows);

  const [title, says, ...example] = EMPTY[tab];
  const isFiltered = filter !== "";
  return (
    <Ledger
      title="Actions"
      tabs={TABS}
      filters={
        (isFiltered || pages.rows?.length !== 0) && (
          <FilterBox value={filter} onChange={setFilter}>
            {isFiltered && <SaveFilter filter={`${WITHIN[tab]} ${filter}`} />}
          </FilterBox>
        )
      }
      pages={pages}
      section={tab === "someday" || tab === "lists" ? undefined : (record) => heading(record, formats)}
      knownDay={({ date }) => (date && tab !== "done" && isThisWeek(date, formats) ? date : undefined)}
      selection={{
        ids,
        toggle,
        selectAll: () => choose(pages.rows ?? []),
        clear,
        pane: <BulkRecords ids={ids} rows={pages.rows ?? []} isOfActions onDone={clear} />,
      }}
      blank={{ kind: "action", waiting: tab === "waiting", someday: tab === "someday" }}
      empty={
        <Empty
          icon={CircleCheck}
          title={isFiltered ? "No action fits the filter" : title}
          examples={isFiltered ? [] : [example]}
        >
          {isFiltered ? "Take away a chip above to see more." : says}
        </Empty>
      }
    />
  );
}

function isThisWeek(day: string, formats: Formats): boolean {
  return !formats.isPast(day) && formats.daysUntil(day) < 7;
}

function heading({ done, done_on, date }: RecordView, formats: Formats): string {
  if (done) return done_on ? formats.day(done_on) : "Earlier";
  if (!date) return "No date";
  if (formats.isPast(date)) return "Overdue";
  return isThisWeek(date, formats) ? formats.day(date) : "Later";
}
