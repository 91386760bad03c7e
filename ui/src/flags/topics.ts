import type { FlagView, FlagKind, Topic } from "../api/generated";

export const TOPICS: Record<Topic, string> = {
  duplicate: "Duplicates",
  contradiction: "Contradictions",
  overdue: "Long overdue",
  long_wait: "Long waits",
  stale_debt: "Stale debts",
  idle_thread: "Threads with no next action",
};

/** What dismissing a flag says of it. A conflict cannot be dismissed. */
const DISMISSALS: Record<FlagKind, string> = {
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

/** The bill that a flag asks the owner's share of. It states nothing that could be right or wrong. */
export function billInQuestion({ kind, records }: FlagView) {
  return kind === "contradiction" && records.length === 1 && records[0]?.my_share_unknown
    ? records[0]
    : undefined;
}

/** Whether it asks if a bank's row is a payment that the ledger has, or a repayment. Its fixes are yes and no. */
export function asksAboutPayment({ kind, sides, fixes }: FlagView): boolean {
  return kind === "duplicate" && !sides && fixes.length === 2;
}

export function flagName(flag: FlagView): string {
  if (!asksAboutPayment(flag)) return FLAG_NAMES[flag.kind];
  return flag.records[0]?.kind === "person" ? "Possible repayment" : "Matches another payment";
}

/** Nothing where it cannot be dismissed, or one of its fixes does that. */
export function dismissalOf(flag: FlagView): string {
  if (asksAboutPayment(flag)) return "";
  return billInQuestion(flag) ? "Leave it unknown" : DISMISSALS[flag.kind];
}
