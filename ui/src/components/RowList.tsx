import "./row-list.css";

import { Check } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

import { useKeys } from "../keys/useKeys";
import { type Point, RowMenu } from "../menu/RowMenu";
import { useLayout } from "../panes/layout";
import { useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";
import type { useReorder } from "./useReorder";
import { useRowsInView } from "./useRowsInView";

interface Props<Row> {
  label: string;
  rows: Row[];
  current: string | undefined;
  /** Called as the end comes into view. */
  onEnd?: (() => void) | undefined;
  /** The heading that a row stands under. It is shown where it changes. */
  section?: ((row: Row) => string) | undefined;
  /** The rows that are ticked for something to be done to them all. */
  checked?: { ids: string[]; clear: () => void } | undefined;
  /** False while the current row is only where the keys are, so that Back does not open it. */
  isOpen?: boolean;
  /** In place of opening a row that was moved to, or clicked. */
  onChoose?: (row: Row, click?: MouseEvent) => void;
  /** For rows that can be dragged into another order. */
  reorder?: ReturnType<typeof useReorder>;
  children: (row: Row) => ReactNode;
}

const ROW_HEIGHT = { oneLine: 36, twoLines: 58 };
const MENU_INDENT = 40;

/** A list of any length, of which only the rows in view are drawn. J, K and the arrows move in it. */
export function RowList<Row extends { id: string }>(props: Props<Row>) {
  const { label, rows, current, onEnd, section, checked, isOpen = true, children } = props;
  const { place, arrivals, select, noteShown } = useShell();
  const choose = props.onChoose ?? ((row: Row) => select(place.view, row.id));
  const rowHeight = useLayout().hasOneLineRows ? ROW_HEIGHT.oneLine : ROW_HEIGHT.twoLines;
  const { scroller, list, shown, reveal } = useRowsInView(rows, rowHeight, onEnd);
  const at = rows.findIndex((row) => row.id === current);

  // A phone does not mark the current row, so following it would only hide the new rows above.
  const followed = useRef<string>(undefined);
  useEffect(() => {
    if (at >= 0 && !(IS_PHONE && followed.current === current)) list.scrollToIndex(at);
    followed.current = current;
  }, [at, current, list]);
  // Again after each jump, which forgets it.
  useLayoutEffect(() => {
    noteShown(isOpen ? current : undefined);
    return () => noteShown(undefined);
  }, [current, isOpen, noteShown, arrivals]);

  const goTo = (wanted: number) => () => {
    const row = rows[reveal(wanted)];
    if (row) choose(row);
  };
  const [next, previous] = [goTo(at + 1), goTo(at - 1)];
  useKeys({ j: next, arrowdown: next, k: previous, arrowup: previous, home: goTo(0), end: goTo(Infinity) });

  const [menu, setMenu] = useState<{ id: string; at: Point }>();
  // Its lines are those of the open row, so it must not outlast the row that it was opened on.
  if (menu && menu.id !== current) setMenu(undefined);
  function openMenu(id: string, point: Point) {
    // As in a file manager, or the menu would act on rows other than its own.
    if (!checked?.ids.includes(id)) checked?.clear();
    setMenu({ id, at: point });
  }
  function openMenuOn(row: Row, event: MouseEvent) {
    event.preventDefault();
    // Its lines come from the open row, which a phone does not show beside the list.
    if (IS_PHONE) return;
    choose(row, event);
    openMenu(row.id, { x: event.clientX, y: event.clientY });
  }
  function openMenuByKey() {
    reveal(at);
    // The row may have been out of view, and is drawn only once the list has scrolled.
    requestAnimationFrame(() => {
      const box = (document.getElementById(`row-${current}`) ?? scroller.current)?.getBoundingClientRect();
      if (box && current) openMenu(current, { x: box.left + MENU_INDENT, y: box.bottom });
    });
  }
  function closeMenu() {
    flushSync(() => setMenu(undefined));
    scroller.current?.focus();
  }
  useKeys({ contextmenu: openMenuByKey, "shift+f10": openMenuByKey });

  return (
    <div
      className="row-list"
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={shown.some(({ index }) => index === at) ? `row-${current}` : undefined}
    >
      <div role="presentation" style={{ height: list.getTotalSize() }}>
        {shown.map(({ index, key, start }) => {
          const [row, above] = [rows[index], rows[index - 1]];
          if (!row) return null;
          const heading = section && (!above || section(above) !== section(row)) && section(row);
          return (
            <div
              role="presentation"
              key={key}
              data-index={index}
              ref={list.measureElement}
              style={{ top: start }}
            >
              {heading && (
                <div className="eyebrow" aria-hidden>
                  {heading}
                </div>
              )}
              {/* oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list keeps the focus */}
              <div
                className="row"
                role="option"
                id={`row-${row.id}`}
                aria-selected={index === at}
                aria-checked={checked?.ids.includes(row.id) || undefined}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                {...props.reorder?.(index)}
                onClick={(event) => choose(row, event)}
                onContextMenu={(event) => openMenuOn(row, event)}
              >
                {children(row)}
              </div>
            </div>
          );
        })}
      </div>
      {menu && (
        <RowMenu
          at={menu.at}
          heading={checked?.ids.length ? `${checked.ids.length} selected` : undefined}
          onClose={closeMenu}
        />
      )}
    </div>
  );
}

/** The box that selects a row with the mouse. The row itself says whether it is selected. */
export function RowCheck({ onToggle }: { onToggle?: () => void }) {
  return (
    <span className="row-check" role="presentation" title="Select (X)" onClick={onToggle}>
      <Check aria-hidden />
    </span>
  );
}
