import { createContext, use } from "react";

import type { OverviewReply, RecordView, Shelf } from "../api/generated";

export type LedgerName = "actions" | "money" | "people" | "threads" | "notes";
export type ViewName = "inbox" | "settings" | LedgerName;
export type InboxShelf = Shelf | "all";

/** Where the owner is: a view, and the capture or record that is open in it. */
export interface Place {
  view: ViewName;
  shelf?: InboxShelf;
  id?: string;
}

export interface Notice {
  text: string;
  /** What the status bar offers beside it. */
  then?: "undo" | "redo";
  failed?: boolean;
}

export interface Shell {
  overview: OverviewReply;
  place: Place;
  go: (place: Place) => void;
  say: (notice: Notice) => void;
  /** Says why something failed, where there is no better place to show it. */
  complain: (error: unknown) => void;
  /** Adds words to the capture box, and puts the cursor there. */
  type: (text: string) => void;
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("useShell needs the Workspace around it");
  return shell;
}

export function placeOf({ kind, id }: Pick<RecordView, "kind" | "id">): Place {
  const views: Partial<Record<RecordView["kind"], ViewName>> = {
    action: "actions",
    person: "people",
    thread: "threads",
    note: "notes",
  };
  return { view: views[kind] ?? "money", id };
}
