import { createContext, use } from "react";

import type { LessonView, LikeIt, OverviewReply, RecordView } from "../api/generated";

export type ViewName =
  | "inbox"
  | "today"
  | "actions"
  | "list"
  | "find"
  | "money"
  | "people"
  | "threads"
  | "notes"
  | "timeline"
  | "flags"
  | "insights"
  | "settings";

/** Where the owner is: a view, one of its tabs, and the capture or record that is open in it. */
export interface Place {
  view: ViewName;
  /** Unset, the first. */
  tab?: string;
  id?: string;
  /** For Find. */
  filter?: string;
}

export interface Notice {
  text: string;
  /** What the status bar offers beside it. */
  then?: "undo" | "redo";
  /** What an accept has just taught, which the status bar offers to forget. */
  lessons?: LessonView[] | undefined;
  /** What a correction of the record `id` could also do to the rows like it. */
  like?: (LikeIt & { id: string }) | undefined;
  failed?: boolean;
  /** It would mislead in any other view, as a failure would. */
  staysInView?: boolean;
}

export interface Shell {
  overview: OverviewReply;
  place: Place;
  /** Goes up with each jump, even one within a view. */
  arrivals: number;
  go: (place: Place) => void;
  /** Opens a row of a view's list, without making a step for Back. `undefined` closes it. */
  select: (view: ViewName, id: string | undefined) => void;
  /** Tells Back which row is open. */
  noteShown: (id: string | undefined) => void;
  say: (notice: Notice) => void;
  /** Says why something failed, where there is no better place to show it. */
  complain: (error: unknown) => void;
  /** Says what a step did and offers to undo it, or says why it failed. */
  report: (step: Promise<{ step: string }>) => void;
  /** Adds words to the capture box, and puts the cursor there. */
  type: (text: string) => void;
  /** Shows the suggestion that ticking off a payment made. */
  offer: (capture: string) => void;
  /** The thread or bucket that is open, which new captures are made in. */
  thread: RecordView | undefined;
  setThread: (thread: RecordView | undefined) => void;
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("useShell needs the Workspace around it");
  return shell;
}

export function placeOf(record: Pick<RecordView, "kind" | "id"> & Partial<RecordView>): Place {
  const { id } = record;
  if (record.status === "deleted") return { view: "timeline", tab: "deleted", id };
  switch (record.kind) {
    case "action":
      return { view: "actions", tab: record.done ? "done" : record.someday ? "someday" : "open", id };
    case "person":
      return { view: "people", id };
    case "thread":
    case "bucket":
      return { view: "threads", tab: record.kind, id };
    case "note":
      return { view: "notes", id };
    case "account":
      return { view: "money", tab: "accounts", id };
    case "budget":
      return { view: "money", tab: "budgets", id };
    default:
      return { view: "money", tab: "activity", id };
  }
}
