import "../activity/activity.css";

import { Banknote } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { ActivityTable, NEWEST_FIRST, type Order } from "../activity/ActivityTable";
import { OpenRecord } from "../activity/OpenRecord";
import { SelectionBar } from "../activity/SelectionBar";
import { Totals } from "../activity/Totals";
import { useCursor } from "../activity/useCursor";
import { useTicks } from "../activity/useTicks";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { useKept } from "../components/useKept";
import { FilterBox } from "../find/FilterBox";
import { ImportLink } from "../imports/ImportLink";
import { AddByHand } from "../ledger/AddByHand";
import { useMoves } from "../menu/useMoves";
import { Split } from "../panes/Split";
import { TABS } from "./tabs";

/** Expenses, income, debts and transfers as one table. It has the whole width until a record is opened. */
export function Activity() {
  const [filter = "", setFilter] = useKept<string>("activity filter");
  const [order = NEWEST_FIRST, setOrder] = useKept<Order>("activity order");
  // A new filter or order starts the table at its top.
  const [drawing, setDrawing] = useState(0);
  const request = { filter, within: "kind:money" };
  const pages = usePages("find", { ...request, ...order });
  const { data: sums, isPlaceholderData: isStale } = useRead("find_totals", request, { keep: true });
  const cursor = useCursor(pages);
  const { rows, current, opened } = cursor;
  const ticks = useTicks(rows ?? [], request, cursor.closeOn);
  const isSelecting = ticks.ids.length > 0;

  function restart() {
    cursor.reset();
    setDrawing(drawing + 1);
  }
  function choose(next: string) {
    setFilter(next);
    ticks.clear();
    restart();
  }
  useMoves("open", [
    current && !opened && !isSelecting && { label: "Open", key: "enter", run: () => cursor.open(current) },
    opened && { label: "Close the record", key: "escape", run: cursor.close },
  ]);
  useMoves("select", [
    current && {
      label: ticks.ids.includes(current.id) ? "Deselect" : "Select",
      key: "x",
      run: () => ticks.toggle(current),
    },
    current && { label: "Select all", key: "shift+x", run: ticks.selectAll },
    isSelecting && { label: "Clear the selection", key: "escape", run: ticks.clear },
  ]);

  // Until the totals of a cleared filter arrive, those on show are the old ones.
  const hasNoMoney = sums?.count === 0 && !isStale && !filter;
  return (
    <Split kind="table" isEmpty={!opened}>
      <ListPane
        title="Money"
        tabs={TABS}
        tool={<AddByHand blank={{ kind: "transaction", direction: "out" }} />}
        filters={!hasNoMoney && <FilterBox value={filter} onChange={choose} />}
        error={pages.error}
      >
        {hasNoMoney ? (
          <Empty
            icon={Banknote}
            title="No money yet"
            examples={[["groceries 42.10", "An expense, with its category"]]}
          >
            Every expense, income, debt and transfer is listed here, newest first. <ImportLink />
          </Empty>
        ) : (
          <>
            <ActivityTable
              drawing={drawing}
              cursor={cursor}
              ticks={ticks}
              count={sums?.count}
              order={order}
              onOrder={(next) => {
                setOrder(next);
                restart();
              }}
              onEnd={pages.more}
            />
            <footer className="activity-foot">
              {isSelecting ? (
                <SelectionBar ticks={ticks} count={sums?.count} />
              ) : (
                <Totals sums={sums} filter={filter} onClear={filter ? () => choose("") : undefined} />
              )}
            </footer>
          </>
        )}
      </ListPane>
      {opened && <OpenRecord key={opened.id} record={opened} onClose={cursor.close} />}
    </Split>
  );
}
