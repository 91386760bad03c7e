// What each list of the ledger holds, and what it says while it is empty.

import type { ItemView, RecordKind, RecordView } from "../api/generated";
import type { Formats } from "../format/locale";
import type { LedgerName } from "../shell/context";

export interface Ledger {
  kinds: RecordKind[];
  /** What "Add" starts from. */
  blank: Omit<ItemView, "title" | "confidence">;
  section?: (record: RecordView, formats: Formats) => string;
  empty: { title: string; says: string; example: [text: string, gives: string] };
}

export const LEDGERS: Record<LedgerName, Ledger> = {
  actions: {
    kinds: ["action"],
    blank: { kind: "action" },
    section({ done, date }, formats) {
      if (done) return "Done";
      if (!date) return "No date";
      return formats.isPast(date) ? "Overdue" : "Coming up";
    },
    empty: {
      title: "No actions yet",
      says: "Things to do, appointments and what you are waiting for gather here, soonest first.",
      example: ["dentist fri 3pm", "An action with its day and time"],
    },
  },
  money: {
    kinds: ["obligation", "transaction", "repayment"],
    blank: { kind: "transaction", direction: "out" },
    section({ job, status }) {
      if (job) return "Set aside";
      return status === "open" ? "Still owed" : "Activity";
    },
    empty: {
      title: "No money yet",
      says: "What you spend and earn, and who owes whom, gathers here.",
      example: ["paid 90 for dinner, split with Ana and Raj", "An expense, and a debt for each share"],
    },
  },
  people: {
    kinds: ["person"],
    blank: { kind: "person" },
    empty: {
      title: "No people yet",
      says: "People are added when you accept something that names them. Each has a balance and a history.",
      example: ["Ana owes me 12.50 for lunch", "A debt, and a page for Ana"],
    },
  },
  threads: {
    kinds: ["thread"],
    blank: { kind: "thread" },
    empty: {
      title: "No threads yet",
      says: "A thread is an ongoing matter, such as a move or a claim, that gathers its actions and money.",
      example: ["book the van for saturday #move", "An action in a new thread"],
    },
  },
  notes: {
    kinds: ["note"],
    blank: { kind: "note" },
    empty: {
      title: "No notes yet",
      says: "Whatever is not something to do, and not money, is kept as a note.",
      example: ["idea: a bike rack in the hall", "A note"],
    },
  },
};

/** Open debts first, then whatever happened last. */
export function byMoneyOrder(a: RecordView, b: RecordView): number {
  const day = (record: RecordView) =>
    (record.kind !== "obligation" && record.date) || record.created_at.slice(0, 10);
  const isOpen = (record: RecordView) => Number(record.status === "open");
  return isOpen(b) - isOpen(a) || day(b).localeCompare(day(a)) || b.created_at.localeCompare(a.created_at);
}
