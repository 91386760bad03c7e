import { Search } from "lucide-react";
import { useState } from "react";

import { Totals } from "../activity/Totals";
import { useTicks } from "../activity/useTicks";
import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { useTab } from "../components/Tabs";
import { useKept } from "../components/useKept";
import { Ledger } from "../ledger/Ledger";
import { useShell } from "../shell/context";
import { BulkRecords } from "./BulkRecords";
import { FilterBox } from "./FilterBox";
import { FoundCaptures } from "./FoundCaptures";
import { SaveFilter, SavedFilters } from "./SavedFilters";

const TABS = [
  ["records", "Records"],
  ["captures", "Your own words"],
] as const;
/** No record fits it. */
const NOTHING = "kind:note kind:action";

/** Everything that fits a filter, with its count and totals. */
export function FindView() {
  const { place, arrivals } = useShell();
  const tab = useTab(TABS);
  const [filter = "", setFilter] = useKept<string>("find filter");
  const [arrived, setArrived] = useState<number>();
  if (arrived !== arrivals) {
    setArrived(arrivals);
    if (place.filter !== undefined) setFilter(place.filter);
  }
  const hasRecords = filter !== "" && tab === "records";
  const request = { filter: hasRecords ? filter : NOTHING };
  const pages = usePages("find", request);
  const { data: sums } = useRead("find_totals", request, { keep: true });
  const ticks = useTicks(pages.rows ?? [], request);
  return (
    <Ledger
      title="Find"
      tabs={TABS}
      filters={
        <FilterBox value={filter} onChange={(next) => (setFilter(next), ticks.clear())}>
          {filter && <SaveFilter filter={filter} />}
        </FilterBox>
      }
      pages={pages}
      selection={{
        ...ticks,
        pane: <BulkRecords ids={ticks.ids} rows={pages.rows ?? []} onDone={ticks.clear} />,
      }}
      foot={
        hasRecords &&
        Boolean(sums?.count) && (
          <footer className="activity-foot">
            <Totals sums={sums} filter={filter} />
          </footer>
        )
      }
      empty={
        hasRecords ? (
          <Empty icon={Search} title="Nothing fits the filter" examples={[]}>
            Take away a chip to see more. Captures that you have not accepted are under “Your own words”.
          </Empty>
        ) : filter ? (
          <FoundCaptures words={filter} />
        ) : (
          <SavedFilters />
        )
      }
    />
  );
}
