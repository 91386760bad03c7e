import { type ReactNode, useEffect } from "react";

import { Splitter } from "../panes/Splitter";
import { clamp, useLayout } from "../panes/layout";

/** A pane asks for both, and the room that it has decides which one is drawn. */
export type Placement = "beside" | "inline";

interface Props {
  placement: Placement;
  /** The width that the pane beside it must keep. */
  paneNeeds: number;
  /** Undefined while that is not yet known. */
  isEmpty: boolean | undefined;
  children: ReactNode;
}

const WIDTH = { min: 200, max: 480 };

/** Puts the dock beside its pane or inside it, and folds it away when it is empty. */
export function DockFrame({ placement, paneNeeds, isEmpty, children }: Props) {
  const { detailWidth, dockWidth, resizeDock, wasDockOpen, setDockOpen } = useLayout();
  useEffect(() => {
    if (isEmpty !== undefined) setDockOpen(!isEmpty);
  }, [isEmpty, setDockOpen]);

  const [min, max] = [WIDTH.min, Math.min(WIDTH.max, detailWidth - paneNeeds)];
  const fitsBeside = max >= min;
  if (placement === "inline")
    return !fitsBeside && isEmpty === false && <div className="dock inline">{children}</div>;
  // While it loads it stays as it was for the last row, or it would blink at every step down a list.
  if (!fitsBeside || (isEmpty ?? !wasDockOpen)) return null;

  const width = clamp(dockWidth, min, max);
  return (
    <aside className="dock-frame" aria-label="Context" style={{ width }}>
      <Splitter
        label="Width of the dock"
        extent={{ width, min, max, resize: resizeDock }}
        edge="left"
        keys={["{", "}"]}
      />
      <div className="dock beside">{children}</div>
    </aside>
  );
}
