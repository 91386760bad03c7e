import "./actions.css";

import { CircleCheck } from "lucide-react";
import { Suspense, lazy, useState } from "react";

import type { ActionTab, Priority, RecordView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { useTab } from "../components/Tabs";
import { useKept } from "../components/useKept";
import { useSelection } from "../components/useSelection";
import { type Formats, useFormats } from "../format/locale";
import { AddByHand } from "../ledger/AddByHand";
import { Ledger } from "../ledger/Ledger";
import { PlaceFilter } from "../ledger/PlaceFilter";
import { Split } from "../panes/Split";
import { BulkActions } from "./BulkActions";
import { TABS } from "./tabs";

const Calendar = lazy(() => import("./Calendar").then(({ Calendar: calendar }) => ({ default: calendar })));

const EMPTY: Record<ActionTab, [title: string, says: string, example: string, gives: string]> = {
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
  done: [
    "Nothing done yet",
    "What you tick off is kept here, latest first.",
    "buy milk",
    "An action to tick off",
  ],
};

export function ActionsView() {
  const tab = useTab(TABS);
  const [filter = {}, setFilter] = useKept<Filter>("action filter");
  if (tab !== "calendar") return <List key={tab} tab={tab} filter={filter} onFilter={setFilter} />;
  return <CalendarTab />;
}

/** The tabs are outside what is loaded on first use, so that they take keys meanwhile. */
function CalendarTab() {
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
        <Calendar chosen={day} onChoose={setDay} />
      </Suspense>
    </Split>
  );
}

interface Filter {
  within?: string | undefined;
  priority?: Priority | undefined;
}

function List({
  tab,
  filter,
  onFilter,
}: {
  tab: ActionTab;
  filter: Filter;
  onFilter: (filter: Filter) => void;
}) {
  const formats = useFormats();
  const pages = usePages("actions", { tab, ...filter });
  const { selected, ids, choose, toggle, clear } = useSelection(pages.rows);

  const [title, says, ...example] = EMPTY[tab];
  const isFiltered = filter.within !== undefined || filter.priority !== undefined;
  return (
    <Ledger
      title="Actions"
      tabs={TABS}
      filters={
        (isFiltered || pages.rows?.length !== 0) && (
          <>
            <PlaceFilter
              all="Everywhere"
              kinds={["thread", "person", "bucket"]}
              value={filter.within}
              onChange={(within) => onFilter({ ...filter, within })}
            />
            <select
              aria-label="Priority"
              value={filter.priority ?? ""}
              onChange={({ target }) =>
                onFilter({ ...filter, priority: (target.value || undefined) as Priority })
              }
            >
              <option value="">Any priority</option>
              <option value="high">High</option>
              <option value="medium">Medium</option>
              <option value="low">Low</option>
            </select>
          </>
        )
      }
      pages={pages}
      section={tab === "someday" ? undefined : (record) => heading(record, formats)}
      knownDay={({ date }) => (date && tab !== "done" && isThisWeek(date, formats) ? date : undefined)}
      selection={{
        ids,
        toggle,
        selectAll: () => choose(pages.rows ?? []),
        clear,
        pane: <BulkActions records={selected} onDone={clear} />,
      }}
      blank={{ kind: "action", waiting: tab === "waiting", someday: tab === "someday" }}
      empty={
        <Empty
          icon={CircleCheck}
          title={isFiltered ? "No action fits the filter" : title}
          examples={isFiltered ? [] : [example]}
        >
          {isFiltered ? "Choose another above to see more." : says}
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
