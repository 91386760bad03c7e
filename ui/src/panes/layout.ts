import { createContext, use } from "react";

/** A pane's width and its limits, in pixels. */
export interface Extent {
  width: number;
  min: number;
  max: number;
  /** `undefined` returns the pane to its usual width. */
  resize: (width: number | undefined) => void;
}

export interface Layout {
  /** Absent while the list has the whole width. */
  list?: Extent | undefined;
  hasOneLineRows: boolean;
  /** What the list leaves for the open row and its dock. */
  detailWidth: number;
  dockWidth: number;
  resizeDock: Extent["resize"];
  /** Whether the last dock to load had anything in it. */
  wasDockOpen: boolean;
  setDockOpen: (isOpen: boolean) => void;
}

export const LayoutContext = createContext<Layout | undefined>(undefined);

export function useLayout(): Layout {
  const layout = use(LayoutContext);
  if (!layout) throw new Error("useLayout needs a Split around it");
  return layout;
}

export function clamp(width: number, min: number, max: number): number {
  return Math.round(Math.max(min, Math.min(width, max)));
}
