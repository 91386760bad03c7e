import type { FlagKind, Topic } from "../api/generated";

export const TOPICS: Record<Topic, string> = {
  duplicate: "Duplicates",
  contradiction: "Contradictions",
  overdue: "Long overdue",
  long_wait: "Long waits",
  stale_debt: "Stale debts",
  idle_thread: "Threads with no next action",
};

/** What dismissing a flag says of it. A conflict cannot be dismissed. */
export const DISMISSALS: Record<FlagKind, string> = {
  conflict: "",
  duplicate: "Keep both",
  contradiction: "It is right",
  open_loop: "Dismiss",
};

export const FLAG_NAMES: Record<FlagKind, string> = {
  duplicate: "Possible duplicate",
  contradiction: "Contradiction",
  open_loop: "Open loop",
  conflict: "Conflict",
};
