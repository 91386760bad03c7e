import "./row-list.css";

import { Check } from "lucide-react";
import { type ReactNode, useEffect } from "react";

import { useKeys } from "../keys/useKeys";
import { useRowsInView } from "./useRowsInView";

interface Props<Row> {
  label: string;
  rows: Row[];
  current: string | undefined;
  onCurrent: (id: string) => void;
  /** Called as the end comes into view. */
  onEnd?: (() => void) | undefined;
  /** The heading that a row stands under. It is shown where it changes. */
  section?: ((row: Row) => string) | undefined;
  isChecked?: (row: Row) => boolean;
  children: (row: Row) => ReactNode;
}

const ROW_HEIGHT = 58;

/** A list of any length, of which only the rows in view are drawn. J, K and the arrows move in it. */
export function RowList<Row extends { id: string }>(props: Props<Row>) {
  const { label, rows, current, onCurrent, onEnd, section, isChecked, children } = props;
  const { scroller, list, shown, reveal } = useRowsInView(rows, ROW_HEIGHT, onEnd);
  const at = rows.findIndex((row) => row.id === current);

  useEffect(() => {
    if (at >= 0) list.scrollToIndex(at);
  }, [at, list]);

  const goTo = (wanted: number) => () => {
    const row = rows[reveal(wanted)];
    if (row) onCurrent(row.id);
  };
  const [next, previous] = [goTo(at + 1), goTo(at - 1)];
  useKeys({ j: next, arrowdown: next, k: previous, arrowup: previous, home: goTo(0), end: goTo(Infinity) });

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
                aria-checked={isChecked?.(row) || undefined}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                onClick={() => onCurrent(row.id)}
              >
                {children(row)}
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** The box that selects a row with the mouse. The row itself says whether it is selected. */
export function RowCheck({ onToggle }: { onToggle: () => void }) {
  return (
    <span className="row-check" role="presentation" title="Select (X)" onClick={onToggle}>
      <Check aria-hidden />
    </span>
  );
}
