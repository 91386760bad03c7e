import { ArrowDown, ArrowUp } from "lucide-react";
import type { MouseEvent } from "react";

import { useRead } from "../api/engine";
import type { FoundRecord, SortBy } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { RowCheck, RowList } from "../components/RowList";
import { accountsOf } from "../format/item";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { useLayout } from "../panes/layout";
import type { Cursor } from "./useCursor";
import type { Ticks } from "./useTicks";
import { asideOf, categoriesOf, dayOf, figureOf, kindOf, titleOf } from "./words";

export interface Order {
  sort: SortBy;
  rising: boolean;
}

export const NEWEST_FIRST: Order = { sort: "date", rising: false };

interface Props {
  /** When it changes, the rows are scrolled to the top. */
  drawing: number;
  cursor: Cursor;
  ticks: Ticks;
  /** Of all the rows, paged in or not. */
  count: number | undefined;
  order: Order;
  onOrder: (order: Order) => void;
  onEnd: (() => void) | undefined;
}

/** Narrower than this, the table is only a list of titles and amounts. */
const CRAMPED = 400;

/** Each column, and the width of table that has room for it. */
const COLUMNS: [name: SortBy | "kind", label: string, needs: number][] = [
  ["date", "Date", CRAMPED],
  ["title", "Title", 0],
  ["kind", "Kind", 900],
  ["category", "Category", 500],
  ["account", "Account", 680],
  ["thread", "Thread", 1000],
  ["amount", "Amount", 0],
];

export function ActivityTable({ drawing, cursor, ticks, count, order, onOrder, onEnd }: Props) {
  const { rows, current, opened } = cursor;
  const { list, detailWidth } = useLayout();
  const width = list?.width ?? detailWidth;
  const { data: known } = useRead("vocabulary", {});
  const unused = [known?.accounts.length === 0 && "account", known?.threads.length === 0 && "thread"];
  const columns = COLUMNS.filter(([name, , needs]) => needs <= width && !unused.includes(name));
  const isSelecting = ticks.ids.length > 0;

  function sortBy(sort: SortBy) {
    const isNames = sort !== "date" && sort !== "amount";
    onOrder({ sort, rising: sort === order.sort ? !order.rising : isNames });
  }
  function choose(row: FoundRecord, click?: MouseEvent) {
    if (!click) cursor.move(row);
    else if (click.type === "contextmenu") (ticks.ids.includes(row.id) ? cursor.move : cursor.open)(row);
    else if (click.shiftKey) ticks.extend(row, current);
    else if (isSelecting || (click.target as Element).closest(".select-cell")) ticks.toggle(row);
    else cursor.open(row);
  }
  const extend = (by: number) => () => {
    const row = current && rows?.[rows.indexOf(current) + by];
    if (row) ticks.extend(row, current);
  };
  useKeys({ "shift+j": extend(1), "shift+k": extend(-1) });

  return (
    <div className="activity-table" data-cramped={width < CRAMPED || undefined}>
      <div className="activity-line headings">
        <label className="select-cell" title="Select all (Shift X)">
          <input
            type="checkbox"
            aria-label="Select all"
            disabled={!count}
            checked={isSelecting && ticks.ids.length === count}
            onChange={({ target }) => (target.checked ? ticks.selectAll() : ticks.clear())}
          />
        </label>
        {columns.map(([name, label]) => (
          <span key={name} data-column={name}>
            {name === "kind" ? label : <SortButton label={label} sort={name} order={order} onSort={sortBy} />}
          </span>
        ))}
      </div>
      {rows?.length === 0 && <p className="quiet no-rows">Nothing fits these filters.</p>}
      {rows && rows.length > 0 && (
        <RowList
          key={drawing}
          label="Money"
          rows={rows}
          current={current?.id}
          isOpen={opened !== undefined}
          checked={ticks}
          onChoose={choose}
          onEnd={onEnd}
        >
          {(row) => <Cells row={row} columns={columns.map(([name]) => name)} />}
        </RowList>
      )}
    </div>
  );
}

interface SortProps {
  label: string;
  sort: SortBy;
  order: Order;
  onSort: (sort: SortBy) => void;
}

function SortButton({ label, sort, order, onSort }: SortProps) {
  const Arrow = order.rising ? ArrowUp : ArrowDown;
  const isSorted = sort === order.sort;
  return (
    <button
      type="button"
      aria-label={
        isSorted
          ? `${label}, sorted ${order.rising ? "rising" : "falling"}`
          : `Sort by ${label.toLowerCase()}`
      }
      aria-pressed={isSorted}
      onClick={() => onSort(sort)}
    >
      {label}
      {isSorted && <Arrow aria-hidden />}
    </button>
  );
}

function Cells({ row, columns }: { row: FoundRecord; columns: (SortBy | "kind")[] }) {
  const formats = useFormats();
  const texts = {
    date: formats.tableDay(dayOf(row, formats)),
    kind: kindOf(row),
    category: categoriesOf(row),
    account: accountsOf(row),
    thread: row.thread,
    amount: figureOf(row, formats),
  };
  // The title is read out first, though it is drawn after the date.
  return (
    <div className="activity-line" data-counts-as={row.counts_as} data-status={row.status}>
      <span className="select-cell">
        <RowCheck />
      </span>
      <span data-column="title">
        <KindIcon item={row} />
        <span className="clipped" dir="auto">
          {titleOf(row, formats)}
        </span>
        <span className="clipped quiet">{asideOf(row, formats)}</span>
      </span>
      {columns.map(
        (name) =>
          name !== "title" && (
            <span key={name} className="clipped" data-column={name} title={texts[name]}>
              {texts[name]}
            </span>
          ),
      )}
    </div>
  );
}
