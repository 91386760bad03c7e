import "./panes.css";

import { Children, type ReactNode, useCallback, useState } from "react";

import { useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";
import { LayoutContext, clamp } from "./layout";
import { useStoredWidth } from "./useStoredWidth";

interface Props {
  /** Views of one kind share a list width, so that the edge stays still between them. */
  kind?: keyof typeof LIST_SHARE;
  /** With nothing to list, the list shrinks to its header and the view has the room. */
  isEmpty: boolean;
  children: ReactNode;
}

/** A queue is worked through in the open row, and a ledger is read in its list. A table has columns to keep. */
const LIST_SHARE = { queue: 0.27, ledger: 0.45, table: 0.56 };
const LIST = { min: 240, usualMax: 760 };
const USUAL_DOCK = 248;
const MIN_DETAIL = 420;
/** Under this, the list goes above the open row. */
const TWO_PANES = 565;
const ONE_LINE_ROWS = 460;
const TWO_COLUMN_DETAIL = 570;

/** A view's list and its open row. It measures itself, as WebKit's container queries take no account of zoom. */
export function Split({ kind = "ledger", isEmpty, children }: Props) {
  const [total, setTotal] = useState(0);
  const measure = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setTotal(element.offsetWidth));
    observer.observe(element);
    setTotal(element.offsetWidth);
    return () => observer.disconnect();
  }, []);
  const [chosen, resize] = useStoredWidth(`${kind} list`);
  const [dockWidth = USUAL_DOCK, resizeDock] = useStoredWidth("dock");
  const [wasDockOpen, setDockOpen] = useState(false);

  // A phone shows the list, which comes first, or else the row that was tapped.
  const isOpen = useShell().place.id !== undefined && !isEmpty;
  const shown = IS_PHONE ? Children.toArray(children).slice(0, isOpen || isEmpty ? undefined : 1) : children;
  const isStacked = IS_PHONE || total < TWO_PANES;
  const [min, max] = [LIST.min, Math.max(LIST.min, total - MIN_DETAIL)];
  const width = clamp(chosen ?? Math.min(total * LIST_SHARE[kind], LIST.usualMax), min, max);
  const list = isStacked || isEmpty ? undefined : { width, min, max, resize };
  const detailWidth = total - (list?.width ?? 0);
  // A list above the open row is short of height, more than of width.
  const hasOneLineRows =
    !IS_PHONE && kind !== "queue" && (isStacked || (list?.width ?? total) >= ONE_LINE_ROWS);
  return (
    <main
      ref={measure}
      className="split"
      data-empty={isEmpty || undefined}
      data-stacked={(isStacked && !isEmpty && !IS_PHONE) || undefined}
      data-open={(IS_PHONE && isOpen) || undefined}
      data-one-line-rows={hasOneLineRows || undefined}
      data-narrow-detail={detailWidth < TWO_COLUMN_DETAIL || undefined}
    >
      <LayoutContext
        value={{ list, hasOneLineRows, detailWidth, dockWidth, resizeDock, wasDockOpen, setDockOpen }}
      >
        {total > 0 && shown}
      </LayoutContext>
    </main>
  );
}
